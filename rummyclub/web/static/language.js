// Each phone picks its own language. The desk words its answers in it, and sends the page's words.

import { go } from "./app.js";
import { button, h, translations } from "./dom.js";
import { keep, recall } from "./kept.js";

let offered = {};

export const language = () => document.documentElement.lang;

/** Until one is picked, it is the phone's own. If the desk cannot be reached, it stays English. */
export async function learnWords() {
  const wanted = recall("language") ?? navigator.language.split("-")[0];
  try {
    const answer = await (await fetch(`words/${wanted}`)).json();
    Object.assign(translations, answer.words);
    document.documentElement.lang = answer.language;
    offered = answer.offered;
  } catch {
    // The first look at the table will say that there is no connection.
  }
}

// Letters, not words, so that someone who cannot read the page still finds it.
export const languageButton = () => button("अ A", () => go("language"), ".plain.language");

export function languageButtons() {
  const choice = ([code, name]) => button(name, () => pick(code), ".choice", { lang: code, "aria-pressed": code === language() });
  return h("div.stack", Object.entries(offered).map(choice));
}

function pick(code) {
  keep("language", code);
  addEventListener("popstate", () => location.reload());
  history.back();
}
