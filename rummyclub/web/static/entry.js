// Entering a deal on the keypad, and looking it over before it is sent.

import { app, backTo, backToTable, become, go, here, isScorekeeper, nameOf, say } from "./app.js";
import { openHand } from "./cards.js";
import { ask, asked, send } from "./desk.js";
import { button, h, note, t } from "./dom.js";
import * as drafts from "./draft.js";
import { cellText, currentDraft, edit, isBlank } from "./draft.js";
import { bar, digitKeys, entries, news, pairs, sendButtons, stack, waitingNote } from "./parts.js";
import { gone } from "./table.js";

const KEYS_BESIDE_THE_DIGITS = 3;

/** The desk's view of the entries. It may find that some no longer apply, and then those go. */
function foresee(table, draft) {
  if (isBlank(draft)) return { fresh: true };
  const answer = asked("foresee", { sitting: table.sitting, typed: draft.typed });
  const people = ({ cells, began }) => JSON.stringify([Object.keys(cells), began]);
  if (answer.fresh && answer.value && people(answer.value.typed) !== people(draft.typed)) {
    const { typed, seats } = answer.value;
    queueMicrotask(() => edit((kept) => Object.assign(kept, { typed, news: seats })));
  }
  return answer;
}

function title(table, draft) {
  const { corrects, missed_before } = draft.typed;
  if (corrects != null) return t("Correct {title}", { title: here().amending });
  if (missed_before != null) return t("A missed deal");
  return table.next_deal ? t("{table}, deal {number}", { table: table.table, number: table.next_deal }) : table.table;
}

/** What has happened at the table since the entries were begun. */
function changes(table, draft, seen) {
  const keep = () => edit((kept) => Object.assign(kept.typed, { began: table.began }));
  const drop = () => (edit(drafts.clear), backToTable());
  if (seen?.overtaken) {
    // This news may come before the page's own, and keeping the entries would then change nothing.
    const behind = table.began.mark === draft.typed.began.mark;
    const keepButton = button(t("Mine is a new deal: keep it"), keep, "", { disabled: behind || !table.next_deal });
    return note(seen.overtaken, "warn", pairs(button(t("It is the same deal: clear mine"), drop), keepButton));
  }
  return [
    !drafts.amends(draft) && !isScorekeeper() && waitingNote(backToTable),
    seen?.seats ? note(seen.seats, "warn", button(t("Use the new seats for this deal"), keep)) : note(draft.news, "warn"),
  ];
}

export function entryView(table) {
  const draft = currentDraft();
  if (here().amending ? !drafts.amends(draft) : isBlank(draft) && !table.next_deal) {
    return gone(t("There is no deal to enter just now."));
  }
  const { value: seen, error } = foresee(table, draft);
  const notes = table.notes.filter((one) => draft.typed.notes.includes(one.code)).map((one) => one.label);
  const fault = error || seen?.fault;
  const name = nameOf(draft.at);
  return [
    bar(title(table, draft)),
    h("div.stack", app.news && news(), changes(table, draft, seen)),
    h("div.cells", drafts.rows(draft).map((player) => cell(draft, player, seen))),
    h(
      "div.pad",
      h("p.prompt", { role: "status" }, notes.length > 0 && h("b.mark", notes.join(", ")), " ", fault ? h(error || !seen.awaits_figure ? "span.fault" : "span", fault) : t("Entry for {name}", { name })),
      keypad(table, draft),
      pairs(
        isBlank(draft) && draft.cleared
          ? button(t("Bring back what was cleared"), () => edit(drafts.bringBack))
          : table.cards && button(t("Count a hand"), countHand),
        button(t("Check and send"), () => go("review"), ".main", { disabled: isBlank(draft) }),
      ),
    ),
  ];
}

/** The desk is asked first, so that nobody taps in a whole hand only to be refused. */
async function countHand() {
  const { typed, at: player } = currentDraft();
  const { error } = await ask("may-count", { sitting: app.page.table.sitting, asked: { typed, player } });
  if (error) say(error, "bad");
  else if (here().view === "entry") openHand("count-hand", player, go);
}

