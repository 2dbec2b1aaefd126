// What the parts of the workbench share: the dataset, the goal, and news of each other's changes.

import { api } from "../api.js";
import { pageData } from "../dom.js";

export const page = pageData();
export const columns = new Map(page.columns.map((column) => [column.name, column]));

export const WAITING = "Searching… The first search after installing takes up to a minute.";

export const bench = {
  goal: null, // {labels, direction}
  rule: null, // the rule under inspection, as last scored, with its `sources`
  opened: null, // that rule, before it was edited
  picked: null, // the row that is shown everywhere
  tab: null,
};

const news = new EventTarget();
export const on = (name, listener) => news.addEventListener(name, (e) => listener(e.detail));
export const announce = (name, detail) => news.dispatchEvent(new CustomEvent(name, { detail }));

/** The session goes with every call, for the log and the settings of further searches. */
export function address(path) {
  const query = page.session ? `?session=${page.session.id}` : "";
  return `/api/datasets/${page.dataset}/workbench/${path}${query}`;
}

export const ask = (path, body) => api.post(address(path), { ...bench.goal, ...body });

const goalOf = ({ labels, direction = null }) => ({ labels, direction });
export const goalKey = (goal) => JSON.stringify(goalOf(goal));

export function setGoal(goal) {
  if (bench.goal && goalKey(goal) === goalKey(bench.goal)) return;
  bench.goal = goalOf(goal);
  announce("goal");
}

/** Rules as the server takes them: what they say, and the searches that they came from. */
export const drafts = (rules) => rules.map(({ conditions, sources }) => ({ conditions, sources }));

export function keepInAddress(values) {
  const url = new URL(location);
  for (const [name, value] of Object.entries(values)) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

/** Runs `draw` now if its tab is open, or else when it next is: a hidden plot has no size. */
export function whenShown(tab, draw) {
  let stale = false;
  const refresh = () => {
    stale = bench.tab !== tab;
    if (!stale) draw();
  };
  on("tab", () => stale && refresh());
  return refresh;
}
