// What follows the desk's answer to a change, or the news of what became of a proposal.

import { app, backTo, backToTable, become, go, here, say } from "./app.js";
import { look } from "./desk.js";
import { t } from "./dom.js";
import { currentDraft, draftName, edit, isBlank, newDraft } from "./draft.js";
import { keep, recall } from "./kept.js";

export function answered({ route, body, context, ok, value }) {
  if (!ok) return refused({ route, body, context }, value);
  if (route === "pair") {
    keep("paired", { code: location.hash.slice(1), token: value.token });
    look();
  }
  const proposed = route === "send" && value.id > 0;
  if (context.draft) keep(context.draft, proposed ? { ...recall(context.draft), sent: value.id } : null);
  const table = app.page?.table;
  // A proposal and a call each have a card, which goes when it is no longer true.
  say(proposed || route === "call-staff" ? "" : value.summary);
  if (table) followProposal();
  if (table && context.typed) retype(context.typed);
  if (table && context.deal?.[0] === table.sitting) retype(takenBack(context.deal[1], table));
  if (table) backToTable();
  else backTo("home");
}

function refused(change, { error, wants }) {
  const open = here().view === "reason" ? become : go;
  if (wants === "reason") {
    open("reason", { ...change, text: error });
  } else if (wants === "end_game") {
    open("confirm", { ...change, body: { ...change.body, end_game: true }, text: error, verb: t("End the game early") });
  } else {
    say(t("Not saved. {why}", { why: error }), "bad");
  }
}

function takenBack(typed, { began }) {
  return { ...typed, began: { ...began, dealt_in: typed.began.dealt_in.length ? typed.began.dealt_in : began.dealt_in } };
}

/** A deal that was withdrawn or taken back can be put right here, unless another is being typed. */
function retype(typed) {
  if (isBlank(currentDraft(false))) edit((draft) => Object.assign(draft, newDraft(typed)), false);
}

let known = null;

/** Whatever anyone else does to the sheet is told, in the place of news that it has outdated. */
export function followTable() {
  const [before, table] = [known, app.page?.table];
  known = table;
  if (!table || table.sitting !== before?.sitting) return;
  const answered = before.calling && !table.calling && t("The table's call has been answered.");
  const changed = JSON.stringify(table.latest) !== JSON.stringify(before.latest) && table.latest?.text;
  if (changed || answered) say([changed, answered].filter(Boolean).join(" "), "info");
}

/** The entries are kept until they are known to be on the sheet. */
export function followProposal() {
  const table = app.page?.table;
  const draft = table && recall(draftName(table, false));
  const fate = draft?.sent && (table.fates[draft.sent] ?? "waiting");
  if (!fate || fate === "waiting") return;
  keep(draftName(table, false), fate === "accepted" ? null : { ...draft, sent: 0 });
  if (fate === "accepted") say(app.news?.text ?? t("Your deal was accepted."));
  else if (fate === "withdrawn") say(t("The deal was withdrawn, and is not on the sheet. Your entries are kept, to be put right."), "warn");
  else say(t("Something else was saved first, so your deal is not on the sheet. Your entries are kept."), "warn");
}
