// The workbench's tab of tests: on the sealed set, and on another dataset.

import { byId, fill } from "../dom.js";
import { setUpTrials } from "../validation/trials.js";
import { bench, on, page } from "./bench.js";
import { ticked } from "./pool.js";
import { anyOf } from "./summary.js";

const rules = () => (ticked().length ? ticked() : [bench.rule].filter((r) => r?.conditions.length));
const refreshTrials = setUpTrials(byId("trials"), {
  datasetId: page.dataset,
  noun: page.noun,
  rules,
});

function refresh() {
  if (bench.tab !== "test") return;
  fill(byId("tested"), anyOf(rules()));
  refreshTrials();
}
for (const news of ["ticked", "rule", "tab"]) on(news, refresh);
