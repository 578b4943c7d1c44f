// The entries being typed on this phone. A cell is a list of [code, figure] parts, which only the
// desk interprets.

import { app, here, redraw } from "./app.js";
import { keep, recall } from "./kept.js";

const MOST_DIGITS = 4;

export const draftName = (table, amending) => `${amending ? "amend" : "deal"} ${table.sitting} ${table.opened_at}`;

export function newDraft(typed = {}) {
  // `at` is whose cell the keys write in, and `sent` the proposal that the entries became.
  const blank = { cells: {}, notes: [], evidence: {}, ruled: {} };
  return { typed: { ...blank, ...typed }, at: null, part: 0, fresh: true, sent: 0, news: "", cut: "", hands: {} };
}

export const isBlank = (draft) => !Object.keys(draft.typed.cells).length && !draft.typed.notes.length;

/** Until something is typed, it follows the table. */
export function currentDraft(amending = here().amending) {
  const table = app.page.table;
  const draft = recall(draftName(table, amending)) ?? newDraft();
  if (isBlank(draft) || amending) draft.typed.began = table.began;
  if (!rows(draft).some((player) => player.id === draft.at)) turnTo(draft, nextBlank(draft) ?? rows(draft)[0]?.id);
  return draft;
}

export function edit(change, amending = here().amending) {
  const draft = currentDraft(amending);
  change(draft);
  if (app.news?.tone === "bad") app.news = null;
  keep(draftName(app.page.table, amending), draft);
  redraw();
}

export const amends = ({ typed }) => typed.corrects != null || typed.missed_before != null;

/** The players who have a cell. */
export function rows(draft) {
  const { cells, began } = draft.typed;
  const shown = (player) => player.seated || player.id in cells || began.dealt_in.includes(player.id);
  return app.page.table.players.filter((player) => amends(draft) || shown(player));
}

export const isNeeded = (draft, player) => amends(draft) || draft.typed.began.dealt_in.includes(player);

export const cellText = (parts = []) => parts.map((part) => part.join("")).join(" ").trim();

/** Round the table from the cell in hand. */
export function nextBlank(draft) {
  const players = rows(draft).map((player) => player.id);
  const after = players.indexOf(draft.at) + 1;
  const blank = (player) => isNeeded(draft, player) && !cellText(draft.typed.cells[player]?.slice(0, 1));
  return [...players.slice(after), ...players.slice(0, after)].find((player) => player !== draft.at && blank(player));
}

export function turnTo(draft, player) {
  Object.assign(draft, { at: player ?? draft.at, part: 0, fresh: true });
}

function write(draft, change) {
  const parts = draft.typed.cells[draft.at] ?? [["", ""]];
  change(parts);
  if (cellText(parts)) draft.typed.cells[draft.at] = parts;
  else delete draft.typed.cells[draft.at];
  Object.assign(draft, { fresh: false, sent: 0, part: Math.min(draft.part, parts.length - 1) });
}

const takesFigure = (code) => !code || app.page.table.keys.find((key) => key.code === code)?.takes_figure;

/** The first digit in a cell takes the place of the figure that was there. */
export function typeDigit(draft, digit) {
  write(draft, (parts) => {
    const [code, figure] = parts[draft.part] ?? parts[0];
    const kept = draft.fresh || !/^[1-9]\d*$/.test(figure) ? "" : figure;
    parts[draft.part] = takesFigure(code) ? [code, (kept + digit).slice(0, MOST_DIGITS)] : ["", digit];
  });
}

export function rubOut(draft) {
  write(draft, (parts) => {
    const [code, figure] = parts.pop();
    if (figure) parts.push([code, figure.slice(0, -1)]);
    if (!parts.length) parts.push(["", ""]);
    draft.part = takesFigure(parts.at(-1)[0]) ? parts.length - 1 : 0;
  });
}

export const hasCode = (draft, key) => Boolean(draft.typed.cells[draft.at]?.some(([code]) => code === key.code));

/** Straight after a figure has been typed, Winner or Pack is meant for the next player. */
export function pressMainCode(draft, key) {
  if (!draft.fresh && cellText(draft.typed.cells[draft.at]?.slice(0, 1))) turnTo(draft, nextBlank(draft));
  pressCode(draft, key);
}

/** A mark that is already on the cell comes off. */
export function pressCode(draft, key) {
  write(draft, (parts) => {
    const at = parts.findIndex(([code]) => code === key.code);
    draft.part = 0;
    if (!key.suffix) parts[0] = [key.code, key.takes_figure ? parts[0][1] : ""];
    else if (at > 0) parts.splice(at, 1);
    else parts.push([key.code, ""]);
    if (key.suffix && key.takes_figure && at < 0) draft.part = parts.length - 1;
  });
  if (!key.takes_figure && !key.suffix) turnTo(draft, nextBlank(draft));
}

export function toggleNote(draft, code) {
  const notes = draft.typed.notes;
  draft.typed.notes = notes.includes(code) ? notes.filter((one) => one !== code) : [...notes, code];
}

/** What is cleared can be brought back until the next deal is sent. */
export function clear(draft) {
  const cleared = { ...draft, cleared: undefined };
  const { corrects, missed_before } = draft.typed;
  Object.assign(draft, newDraft({ corrects, missed_before }), { cleared });
}

export function bringBack(draft) {
  Object.assign(draft, draft.cleared, { cleared: undefined });
}
