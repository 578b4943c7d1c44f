// Tapping in or photographing a hand, looking it over, and putting the desk's answer in the player's cell.

import { app, backTo, become, go, here, nameOf } from "./app.js";
import { asked } from "./desk.js";
import { button, h, note, t } from "./dom.js";
import { currentDraft, edit, nextBlank, turnTo } from "./draft.js";
import { cardsOf, editHand, handOf, held, showHand, subject } from "./hand.js";
import { bar, news, pairs, stack } from "./parts.js";
import { keepingPicture, photographButtons } from "./photograph.js";
import { closeUp, heldPicture, markedPicture } from "./pictures.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
// The mark after each sign keeps a phone from drawing it as an emoji.
const SIGNS = { S: "♠\ufe0e", H: "♥\ufe0e", C: "♣\ufe0e", D: "♦\ufe0e" };
const FANTOOSH = "JK";

const wanted = (hand) => Math.max(...app.page.table.cards.sizes) + hand.drawn;
const faceOf = (card) => (!card ? "?" : card === FANTOOSH ? "★JK" : card.slice(0, -1) + SIGNS[card.at(-1)]);

function cardButton(card, onclick, look = "", attributes = {}) {
  return button(faceOf(card), onclick, `.card${/[HD]$/.test(card) ? ".red" : ""}${look}`, attributes);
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
  const add = (card) => {
    editHand((kept) => kept.groups.at(-1).push({ card }));
    if (held(handOf(currentDraft())) === wanted(hand)) showHand();
  };
  const rubOut = () => editHand(({ groups }) => groups.at(-1).pop() ?? (groups.length > 1 && groups.pop()));
  const endGroup = () => editHand(({ groups }) => groups.at(-1).length && groups.push([]));
  const declaring = here().route === "judge-declaration";
  const hint = declaring ? t("Tap the cards as they were shown, and End group after each group.") : t("Tap the cards in any order.");
  return [
    bar(t("{name}: {held} of {wanted}", { name: nameOf(here().player), held: held(hand), wanted: wanted(hand) })),
    h("p.tapped", held(hand) ? cardsOf(hand).map((group) => group.map(faceOf).join(" ")).join(" | ") : hint),
    stack(!held(hand) && [app.news && news(), pairs(photographButtons())]),
    h(
      "div.pad",
      pack(add, button("⌫", rubOut, ".digit", { "aria-label": t("Rub out") })),
      pairs(button(t("End group"), endGroup), button(t("Done"), showHand, ".main")),
    ),
  ];
}

/** A card to look at again says so in words and by its border, not by colour alone. */
function placeButton({ card, doubtful }, row, at, extra) {
  const tooMany = extra.some(([group, place]) => group === row && place === at);
  const flag = !card ? t("fill") : tooMany ? t("extra") : doubtful && t("check");
  const made = cardButton(card, () => go("card", subject({ row, at })), !flag ? "" : tooMany ? ".flagged.extra" : ".flagged");
  if (flag) made.append(h("small", flag));
  return made;
}

function groupRow(places, row, extra) {
  const add = button("+", () => go("card", subject({ row, at: places.length })), ".plain", { "aria-label": t("Add a card to group {number}", { number: row + 1 }) });
  return places.length > 0 && h("div.group", h("span.number", String(row + 1)), places.map((place, at) => placeButton(place, row, at, extra)), add);
}

function handPicture(hand) {
  const picture = heldPicture(hand.picture);
  const mark = (place) => ({ ...place, doubtful: place.doubtful || !place.card, label: faceOf(place.card) + (place.card && place.doubtful ? "?" : "") });
  return picture && markedPicture(picture, hand.groups.flat().filter((place) => place.size).map(mark));
}

function aboutGroups({ sitting }, { typed }) {
  const { route, player } = here();
  if (route === "judge-declaration") return t("The groups decide the ruling, so they must match the gaps on the table.");
  return asked("may-count", { sitting, asked: { typed, player } }).value;
}

