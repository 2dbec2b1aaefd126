// Improve and Simplify, and what can be done with the inspected rule.

import { api, loadInto, whileBusy } from "../api.js";
import { button, byId, el, fill, icon, toast } from "../dom.js";
import { conditionText, letter } from "../rule-card.js";
import { announce, ask, bench, on, page } from "./bench.js";
import { exportMenu, menu } from "./downloads.js";
import { edit } from "./editor.js";
import { setTicked, tick, ticked } from "./pool.js";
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

function replaceIt() {
  const rules = ticked().map((rule) => (rule.id === bench.opened.id ? bench.rule : rule));
  bench.opened = bench.rule;
  setTicked(rules, "replace");
  announce("open", "combine");
}

/** Offered once a rule of the combination has been edited. */
function offerReplacing() {
  const place = ticked().findIndex(({ id }) => id === bench.opened?.id);
  replacing.hidden = place < 0 || !bench.rule || bench.rule.id === bench.opened.id;
  if (!replacing.hidden) replacing.textContent = `Replace rule ${letter(place)}`;
}

const replacing = button("", replaceIt, { hidden: true, title: "In the combination" });
const combining = button("", combineIt, icon("plus"), "Add to combination");
const actions = fill(
  byId("rule-actions"),
  page.steerable.length > 0 &&
    menu(
      [icon("like"), "Like in a session"],
      page.steerable.map((session) => [session.name, () => likeIn(session)]),
    ),
  replacing,
  combining,
  exportMenu(() => ({ ...bench.goal, rules: [bench.rule] })),
  button("primary", () => save([bench.rule]), "Save"),
);
on("rule", () => {
  actions.inert = bench.rule.conditions.length === 0;
  combining.hidden = Boolean(bench.goal.direction);
});
for (const news of ["rule", "ticked"]) on(news, offerReplacing);
