// The lobby board, for a television.

import { h } from "./dom.js";

export function lobbyView({ title, tables, queue }) {
  const panel = ([name, about, ...lines]) => h("section", h("h2", name), h("h3", about), lines.map((line) => h("p", line)));
  const size = tables.length > 12 ? "crowded" : tables.length > 6 ? "busy" : "calm";
  return h(`div.lobby.${size}`, h("h1", title), h("div.tables", tables.map(panel)), panel(queue));
}
