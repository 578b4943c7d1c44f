// The hand being entered. Each place in a group is a {card}, and if it was read from a picture it
// also says where it lies and whether it is `doubtful`. A place to fill has an empty `card`.

import { backTo, become, here } from "./app.js";
import { edit } from "./draft.js";

export const handOf = (draft, player = here().player) => (draft.hands[player] ??= { groups: [[]], drawn: false, drew: true });

export const editHand = (change) => edit((draft) => change(handOf(draft)));

export const held = (hand) => hand.groups.flat().length;

export const cardsOf = (hand) => hand.groups.map((group) => group.map(({ card }) => card));

/** Whose hand it is and what will be asked about it, for the next view. */
export const subject = (more = {}) => ({ route: here().route, player: here().player, ...more });

export const showHand = () => (here().trail.at(-1) === "hand" ? backTo("hand") : become("hand", subject()));
