// Starts the page, and draws whichever view is wanted.

import { app, backTo, here, isScorekeeper, redraw } from "./app.js";
import * as cards from "./cards.js";
import { look, resume, unanswered, watch } from "./desk.js";
import { button, h, note, patch, t } from "./dom.js";
import * as entry from "./entry.js";
import { languageButton, languageButtons, learnWords } from "./language.js";
import { lobbyView } from "./lobby.js";
import { answered, followProposal, followTable } from "./outcomes.js";
import { bar } from "./parts.js";
import { photographView } from "./photograph.js";
import * as scorekeeper from "./scorekeeper.js";
import * as table from "./table.js";

const AT_A_TABLE = {
  home: table.tableView,
  table: table.tableView,
  step: table.stepView,
  accept: table.acceptView,
  line: table.lineView,
  call: table.callView,
  dispute: table.disputeView,
  entry: entry.entryView,
  more: entry.moreView,
  review: entry.reviewView,
  cut: cards.cutView,
  tap: cards.tapView,
  photograph: photographView,
  hand: cards.handView,
  card: cards.cardView,
  verdict: cards.verdictView,
  fine: scorekeeper.fineView,
  incident: scorekeeper.incidentView,
  ruling: scorekeeper.rulingView,
};
const AT_ANY_TABLE = { home: scorekeeper.tablesView, confirm: scorekeeper.confirmView, reason: scorekeeper.reasonView };

function view() {
  const { view: name, sitting } = here();
  if (name === "language") return [bar(t("Language")), languageButtons()];
  if (app.dead) return [bar(""), note(app.dead, "bad"), unanswered() && note(t("It is not known whether the last thing sent from this phone was saved. Ask at the desk."), "warn")];
  if (unanswered()?.failed) return stillTrying(unanswered().failed);
  if (!app.page) return !app.offline && note(t("Asking the desk…"));
  if (app.page.scope === "lobby") return [lobbyView(app.page.lobby), languageButton()];
  if (app.page.scope === "pairing") return scorekeeper.pairingView();
  if (!isScorekeeper()) return (AT_A_TABLE[name] ?? table.tableView)(app.page.table);
  if (name in AT_ANY_TABLE) return AT_ANY_TABLE[name]();
  if (app.page.table?.sitting === sitting) return AT_A_TABLE[name](app.page.table);
  if (app.page.scorekeeper.tables.some((one) => one.sitting === sitting)) return [bar(""), note(t("Asking the desk…"))];
  return [note(t("That table has closed.")), button(t("All tables"), () => backTo("home"), ".main")];
}

function stillTrying(why) {
  return [
    note(t("The desk has not answered, so this may not be saved yet."), "warn"),
    why !== true && note(why, "bad"),
    h("p", t("This page keeps trying, and will say when it knows. Nothing will be saved twice. Do not enter it again elsewhere.")),
  ];
}

function draw() {
  const lost = t("No connection to the desk, so this may be out of date. Check that the phone is on the club's Wi-Fi.");
  const fresh = h(
    "main",
    h("div.connection", app.offline && note(app.offline === true ? lost : app.offline, "bad")),
    h("div.view", { "data-key": here().view, inert: unanswered()?.failed === false }, view()),
    h("div", unanswered()?.failed === false && h("p.sending", { role: "status" }, t("Sending…"))),
  );
  const keys = document.querySelector(".pad .keys, .pad .pack");
  const top = keys?.getBoundingClientRect().top;
  patch(document.querySelector("main"), fresh);
  // With large text the page scrolls, and a line that wraps above would move a key from under the finger.
  if (keys?.isConnected) scrollBy(0, keys.getBoundingClientRect().top - top);
}

// The second half of a double tap must not land on whatever the first half put in its place.
// Nor may a finger that trembles pack two players.
const TREMBLE = 250;
let movedSinceTap = false;
let tappedAt = 0;
addEventListener(
  "click",
  (event) => {
    const trembled = event.target.matches(".code, .next") && event.timeStamp - tappedAt < TREMBLE;
    tappedAt = event.timeStamp;
    if (event.detail > 1 && (movedSinceTap || trembled)) event.stopPropagation();
    else movedSinceTap = false;
  },
  { capture: true },
);

let shown = here();
addEventListener("moved", () => {
  const before = shown;
  shown = here();
  if (shown.view !== before.view || shown.trail.length !== before.trail.length) {
    movedSinceTap = true;
    scrollTo(0, 0);
  }
  if (app.news?.tone === "bad") app.news = null;
  if (shown.sitting !== before.sitting || shown.game != before.game) look();
});
addEventListener("redraw", draw);
addEventListener("looked", followTable);
addEventListener("looked", followProposal);
addEventListener("answered", (event) => {
  movedSinceTap = true;
  answered(event.detail);
});
addEventListener("hashchange", () => location.reload());
history.scrollRestoration = "manual";
learnWords().then(() => {
  resume();
  watch();
  redraw();
});
