// One table: its totals and its sheet, and what can be done about a line.

import { app, backToTable, become, go, here, isScorekeeper, nameOf, say } from "./app.js";
import { send } from "./desk.js";
import { button, h, note, t } from "./dom.js";
import { currentDraft, isBlank } from "./draft.js";
import { bar, callButton, entries, news, pairs, playerButtons, sendButtons, stack, textField, written } from "./parts.js";
import { KEPT_SIDE, heldPicture, holdPicture, markedPicture, pictureButtons } from "./pictures.js";
import { lineTools, tableTools } from "./scorekeeper.js";

export function tableView(table) {
  const { sitting } = table;
  const answered = isScorekeeper() ? t("Answered") : t("Cancel the call for staff");
  return [
    bar(table.table, callButton()),
    news(),
    h("div", note(table.calling, "warn", table.may_answer && button(answered, () => send("answer-calls", { sitting })))),
    table.waiting ? waiting(table) : nextThings(table),
    h("p.quiet", table.about),
    h("ul.totals", table.players.map(total)),
    h("div", note(table.in_all, "info")),
    h("div", isScorekeeper() && tableTools(table)),
    h("div", !table.waiting && pairs(table.steps.filter((step) => !step.pressing).map((step) => stepButton(step, "")))),
    games(table),
    h("h2", table.lines.length ? t("The sheet, latest first. Tap a deal if it is wrong.") : t("Nothing is on the sheet yet")),
    stack([...table.lines].reverse().map(lineButton)),
  ];
}

function nextThings(table) {
  const number = table.next_deal;
  const begun = !isBlank(currentDraft(false));
  const label = begun ? t("Go on with your unsent entries") : t("Enter deal {number}", { number });
  return stack(
    note(table.outcome, "good"),
    note(table.no_rejoins),
    table.steps.filter((step) => step.pressing).map((step) => stepButton(step, ".main")),
    (number || begun) && button(label, () => go("entry"), ".main"),
  );
}

function stepButton(step, look) {
  const began = app.page.table.began;
  return button(step.label, () => go("step", { step, began }), look, { "data-key": step.label });
}

export function stepView() {
  const { step, began } = here();
  const move = { kind: step.kind, offer: step.offer, typed: { began } };
  return [bar(step.label), news(), entries({}, step.prices), sendButtons(move, t("Record it"))];
}

const hands = (deal) => stack(deal.hands.map((hand) => h("p", hand)));

function waiting({ sitting, waiting }) {
  const { id: proposal, title, by } = waiting;
  const accept = isScorekeeper() ? () => send("accept", { sitting, proposal }) : () => go("accept", { proposal });
  const withdraw = () => send("withdraw", { sitting, proposal }, { typed: waiting.typed });
  return h(
    "section.waiting",
    { "data-key": proposal },
    h("h2", t("{title}: not on the sheet yet", { title })),
    h("p", t("{name} entered this. Another player must check and accept it.", { name: nameOf(by) })),
    entries(waiting.cells, waiting.prices),
    h("p", h("b", waiting.remark)),
    hands(waiting),
    pairs(button(t("Not right: withdraw"), withdraw), button(t("It is right: accept"), accept, ".main")),
  );
}

export function acceptView({ sitting, waiting }) {
  const { proposal } = here();
  if (waiting?.id !== proposal) return gone(t("That is no longer waiting to be accepted."));
  return [
    bar(waiting.title),
    news(),
    entries(waiting.cells, waiting.prices),
    h("p", h("b", waiting.remark)),
    hands(waiting),
    h("h2", t("To accept it, tap your own name")),
    playerButtons((by) => send("accept", { sitting, proposal, by }), waiting.by),
  ];
}

export function gone(why) {
  return [bar(app.page.table.table), note(why, "info"), button(t("Look at the sheet"), backToTable, ".main")];
}

function total({ heading, progress, stay, seated }) {
  const state = heading.state && h(heading.deals ? "span.state.deals" : "span.state", heading.state);
  return h(
    seated ? "li" : "li.quiet",
    h("span.name", heading.name, " ", state),
    h("b", heading.total),
    h("span.worth", heading.worth),
    progress !== null && h("span.stay", h("progress", { value: progress, "aria-hidden": true }), stay),
  );
}

function games(table) {
  const turn = (game) => () => become(here().view, { game: game === table.games - 1 ? null : game });
  const step = (label, game) => button(label, turn(game), "", { disabled: game < 0 || game >= table.games });
  return h(
    "div",
    table.games > 1 && [
      h("h2", table.sheet_title),
      pairs(step(t("‹ Earlier sheet"), table.game - 1), step(t("Later sheet ›"), table.game + 1)),
    ],
  );
}

function lineButton(line) {
  const cells = app.page.table.players.filter(({ id }) => id in line.cells);
  const content = [
    h("span.title", h("b", line.title), " ", line.remark),
    cells.map(({ id }) => h("span.cell", h("span.name", nameOf(id)), " ", h("b", line.cells[id]), " ", h("span.points", line.points[id]))),
  ];
  const open = () => go("line", { line: line.id, game: here().game });
  return button(content, open, line.void ? ".line.void" : ".line", { "data-key": line.id });
}

export function lineView(table) {
  const line = table.lines.find(({ id }) => id === here().line);
  if (!line) return gone(t("That line has just been changed."));
  const about = { line: line.id, title: line.title, deal: line.number ?? 0 };
  return [
    bar(line.title),
    news(),
    entries(line.cells, line.points),
    h("p", h("b", line.remark)),
    hands(line),
    stack(
      isScorekeeper() ? lineTools(table, line) : button(t("Ask for a correction"), () => go("call", about), ".main"),
      line.disputable && button(t("Dispute this deal"), () => go("dispute", about)),
    ),
  ];
}

export function callView({ sitting }) {
  const { deal, title } = here();
  const call = () => send("call-staff", { sitting, deal, remark: written() });
  return [
    bar(title ? t("Correct {title}", { title }) : t("Call staff")),
    news(),
    button(t("Call the staff now"), call, ".main"),
    textField(t("What is it about? You may leave this empty.")),
  ];
}

export function disputeView({ sitting }) {
  const { line, title } = here();
  const picture = heldPicture(here().picture);
  const taken = (one) => (say(""), become("dispute", { ...here(), picture: holdPicture(one) }));
  const dispute = () => send(picture ? "dispute-with-photograph" : "dispute", { sitting, line, remark: written(), jpeg: picture?.jpeg });
  return [
    bar(t("Dispute {title}", { title })),
    news(),
    note(t("The deal will count for nothing until the committee has decided it. Play goes on. For a slip in the figures, ask for a correction instead."), "warn"),
    textField(t("What is it about? You may leave this empty.")),
    pairs(pictureButtons(KEPT_SIDE, taken), picture && button(t("Leave the picture out"), () => become("dispute", { ...here(), picture: "" }))),
    stack(picture && markedPicture(picture)),
    button(t("Send it to the committee"), dispute, ".main"),
  ];
}