function cell(draft, { id, heading }, seen) {
  const text = cellText(draft.typed.cells[id]);
  const idle = !text && !drafts.isNeeded(draft, id);
  const content = [
    h("span.name", heading.name),
    h("b", text),
    h("span.price", idle ? t("not in this deal") : text && seen?.prices[id]),
  ];
  const look = `.cell${idle ? ".quiet" : ""}${seen?.fault && !seen.awaits_figure && seen.at_fault === id ? ".wrong" : ""}`;
  const choose = () => edit((kept) => drafts.turnTo(kept, id));
  return button(content, choose, look, { "aria-pressed": draft.at === id, "data-key": id });
}

const mainKeys = (table) => table.keys.filter((key) => !key.suffix && !key.takes_figure).slice(0, KEYS_BESIDE_THE_DIGITS);

function keypad(table, draft) {
  const next = () => {
    const player = drafts.nextBlank(currentDraft());
    if (player) edit((kept) => drafts.turnTo(kept, player));
    else go("review");
  };
  const code = (key) => button(key.label, () => edit((kept) => drafts.pressMainCode(kept, key)), ".code");
  return h(
    "div.keys",
    digitKeys((digit) => edit((kept) => drafts.typeDigit(kept, digit)), () => edit(drafts.rubOut), next),
    h("div.codes", mainKeys(table).map(code), button(t("More…"), () => go("more"), ".code")),
  );
}

export function moreView(table) {
  const draft = currentDraft();
  const then = (change) => () => (edit(change), backTo("entry"));
  const code = (key) => button(key.label, then((kept) => drafts.pressCode(kept, key)), "", { "aria-pressed": drafts.hasCode(draft, key) });
  const mark = ({ code, label }) => button(label, then((kept) => drafts.toggleNote(kept, code)), "", { "aria-pressed": draft.typed.notes.includes(code) });
  const rules = isScorekeeper() && table.takes_rulings;
  return [
    bar(t("Entry for {name}", { name: nameOf(draft.at) })),
    pairs(table.keys.filter((key) => !mainKeys(table).includes(key)).map(code)),
    pairs(
      rules && button(t("Ruling…"), () => become("incident", { player: draft.at })),
      rules && button(t("Declaration…"), () => openHand("judge-declaration", draft.at, become)),
    ),
    h("h2", t("The whole deal")),
    pairs(table.notes.map(mark), button(t("Clear every entry"), then(drafts.clear))),
  ];
}

export function reviewView(table) {
  const draft = currentDraft();
  if (isBlank(draft)) return gone(t("Nothing on this phone is waiting to be sent."));
  const { value, error, fresh } = foresee(table, draft);
  const seen = fresh ? value : undefined;
  const cells = Object.fromEntries(Object.entries(draft.typed.cells).map(([id, parts]) => [id, cellText(parts)]));
  const mend = () => (edit((kept) => drafts.turnTo(kept, seen?.at_fault)), backTo("entry"));
  const blank = seen && !seen.complete && t("{name} still needs an entry.", { name: nameOf(seen.at_fault) });
  const fault = !seen?.overtaken && fresh && (error || seen?.fault || blank);
  const held = fault || seen?.overtaken || (table.waiting && !isScorekeeper());
  const notes = table.notes.filter((one) => draft.typed.notes.includes(one.code)).map((one) => one.label);
  const unpriced = !seen && !error && (fresh || app.offline);
  return [
    bar(title(table, draft)),
    news(),
    stack(changes(table, draft, value)),
    entries(cells, seen?.prices),
    h("p", h("b", seen?.remark || notes.join(", "))),
    stack(
      note(fault, "bad"),
      seen?.doubts.map((doubt) => note(doubt, "warn")),
      unpriced && note(t("The amounts cannot be shown without the desk. If you send the deal, it goes when the connection is back."), "warn"),
    ),
    h("div", !held && (fresh || app.offline) && finish(table, draft)),
    button(t("Change an entry"), mend, fault ? ".main" : ""),
  ];
}

function finish(table, draft) {
  const context = { draft: drafts.draftName(table, here().amending) };
  if (!drafts.amends(draft)) return sendButtons({ kind: "deal", typed: draft.typed }, t("Save the deal"), context);
  const verb = draft.typed.corrects != null ? t("Save the correction") : t("Add the deal");
  return button(verb, () => send("amend", { sitting: table.sitting, typed: draft.typed }, context), ".main");
}
