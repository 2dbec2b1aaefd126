// Improve and Simplify: changes to the inspected rule that one click makes.

import { loadInto, whileBusy } from "../api.js";
import { byId, el, fill, toast } from "../dom.js";
import { conditionText } from "../rule-card.js";
import { ask, bench, on } from "./bench.js";
import { edit } from "./editor.js";
import { briefly } from "./summary.js";

const offers = byId("suggestions");

function changeText({ removed, added }) {
  if (!added) return ["Drop ", el("strong", conditionText(removed))];
  const fresh = el("strong", conditionText(added));
  if (!removed) return ["Add ", fresh];
  return removed.column === added.column
    ? ["Move to ", fresh]
    : [fresh, ` in place of ${removed.column}`];
}

export function changeButton(change, detail, how) {
  const onclick = () => edit(change.rule.conditions, how);
  return el(
    "button.offer",
    { type: "button", onclick },
    el("span", changeText(change)),
    el("span.hint", detail),
  );
}

byId("improve").addEventListener("click", () => {
  fill(offers).hidden = false;
  loadInto(offers, ask("improve", { conditions: bench.rule.conditions }), (changes) => {
    const buttons = changes.map((change) => changeButton(change, briefly(change.rule), "improve"));
    fill(offers, buttons.length ? buttons : el("p.hint", "No single change makes it better."));
  });
});
on("conditions", () => {
  offers.hidden = true;
});

byId("simplify").addEventListener("click", ({ currentTarget }) =>
  whileBusy(currentTarget, async () => {
    const simpler = await ask("simplify", { conditions: bench.rule.conditions });
    if (simpler.id === bench.rule.id) toast("Every condition earns its place.");
    else edit(simpler.conditions, "simplify");
  }),
);
