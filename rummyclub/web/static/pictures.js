// Taking a picture, holding it on this phone, and drawing it with what was read in it.

import { say } from "./app.js";
import { newKey } from "./desk.js";
import { button, h, t } from "./dom.js";
import { keep, recall } from "./kept.js";

// A browser stores about five megabytes for a page, and the entries must always fit.
const MOST_HELD = 7;
// The desk keeps nothing larger.
export const KEPT_SIDE = 1600;

/** Opens the camera or the gallery, and gives `taken` a JPEG in base64 of at most `side` pixels. */
function take(camera, side, taken, failed) {
  // It is outside `main`, where a redraw could replace it while the camera is open.
  document.querySelector("body > input")?.remove();
  const input = h("input", { type: "file", accept: "image/*", capture: camera && "environment", hidden: true });
  const unopened = () => {
    failed?.();
    say(t("This phone cannot open that picture. It may be damaged, or not a JPEG, PNG or WebP. Take or choose another."), "bad");
  };
  // The page keeps what is put in a field as the view's words, and a file's name is not that.
  input.oninput = (event) => event.stopPropagation();
  input.onchange = () => input.files.length && shrunk(input.files[0], side).then(taken, unopened);
  document.body.append(input);
  input.click();
}

async function shrunk(file, side) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, side / Math.max(picture.width, picture.height));
  const canvas = h("canvas", { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return { jpeg: canvas.toDataURL("image/jpeg", 0.85).split(",")[1], width: canvas.width, height: canvas.height };
}

/** A phone that is told to use its camera offers no gallery, so there is a button for each. */
export const pictureButtons = (side, taken, failed) => [
  button(t("Photograph"), () => take(true, side, taken, failed)),
  button(t("From the gallery"), () => take(false, side, taken, failed)),
];

/** Returns the name by which `heldPicture` finds it. Only the latest few are held. */
export function holdPicture(picture) {
  const key = newKey();
  keep("pictures", [{ ...picture, key }, ...(recall("pictures") ?? [])].slice(0, MOST_HELD));
  return key;
}

export const heldPicture = (name) => recall("pictures")?.find(({ key }) => key === name);

function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function framed({ jpeg, width, height }, viewBox, look, marks) {
  const image = drawn("image", { href: `data:image/jpeg;base64,${jpeg}`, width, height });
  return drawn("svg", { class: look, viewBox, role: "img", "aria-label": t("The photograph") }, image, ...marks);
}

function placed({ width, height }, { x, y, size }) {
  return { cx: x * width, cy: y * height, r: 0.7 * size * Math.max(width, height) };
}

/** Each of `marks` has a `label`, and the places and doubt that the desk gave it. */
export function markedPicture(picture, marks = []) {
  const letter = Math.max(picture.width, picture.height) / 32;
  const look = (one) => ({ class: one.doubtful ? "doubtful" : "" });
  const labelAt = ({ label_at: [x, y] }) => ({ x: x * picture.width, y: y * picture.height });
  const mark = (one) => {
    const ring = placed(picture, one);
    const { x, y } = labelAt(one);
    const edge = ring.r / Math.hypot(x - ring.cx, y - ring.cy, 1);
    const tie = { x1: ring.cx + edge * (x - ring.cx), y1: ring.cy + edge * (y - ring.cy), x2: x, y2: y };
    return drawn("g", look(one), drawn("circle", ring), drawn("line", tie));
  };
  const label = (one) => drawn("text", { ...look(one), ...labelAt(one), "font-size": letter }, one.label);
  return framed(picture, `0 0 ${picture.width} ${picture.height}`, "picture", [...marks.map(mark), ...marks.map(label)]);
}

export function closeUp(picture, mark) {
  const ring = placed(picture, mark);
  const box = [ring.cx - 6 * ring.r, ring.cy - 2 * ring.r, 12 * ring.r, 4 * ring.r];
  return framed(picture, box.join(" "), "picture close", [drawn("circle", ring)]);
}
