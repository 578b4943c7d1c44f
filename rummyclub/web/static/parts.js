// The pieces that many views share.

import { app, go, here, isScorekeeper, nameOf } from "./app.js";
import { send } from "./desk.js";
import { button, h, note, t } from "./dom.js";
import { languageButton } from "./language.js";

/** The top of a view. Any but the first has a way back, and the first offers the languages. */
export function bar(title, ...tools) {
  const back = here().trail.length > 0 && button(t("‹ Back"), () => history.back(), ".plain");
  return h("header", back, h("h1", title), tools, !back && languageButton());
}

export const news = () => h("div.news", app.news && note(app.news.text, app.news.tone));

export const stack = (...children) => h("div.stack", children);

export const pairs = (...children) => h("div.pairs", children);

/** A view has at most one. Its words are kept with the view, so that they survive a reload. */
export function textField(label) {
  return h("label", label, h("input", { type: "text", maxlength: 200, autocomplete: "off", value: written() }));
}

export const written = () => here().written ?? "";

addEventListener("input", (event) => history.replaceState({ ...here(), written: event.target.value }, ""));

/** Each player's entry, and what it comes to. */
export function entries(cells, prices = {}) {
  const listed = app.page.table.players.filter(({ id }) => id in cells || id in prices);
  const line = ({ id }) => h("li", h("span.name", nameOf(id)), h("b", cells[id]), h("span.price", prices[id]));
  return h("ul.entries", listed.map(line));
}

export function playerButtons(chosen, except = 0) {
  const seated = app.page.table.players.filter((player) => player.seated && player.id !== except);
  return pairs(seated.map(({ id, heading }) => button(heading.name, () => chosen(id), ".choice", { "data-key": id })));
}

/** The last step in sending anything for the sheet. At a table, it asks who is sending. */
export function sendButtons(move, verb, context = {}) {
  const { sitting, needs_acceptance } = app.page.table;
  const sendAs = (by) => send("send", { sitting, move: { ...move, by } }, context);
  if (!needs_acceptance || move.kind === "count") return button(verb, () => sendAs(0), ".main");
  return stack(h("h2", t("To send it, tap your own name")), playerButtons(sendAs));
}

/** For a deal that someone has sent while this phone was busy with its own. */
export function waitingNote(leave) {
  const waiting = app.page.table.waiting;
  const text = waiting && t("{name} has sent “{title}”, which waits to be accepted.", { name: nameOf(waiting.by), title: waiting.title });
  return note(text, "warn", button(t("Look at it"), leave));
}

export const callButton = () => !isScorekeeper() && button(t("Call staff"), () => go("call"), ".plain");

/** `press` is given each digit. `rubOut` and `next` lie on either side of the nought. */
export function digitKeys(press, rubOut, next) {
  const key = (digit) => button(digit, () => press(digit), ".digit");
  const back = button("⌫", rubOut, ".digit", { "aria-label": t("Rub out") });
  return h("div.digits", [..."123456789"].map(key), back, key("0"), button(t("Next"), next, ".next"));
}
