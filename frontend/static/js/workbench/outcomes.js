// The hits, false alarms and misses of some rules, one group at a time.

import { el, fill } from "../dom.js";
import { whole } from "../format.js";
import { ask, drafts } from "./bench.js";
import { showTiles } from "./tiles.js";

const MEANINGS = {
  hits: (goal) => `Covered, and ${goal}.`,
  "false alarms": (goal) => `Covered, but not ${goal}.`,
  misses: (goal) => `Not covered, though ${goal}.`,
  "near misses": (goal) => `Failing just one condition: ${goal} first, then the nearest.`,
};

/** Fills `card`, and returns show({groups, goal}, rules). `chosen` is the group that opens first. */
export function outcomeTabs(card, chosen) {
  const tabs = el("div.tabs", { role: "group", "aria-label": "Which to show" });
  const [meaning, tiles] = [el("p.hint"), el("div.stack.tight")];
  fill(card, tabs, meaning, tiles);

  return function show(answer, rules) {
    const tab = ([outcome, { count }]) => {
      const onclick = () => {
        chosen = outcome;
        show(answer, rules);
      };
      return el(
        "button",
        { type: "button", onclick, "aria-current": outcome === chosen ? "true" : null },
        el(`span.swatch.${outcome.replace(" ", "-")}`),
        `${outcome[0].toUpperCase()}${outcome.slice(1)} `,
        el("strong", whole(count)),
      );
    };
    fill(tabs, Object.entries(answer.groups).map(tab));
    meaning.textContent = MEANINGS[chosen](answer.goal);
    showTiles(tiles, answer.groups[chosen], (offset) =>
      ask("rows", { rules: drafts(rules), outcome: chosen, offset }),
    );
  };
}
