// The search for combinations: the one most likely to hold, and the Pareto front around it.

import { loadInto, whileBusy } from "../api.js";
import { button, byId, el, fill } from "../dom.js";
import { count } from "../format.js";
import { verdict } from "../validation/verdict.js";
import { ask, bench, on, page, WAITING } from "./bench.js";
import { known, offer, setTicked } from "./pool.js";
import { showFront } from "./trade-offs.js";

const MAX_POOL = 1000;
const status = byId("auto-status");

function show(front, given) {
  const own = (rule) => given.get(rule.id) ?? rule; // which knows the search that it came from
  const points = front.points.map((point) => ({
    ...point,
    rules: point.members.map((at) => own(front.pool[at])),
  }));
  const rules = front.recommended.map(own);
  offer([...rules, ...points.flatMap((point) => point.rules)]);
  showFront({ ...front, points });
  if (!rules.length) return fill(status, el("p.hint", "No combination can be recommended."));

  const tickThem = () => setTicked(rules, "automatic");
  const judgement = el("div.stack.tight");
  fill(
    status,
    el(
      "p.spread",
      el("strong", `Recommended: ${count(rules.length, "rule")}`),
      button("quiet.small", tickThem, "Tick again"),
    ),
    el("p.hint", `Chosen to hold on new ${page.noun}s, which the diamonds in the plot may not.`),
    judgement,
  );
  tickThem();
  const request = ask("judgement", { rules: [], max_rules: front.max_rules });
  const showVerdict = ({ validation, notes }) =>
    fill(
      judgement,
      validation
        ? verdict(validation, {
            subject: "these rules",
            quality: validation.mined,
            rules,
            noun: page.noun,
            remarks: notes,
          })
        : el("p.hint", notes.join(" ")),
    );
  loadInto(judgement, request, showVerdict, "Checking it against chance…");
}

byId("auto-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const { goal } = bench;
  const given = new Map(
    known()
      .slice(0, MAX_POOL)
      .map((rule) => [rule.id, rule]),
  );
  const rules = [...given.values()].map(({ conditions }) => ({ conditions }));
  whileBusy(byId("auto"), () => {
    const request = ask("front", { rules, max_rules: byId("max-rules").valueAsNumber });
    return loadInto(
      fill(status),
      request,
      (front) => goal === bench.goal && show(front, given),
      WAITING,
    );
  });
});

on("goal", () => fill(status));
