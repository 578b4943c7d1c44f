// Building the page. Text is only ever added as text, so a name cannot become markup.

/** By their English. See language.js. */
export const translations = Object.create(null);

/** A whole sentence with named placeholders. */
export function t(template, values = {}) {
  return (translations[template] ?? template).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** `h("p.note", {id: "x"}, "Words")`. The attributes may be left out, and empty children are. */
export function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") made.onclick = value;
    else if (name.startsWith("aria-")) made.setAttribute(name, value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

export function button(label, onclick, look = "", attributes = {}) {
  return h(`button${look}`, { type: "button", onclick, ...attributes }, label);
}

/** `tone` is good, warn, bad or info. */
export function note(text, tone = "info", ...more) {
  return text && h(`div.note.${tone}`, { role: "status" }, h("p", text), more);
}

/**
 * Make `old` look like `fresh`. Elements are kept where they can be, since a tap on one that is
 * replaced under the finger is lost. One whose `data-key` differs means something else, and goes.
 */
export function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key) {
    return old.replaceWith(fresh);
  }
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((child, at) => (old.childNodes[at] ? patch(old.childNodes[at], child) : old.append(child)));
}
