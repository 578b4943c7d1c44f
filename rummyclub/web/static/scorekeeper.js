// What only a scorekeeper's device does: every table, corrections, rulings and fines.

import { app, become, go, here, nameOf, say } from "./app.js";
import { answerView } from "./cards.js";
import { ask, asked, send } from "./desk.js";
import { button, h, note, t } from "./dom.js";
import { currentDraft, draftName, newDraft } from "./draft.js";
import { keep } from "./kept.js";
import { bar, digitKeys, news, pairs, playerButtons, stack, textField, written } from "./parts.js";

export function pairingView() {
  return [
    bar(t("A scorekeeper's device")),
    news(),
    h("p", t("This code works once, in the browser that you have open now.")),
    button(t("Pair this device"), () => send("pair", {}), ".main"),
  ];
}

export function tablesView() {
  const { who, tables, last_own } = app.page.scorekeeper;
  const open = ({ sitting, table, about, calling }) =>
    button([h("b", table), h("span", about), calling && h("span.mark", calling)], () => go("table", { sitting }), ".table", { "data-key": sitting });
  return [
    bar(who),
    news(),
    stack(tables.map(open), !tables.length && note(t("No table is in play."))),
    last_own && undoButton(t("Undo my last action"), last_own),
  ];
}

export function tableTools() {
  const { last_on_sheet, last_own } = app.page.scorekeeper;
  return pairs(
    last_on_sheet && undoButton(t("Take back the last line"), last_on_sheet),
    last_own && last_own.seq !== last_on_sheet?.seq && undoButton(t("Undo my last action"), last_own),
    button(t("Add a missed deal"), () => amend({ missed_before: 0 }, t("A missed deal"))),
    button(t("Fine a player"), () => go("fine")),
  );
}

export function lineTools({ sitting }, line) {
  const correct = async () => {
    const { value, error } = await ask("to-correct", { sitting, line: line.id });
    if (value) amend(value, line.title);
    else say(error ?? t("The desk cannot be reached. Try again."), "bad");
  };
  const text = t("Make “{title}” void? It stays in the records, and counts for nothing.", { title: line.title });
  const makeVoid = () => go("confirm", { text, verb: t("Make it void"), route: "void", body: { sitting, line: line.id } });
  return [
    button(t("Correct it"), correct, ".main"),
    !line.void && button(t("Make it void"), makeVoid),
    button(t("Add a missed deal before it"), () => amend({ missed_before: line.id }, t("A missed deal"))),
  ];
}

function amend(typed, title) {
  keep(draftName(app.page.table, true), newDraft(typed));
  go("entry", { amending: title });
}

function undoButton(label, { seq, summary }) {
  const confirm = async () => {
    const { value: deal } = await ask("deal-saved-by", { seq });
    const text = t("Take back “{summary}”", { summary });
    go("confirm", { text, verb: t("Take it back"), route: "undo", body: { seq }, context: { deal } });
  };
  return button(label, confirm);
}

export function confirmView() {
  const { text, verb, route, body, context } = here();
  return [bar(verb), news(), note(text, "warn"), button(verb, () => send(route, body, context), ".main")];
}

export function reasonView() {
  const { text, route, body, context } = here();
  const because = (reason) => send(route, { ...body, reason }, context);
  return [
    bar(t("Why?")),
    news(),
    note(text, "warn"),
    stack(Object.entries(app.page.scorekeeper.reasons).map(([reason, label]) => button(label, () => because(reason)))),
    textField(t("Or type another reason")),
    button(t("Save with that reason"), () => because(written()), ".main"),
  ];
}

export function fineView() {
  const { person, clause } = here();
  const { fines } = app.page.scorekeeper;
  if (!person) return [bar(t("Fine whom?")), playerButtons((chosen) => go("fine", { person: chosen }))];
  const top = bar(t("Fine {name}", { name: nameOf(person) }));
  if (!clause) return [top, stack(Object.entries(fines).map(([rule, what]) => button(what, () => go("fine", { person, clause: rule }))))];
  const { value: doubt, fresh } = asked("fine-doubt", { person, clause });
  const record = button(t("Record the fine"), () => send("fine", { person, clause }), ".main");
  return [top, news(), note(fines[clause]), fresh && [note(doubt, "warn"), record]];
}

export function incidentView() {
  const { player } = here();
  const choose = (what, number) => button(what, () => go("ruling", { player, incident: { number, answers: [] } }));
  return [bar(t("{name}: what happened?", { name: nameOf(player) })), stack(app.page.scorekeeper.incidents.map(choose))];
}

export function rulingView({ sitting }) {
  const { player, incident } = here();
  const answer = asked("rule-on", { sitting, asked: { typed: currentDraft().typed, player }, incident });
  if (!answer.fresh || !answer.value || answer.value.typed) return answerView(answer);
  const top = [bar(nameOf(player)), h("h2", answer.value.text)];
  if (answer.value.needs_counts) return [top, countsPad()];
  const reply = (label, yes) => button(label, () => go("ruling", { player, incident: { ...incident, answers: [...incident.answers, yes] } }), ".choice");
  return [top, pairs(reply(t("Yes"), true), reply(t("No"), false))];
}

function countsPad() {
  const { player, incident, counts = ["", ""], at = 0 } = here();
  const show = (changes) => become("ruling", { player, incident, counts, at, ...changes });
  const write = (figure) => show({ counts: counts.map((old, place) => (place === at ? figure.slice(0, 3) : old)) });
  const next = () => (counts.includes("") ? show({ at: counts.indexOf("") }) : go("ruling", { player, incident: { ...incident, counts: counts.map(Number) } }));
  const field = (label, place) => button([h("span.name", label), h("b", counts[place])], () => show({ at: place }), ".cell", { "aria-pressed": at === place });
  return [
    h("div.cells", [t("Announced count"), t("True count")].map(field)),
    digitKeys((digit) => write(counts[at] + digit), () => write(counts[at].slice(0, -1)), next),
  ];
}
