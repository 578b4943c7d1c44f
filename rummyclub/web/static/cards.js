// Tapping in a hand, looking it over, and putting the desk's answer in the player's cell.

import { app, backTo, become, go, here, nameOf } from "./app.js";
import { asked } from "./desk.js";
import { button, h, note, t } from "./dom.js";
import { currentDraft, edit, nextBlank, turnTo } from "./draft.js";
import { bar, pairs, stack } from "./parts.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
// The mark after each sign keeps a phone from drawing it as an emoji.
const SIGNS = { S: "♠\ufe0e", H: "♥\ufe0e", C: "♣\ufe0e", D: "♦\ufe0e" };
const FANTOOSH = "JK";

const handOf = (draft, player = here().player) => (draft.hands[player] ??= { groups: [[]], drawn: false, drew: true });
const editHand = (change) => edit((draft) => change(handOf(draft)));
const held = (hand) => hand.groups.flat().length;
const wanted = (hand) => Math.max(...app.page.table.cards.sizes) + hand.drawn;
const subject = (more = {}) => ({ route: here().route, player: here().player, ...more });

function cardButton(card, onclick, attributes = {}) {
  const suit = card.at(-1);
  const face = card === FANTOOSH ? "★JK" : card.slice(0, -1) + SIGNS[suit];
  return button(face, onclick, "HD".includes(suit) ? ".card.red" : ".card", attributes);
}

/** Every card, a suit to two rows. Each of `spare` fills the gap at the end of a suit. */
function pack(chosen, ...spare) {
  const fantoosh = app.page.table.cards.jokers && cardButton(FANTOOSH, () => chosen(FANTOOSH));
  const gaps = [fantoosh, ...spare];
  const suit = (sign, at) => [RANKS.map((rank) => cardButton(rank + sign, () => chosen(rank + sign))), gaps[at] || h("span")];
  return h("div.pack", Object.keys(SIGNS).map(suit));
}

/** `route` is what the desk will be asked. `open` is `go` or `become`. */
export function openHand(route, player, open) {
  const draft = currentDraft();
  const needsCut = app.page.table.cards.jokers && !draft.cut;
  open(held(handOf(draft, player)) ? "hand" : needsCut ? "cut" : "tap", { route, player });
}

export function cutView() {
  const chosen = (card) => {
    edit((draft) => (draft.cut = card));
    if (here().trail.at(-1) === "hand") backTo("hand");
    else become("tap", subject());
  };
  return [bar(t("Tap the cut card")), h("p", t("It is the card turned up to fix this deal's jokers.")), pack(chosen)];
}

export function tapView() {
  const hand = handOf(currentDraft());
  const done = () => (here().trail.at(-1) === "hand" ? backTo("hand") : become("hand", subject()));
  const add = (card) => {
    editHand((kept) => kept.groups.at(-1).push(card));
    if (held(handOf(currentDraft())) === wanted(hand)) done();
  };
  const rubOut = () => editHand(({ groups }) => groups.at(-1).pop() ?? (groups.length > 1 && groups.pop()));
  const endGroup = () => editHand(({ groups }) => groups.at(-1).length && groups.push([]));
  const face = (card) => cardButton(card).textContent;
  const declaring = here().route === "judge-declaration";
  const hint = declaring ? t("Tap the cards as they were shown, and End group after each group.") : t("Tap the cards in any order.");
  return [
    bar(t("{name}: {held} of {wanted}", { name: nameOf(here().player), held: held(hand), wanted: wanted(hand) })),
    h("p.tapped", held(hand) ? hand.groups.map((group) => group.map(face).join(" ")).join(" | ") : hint),
    h(
      "div.pad",
      pack(add, button("⌫", rubOut, ".digit", { "aria-label": t("Rub out") })),
      pairs(button(t("End group"), endGroup), button(t("Done"), done, ".main")),
    ),
  ];
}

export function handView(table) {
  const draft = currentDraft();
  const hand = handOf(draft);
  const group = (cards, row) => cards.length > 0 && h("div.group", cards.map((card, at) => cardButton(card, () => go("card", subject({ row, at })))));
  const toggle = (label, name, on) => button(label, () => editHand((kept) => (kept[name] = !kept[name])), "", { "aria-pressed": hand[name] === on });
  return [
    bar(t("{name}: {held} of {wanted}", { name: nameOf(here().player), held: held(hand), wanted: wanted(hand) })),
    table.cards.jokers && h("div.cut", t("Cut card"), draft.cut ? cardButton(draft.cut, () => go("cut", subject())) : button(t("Choose"), () => go("cut", subject()))),
    h("p.quiet", t("Tap a card to change, move or remove it.")),
    stack(hand.groups.map(group)),
    pairs(
      button(t("Add cards"), () => go("tap", subject())),
      button(t("Start again"), () => (editHand((kept) => (kept.groups = [[]])), go("tap", subject()))),
      table.takes_rulings && toggle(t("With the drawn card"), "drawn", true),
      here().route === "judge-declaration" && toggle(t("Declared without drawing"), "drew", false),
    ),
    button(t("These are the cards"), () => go("verdict", subject()), ".main"),
  ];
}

export function cardView() {
  const { row, at } = here();
  const { groups } = handOf(currentDraft());
  const then = (change) => (...given) => {
    editHand((hand) => {
      change(hand.groups, ...given);
      hand.groups = held(hand) ? hand.groups.filter((cards) => cards.length) : [[]];
    });
    backTo("hand");
  };
  const moveTo = (cards, to) => to !== row && cards.length > 0 && button(t("Move to group {number}", { number: to + 1 }), then((all) => all[to].push(...all[row].splice(at, 1))));
  return [
    bar(t("Change {card}", { card: groups[row]?.[at] ? cardButton(groups[row][at]).textContent : "" })),
    pack(then((all, card) => all[row]?.splice(at, 1, card))),
    pairs(
      button(t("Remove it"), then((all) => all[row]?.splice(at, 1))),
      at > 0 && button(t("Begin a group here"), then((all) => all.splice(row + 1, 0, all[row].splice(at)))),
      groups.map(moveTo),
    ),
  ];
}

export function verdictView(table) {
  const { route, player } = here();
  const draft = currentDraft();
  const { groups, drawn, drew } = handOf(draft);
  const cards = groups.filter((group) => group.length).map((group) => group.join(" ")).join(" | ");
  const hand = { cards, joker: draft.cut, drew, with_drawn_card: drawn };
  return answerView(asked(route, { sitting: table.sitting, asked: { typed: draft.typed, player }, hand }));
}

/** The desk's count or ruling, which goes on the deal only when it has been read. */
export function answerView({ value, error, fresh }) {
  const name = nameOf(here().player);
  const write = () => {
    edit((draft) => {
      draft.typed = value.typed;
      turnTo(draft, nextBlank(draft));
    });
    backTo("entry");
  };
  if (!fresh || !(value || error)) return [bar(name), note(t("Asking the desk…"))];
  if (error) return [bar(name), note(error, "bad"), button(t("Back to the deal"), () => backTo("entry"))];
  return [bar(name), note(value.text, "good"), button(t("Put it on the deal"), write, ".main")];
}
