// The stand-in descriptors and the enriched labels of the inspected rule.

import { loadInto } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { percent, whole } from "../format.js";
import { ask, bench, on, WAITING, whenShown } from "./bench.js";
import { changeButton } from "./suggestions.js";

// Stand-ins take a search, so they wait for the end of a drag, and of a run of keys.
const PAUSE_MS = 150;
let timer;

function showEnriched(labels) {
  const line = ({ label, covered, share, share_overall: overall }) =>
    el(
      "li.spread",
      el("strong", label),
      `${whole(covered)} (${percent(share)}; ${percent(overall)} overall)`,
    );
  const none = el("p.hint", "None, beyond what chance would give.");
  fill(byId("enriched"), labels.length ? el("ul.plain.small", labels.map(line)) : none);
}

function showStandIns(changes) {
  const offer = (change) =>
    changeButton(change, `${percent(change.likeness)} the same cover`, "swap");
  const none = el("p.hint", "No other column can stand in for a condition.");
  fill(byId("stand-ins"), changes.length ? changes.map(offer) : none);
}

const refresh = whenShown("inspect", () => {
  const { conditions } = bench.rule;
  loadInto(byId("enriched"), ask("enriched", { conditions }), showEnriched);
  loadInto(byId("stand-ins"), ask("stand-ins", { conditions }), showStandIns, WAITING);
});

on("conditions", () => clearTimeout(timer));
on("settled", () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
});
