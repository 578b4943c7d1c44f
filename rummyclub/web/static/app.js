// What the page knows, and which view it is showing. The view is in the browser's history, so
// that Back and a reload do what is expected.

export const app = {
  // The desk's latest answer to `look`.
  page: null,
  offline: false,
  // Why the link does not work.
  dead: "",
  // The last thing that happened: {text, tone}.
  news: null,
};

export function redraw() {
  dispatchEvent(new Event("redraw"));
}

export function say(text, tone = "good") {
  app.news = text ? { text, tone } : null;
  redraw();
}

/** The view, with its `sitting` and whatever else it was opened with. */
export const here = () => history.state ?? { view: "home", trail: [] };

export function go(view, given = {}) {
  const { trail, view: from, sitting, amending } = here();
  app.news = null;
  history.pushState({ sitting, amending, ...given, view, trail: [...trail, from] }, "");
  moved();
}

/** In the place of this view, which Back then passes over. */
export function become(view, given = {}) {
  const { trail, sitting, amending } = here();
  history.replaceState({ sitting, amending, ...given, view, trail }, "");
  moved();
}

/** To the latest of these views that has been passed through. */
export function backTo(...views) {
  const { trail, view } = here();
  const at = Math.max(...views.map((one) => trail.lastIndexOf(one)));
  if (views.includes(view)) redraw();
  else if (at >= 0) history.go(at - trail.length);
  else become(views[0]);
}

export const backToTable = () => backTo(isScorekeeper() ? "table" : "home");

export const isScorekeeper = () => app.page?.scope === "scorekeeper";

export const nameOf = (player) => app.page.table.players.find((one) => one.id === +player)?.heading.name;

function moved() {
  dispatchEvent(new Event("moved"));
  redraw();
}

addEventListener("popstate", moved);
