// What can be done with the inspected rule: like it, combine it, export it, save it.

import { api } from "../api.js";
import { button, byId, fill, icon, toast } from "../dom.js";
import { letter } from "../rule-card.js";
import { announce, bench, on, page } from "./bench.js";
import { exportMenu } from "./downloads.js";
import { menu } from "./menu.js";
import { setTicked, tick, ticked } from "./pool.js";
import { save } from "./saved.js";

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
