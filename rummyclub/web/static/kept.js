// What must survive a reload or a locked screen. A browser that stores nothing still works till then.

const held = new Map();

export function recall(name) {
  if (!held.has(name)) {
    try {
      held.set(name, JSON.parse(localStorage.getItem(name)));
    } catch {
      held.set(name, null);
    }
  }
  return held.get(name);
}

export function keep(name, value) {
  held.set(name, value);
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // It is still held in memory.
  }
}

// Scanning a code again opens a second tab, and both must see one set of entries.
addEventListener("storage", (event) => held.delete(event.key));
