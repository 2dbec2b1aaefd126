// Improve and Simplify, and what can be done with the inspected rule.

import { api, loadInto, whileBusy } from "../api.js";
import { button, byId, el, fill, icon, toast } from "../dom.js";
import { conditionText } from "../rule-card.js";
import { announce, ask, bench, on, page } from "./bench.js";
import { exportMenu, menu } from "./downloads.js";
import { edit } from "./editor.js";
import { tick } from "./pool.js";
import { save } from "./saved.js";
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

/** A change to the rule that one click makes. */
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

async function likeIn(session) {
  const { conditions, labels, direction } = bench.rule;
  const action = { type: "like", rule: { conditions, labels, direction } };
  await api.post(`/api/sessions/${session.id}/actions`, action);
  toast(`Liked in ${session.name}. Its search takes the hint from here.`);
}

function combineIt() {
  tick(bench.rule);
  announce("open", "combine");
}

const combining = button("", combineIt, icon("plus"), "Add to combination");
const actions = fill(
  byId("rule-actions"),
  page.steerable.length > 0 &&
    menu(
      [icon("like"), "Like in a session"],
      page.steerable.map((session) => [session.name, () => likeIn(session)]),
    ),
  combining,
  exportMenu(() => ({ ...bench.goal, rules: [bench.rule] })),
  button("primary", () => save([bench.rule]), "Save"),
);
on("rule", () => {
  actions.inert = bench.rule.conditions.length === 0;
  combining.hidden = Boolean(bench.goal.direction);
});
