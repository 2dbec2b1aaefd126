// The inspected rule's hits, false alarms, misses and near misses.

import { byId, el, fill } from "../dom.js";
import { whole } from "../format.js";
import { ask, bench, drafts, on } from "./bench.js";
import { showTiles } from "./tiles.js";

const MEANINGS = {
  hits: (goal) => `Covered, and ${goal}.`,
  "false alarms": (goal) => `Covered, but not ${goal}.`,
  misses: (goal) => `Not covered, though ${goal}.`,
  "near misses": (goal) => `Failing just one condition: ${goal} first, then the nearest.`,
};
const meaning = el("span.hint");
const tiles = byId("outcome-rows");
let chosen = "hits";
let answer;

const tabs = Object.keys(MEANINGS).map((outcome) => {
  const number = el("strong");
  const onclick = () => {
    chosen = outcome;
    show();
  };
  const swatch = el(`span.swatch.${outcome.replace(" ", "-")}`);
  const element = el(
    "button",
    { type: "button", onclick },
    swatch,
    `${outcome[0].toUpperCase()}${outcome.slice(1)} `,
    number,
  );
  return { outcome, number, element };
});
fill(
  byId("outcomes"),
  tabs.map((tab) => tab.element),
  meaning,
);

function show() {
  for (const { outcome, number, element } of tabs) {
    number.textContent = whole(answer.groups[outcome].count);
    element.ariaCurrent = outcome === chosen ? "true" : null;
  }
  meaning.textContent = MEANINGS[chosen](answer.goal);
  const rules = drafts([bench.rule]);
  showTiles(tiles, answer.groups[chosen], (offset) =>
    ask("rows", { rules, outcome: chosen, offset }),
  );
}

on("rule", (latest) => {
  answer = latest;
  show();
});
