// The workbench's tab of tests: on the sealed set, and on another dataset.

import { byId, fill } from "../dom.js";
import { conditionChips } from "../rule-card.js";
import { setUpTrials } from "../validation/trials.js";
import { bench, on, page } from "./bench.js";
import { ticked } from "./pool.js";

const rules = () => (ticked().length ? ticked() : [bench.rule].filter((r) => r?.conditions.length));
const refreshTrials = setUpTrials(byId("trials"), {
  datasetId: page.dataset,
  noun: page.noun,
  rules,
});

function refresh() {
  if (bench.tab !== "test") return;
  fill(
    byId("tested"),
    rules().map((rule) => conditionChips(rule)),
  );
  refreshTrials();
}
for (const news of ["ticked", "rule", "tab"]) on(news, refresh);