export function handView(table) {
  const draft = currentDraft();
  const hand = handOf(draft);
  // A hand that was tapped in whole needs no more than the count in the heading.
  const { value, error, fresh } = "picture" in hand ? asked("check-cards", { sitting: table.sitting, groups: cardsOf(hand), drawn: hand.drawn }) : {};
  const checked = fresh ? value : undefined;
  const toggle = (label, name, on) => button(label, () => editHand((kept) => (kept[name] = !kept[name])), "", { "aria-pressed": hand[name] === on });
  const startAgain = () => (edit((kept) => (kept.hands[here().player] = { groups: [[]], drawn: hand.drawn, drew: hand.drew })), go("tap", subject()));
  return [
    bar(t("{name}: {held} of {wanted}", { name: nameOf(here().player), held: held(hand), wanted: wanted(hand) })),
    stack(app.news && news(), handPicture(hand)),
    stack(note(error, "bad"), note(value?.sentence, value?.confirmable && value.right_number ? "good" : "warn")),
    h("p", h("b", aboutGroups(table, draft))),
    h("p.quiet", t("Tap a card to change, move or remove it.")),
    stack(hand.groups.map((places, row) => groupRow(places, row, checked?.extra ?? []))),
    table.cards.jokers && h("div.cut", t("Cut card"), draft.cut ? cardButton(draft.cut, () => go("cut", subject())) : button(t("Choose"), () => go("cut", subject()))),
    h("div.confirm", button(t("These are the cards"), () => go("verdict", subject()), ".main", { disabled: "picture" in hand && !checked?.confirmable })),
    pairs(
      table.takes_rulings && toggle(t("With the drawn card"), "drawn", true),
      here().route === "judge-declaration" && toggle(t("Declared without drawing"), "drew", false),
    ),
    pairs(button(t("Add cards"), () => go("tap", subject())), button(t("Start again"), startAgain), photographButtons()),
  ];
}

/** For the place after a group's last card, it adds one. */
export function cardView() {
  const { row, at } = here();
  const { groups, picture } = handOf(currentDraft());
  const place = groups[row]?.[at];
  const then = (change) => (...given) => {
    editHand((hand) => {
      if (hand.groups[row]) change(hand.groups, ...given);
      hand.groups = held(hand) ? hand.groups.filter((cards) => cards.length) : [[]];
    });
    backTo("hand");
  };
  const put = then((all, card) => all[row].splice(at, 1, { ...place, card, doubtful: false }));
  if (!place) return [bar(t("Add a card to group {number}", { number: row + 1 })), pack(put)];
  const move = (to) => then((all) => all[to].push(...all[row].splice(at, 1)));
  const moveTo = (cards, to) => to !== row && cards.length > 0 && button(String(to + 1), move(to), "", { "aria-label": t("Move to group {number}", { number: to + 1 }) });
  return [
    bar(place.card ? t("Change {card}", { card: faceOf(place.card) }) : t("Which card is this?")),
    place.size && heldPicture(picture) && closeUp(heldPicture(picture), place),
    h(
      "div.edits",
      place.card && place.doubtful && button(t("It is right"), () => put(place.card), ".main"),
      button(t("Remove it"), then((all) => all[row].splice(at, 1))),
      at > 0 && button(t("Begin a group here"), then((all) => all.splice(row + 1, 0, all[row].splice(at)))),
      at === 0 && row > 0 && button(t("Join the group before"), then((all) => all[row - 1].push(...all[row].splice(0)))),
    ),
    groups.length > 1 && h("div.moves", h("span", t("Move to group")), groups.map(moveTo)),
    pack(put),
  ];
}

export function verdictView(table) {
  const { route, player } = here();
  const draft = currentDraft();
  const kept = handOf(draft);
  const cards = cardsOf(kept).filter((group) => group.length).map((group) => group.join(" ")).join(" | ");
  const hand = { cards, joker: draft.cut, drew: kept.drew, with_drawn_card: kept.drawn, picture: kept.digest };
  return keepingPicture(table, kept) ?? answerView(asked(route, { sitting: table.sitting, asked: { typed: draft.typed, player }, hand }));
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
  const back = here().trail.at(-1) === "hand" && button(t("Back to the check"), () => backTo("hand"));
  return [bar(name), note(value.text, "good"), button(t("Put it on the deal"), write, ".main"), back];
}
