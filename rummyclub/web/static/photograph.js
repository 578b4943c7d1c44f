// Having the desk read a photograph of a hand, and keep it once the cards have been confirmed.

import { app, become, go, here, nameOf, redraw } from "./app.js";
import { ask, asked } from "./desk.js";
import { button, note, t } from "./dom.js";
import { editHand, showHand, subject } from "./hand.js";
import { keep, recall } from "./kept.js";
import { bar, news, pairs } from "./parts.js";
import { heldPicture, holdPicture, markedPicture, pictureButtons } from "./pictures.js";

// The reader looks at nothing finer.
const SIDE = 2400;

// The picture that is with the desk now, and why the desk could not read the last one.
let beingRead = null;
let refusal = "";

export const photographButtons = () => pictureButtons(SIDE, taken, dropRefused);

/** Otherwise it would be taken for the picture that has just been chosen. */
function dropRefused() {
  if (refusal) keep("unread picture", null);
  refusal = "";
}

function taken(picture) {
  keep("unread picture", picture);
  app.news = null;
  if (here().view !== "photograph") (here().view === "hand" ? go : become)("photograph", subject());
  read(picture);
}

async function read(picture) {
  [beingRead, refusal] = [picture, ""];
  redraw();
  const { value, error } = await ask("read-photograph", { sitting: app.page.table.sitting, jpeg: picture.jpeg });
  if (beingRead !== picture) return;
  [beingRead, refusal] = [null, error];
  // Whoever has gone back meanwhile may be tapping the cards in.
  if (!value || here().view !== "photograph") return redraw();
  keep("unread picture", null);
  const held = holdPicture({ ...picture, jpeg: value.jpeg });
  editHand((hand) => Object.assign(hand, { groups: value.groups, picture: held, digest: "" }));
  showHand();
}

export function photographView() {
  const picture = recall("unread picture");
  const unread = t("The desk has not read this picture yet. It is kept on this phone.");
  const again = picture && note(unread, "warn", button(t("Send it again"), () => read(picture), ".main"));
  return [
    bar(nameOf(here().player)),
    news(),
    beingRead ? note(t("Reading the cards…")) : refusal ? note(refusal, "bad") : again,
    !beingRead && pairs(photographButtons(), button(t("Tap the cards in"), () => become("tap", subject()))),
    picture && markedPicture(picture),
  ];
}

/** What to show until the desk has the hand's picture. After that, nothing. */
export function keepingPicture(table, hand) {
  const picture = !hand.digest && heldPicture(hand.picture);
  if (!picture) return null;
  const { value, error, fresh } = asked("keep-photograph", { sitting: table.sitting, key: picture.key, jpeg: picture.jpeg });
  if (fresh && value) queueMicrotask(() => editHand((kept) => (kept.digest = value)));
  const without = button(t("Go on without the picture"), () => editHand((kept) => (kept.picture = "")));
  return [bar(nameOf(here().player)), fresh && error ? note(error, "bad", without) : note(t("Asking the desk…"))];
}
