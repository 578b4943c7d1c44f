// Talking to the desk: watching it, asking it, and sending a change exactly once.

import { app, here, redraw } from "./app.js";
import { keep, recall } from "./kept.js";
import { language } from "./language.js";

const LOOK_EVERY = 500;
const LOOK_AT_DEAD_LINK_EVERY = 5000;
const SEND_AGAIN_AFTER = 1000;
const PATIENCE = 5000;
const PATIENCE_WITH_A_PICTURE = 40000;
// These say nothing of whether an earlier try was saved.
const UNDECIDED = [0, 429, 502, 503, 504];

/** A pairing code stands for the token that it was exchanged for, on that phone alone. */
export function token() {
  const given = location.hash.slice(1);
  const paired = recall("paired");
  return paired && (!given || given === paired.code) ? paired.token : given;
}

/** The status is 0 if no whole answer came. */
async function post(route, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), body.jpeg ? PATIENCE_WITH_A_PICTURE : PATIENCE);
  try {
    const response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Accept-Language": language(), Authorization: `Bearer ${token()}` },
      body: JSON.stringify(body),
      signal: giveUp.signal,
    });
    return { status: response.status, value: await response.json() };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

let looks = 0;
let latestAnswered = 0;

/** When it returns, the page is at least as new as the call, even if other looks overlap it. */
export async function look() {
  const number = ++looks;
  const { sitting, game } = here();
  const { status, value } = await post("look", { sitting, game, tag: app.page?.tag ?? "" });
  if (number < latestAnswered) return;
  latestAnswered = number;
  const before = JSON.stringify([app.offline, app.dead, app.page?.tag]);
  app.offline = ![200, 401].includes(status) && (value?.error ?? true);
  if (status === 401) Object.assign(app, { dead: value.error, page: null, news: null });
  if (status === 200) Object.assign(app, { dead: "", page: value ?? app.page });
  if (JSON.stringify([app.offline, app.dead, app.page?.tag]) !== before) {
    dispatchEvent(new Event("looked"));
    redraw();
  }
}

export async function watch() {
  document.addEventListener("visibilitychange", () => document.hidden || look());
  for (;;) {
    if (!document.hidden || !app.page) await look();
    await pause(app.dead ? LOOK_AT_DEAD_LINK_EVERY : LOOK_EVERY);
  }
}

/** Gives {value}, or {error} with the desk's sentence, or neither if it could not be reached. */
export async function ask(route, body) {
  const { status, value } = await post(route, body);
  if (status === 200) return { value };
  return UNDECIDED.includes(status) ? {} : { error: value.error };
}

const answers = new Map();

/** `ask` for a view, which is drawn again when the answer comes. Until then it is not `fresh`. */
export function asked(route, body) {
  const question = JSON.stringify([body, app.page.tag, app.offline]);
  if (answers.get(route)?.question !== question) {
    const latest = { ...answers.get(route), question, fresh: false };
    answers.set(route, latest);
    ask(route, body).then(async (answer) => {
      if (answers.get(route) !== latest) return;
      const answered = { ...answer, question, fresh: true };
      answers.set(route, answered);
      redraw();
      if ("value" in answer || answer.error) return;
      await pause(SEND_AGAIN_AFTER);
      if (answers.get(route) === answered) answered.question = "";
      redraw();
    });
  }
  return answers.get(route);
}

export const newKey = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

const outbox = () => `outbox ${token()}`;

/** The change that has been sent and not yet answered. Nothing else can be done meanwhile. */
export const unanswered = () => recall(outbox());

/** It is stored before it is sent. When it has been answered, an `answered` event is raised. */
export function send(route, body, context = {}) {
  if (unanswered()) return;
  keep(outbox(), { route, body: { ...body, key: newKey() }, context, failed: false });
  redraw();
  deliver();
}

let delivering = false;

async function deliver() {
  if (delivering) return;
  delivering = true;
  for (let change; (change = unanswered()); ) {
    const box = outbox();
    const { status, value } = await post(change.route, change.body);
    if (unanswered()?.body.key !== change.body.key) continue; // Another tab has seen to it.
    // A link that has died cannot tell what became of an earlier try.
    if (UNDECIDED.includes(status) || (status === 401 && change.failed)) {
      keep(box, { ...change, failed: value?.error ?? true });
      redraw();
      await pause(status === 401 ? LOOK_AT_DEAD_LINK_EVERY : SEND_AGAIN_AFTER);
    } else {
      await look();
      keep(box, null);
      dispatchEvent(new CustomEvent("answered", { detail: { ...change, ok: status === 200, value } }));
    }
  }
  delivering = false;
}

/** For a page that was closed with a change under way, which may or may not have arrived. */
export function resume() {
  if (unanswered()) keep(outbox(), { ...unanswered(), failed: true });
  deliver();
}
