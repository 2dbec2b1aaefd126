// The ticked rules as one combination, and the search for one more.

import { loadInto, whileBusy } from "../api.js";
import { button, byId, el, empty, fill, icon } from "../dom.js";
import { whole } from "../format.js";
import { conditionChips, conditionText, letter } from "../rule-card.js";
import { announce, ask, bench, drafts, on, page, WAITING, whenShown } from "./bench.js";
import { exportMenu } from "./downloads.js";
import { inspect } from "./editor.js";
import { outcomeTabs } from "./outcomes.js";
import { drawOverlap } from "./overlap-plot.js";
import { tick, ticked, untick } from "./pool.js";
import { save } from "./saved.js";
import { f1, summary, tally } from "./summary.js";
import { showUnion } from "./trade-offs.js";

const showOutcomes = outcomeTabs(byId("union-rows"), "misses");

function ruleRow(rule, place, { hits, false_alarms: alarms }) {
  const open = () => {
    inspect(rule);
    announce("open", "inspect");
  };
  const name = letter(place);
  return el(
    "tr",
    el("th", { scope: "row" }, name),
    el("td", conditionChips(rule)),
    el("td.small", tally(rule.hits, rule.support - rule.hits)),
    el("td.small", { "data-heading": "alone" }, tally(hits, alarms)),
    el(
      "td.number",
      button(
        "quiet.small",
        open,
        { "aria-label": `Edit rule ${name}`, title: "Inspect and edit" },
        icon("pencil"),
      ),
      button(
        "quiet.small",
        () => untick(rule),
        { "aria-label": `Remove rule ${name}`, title: "Remove" },
        icon("close"),
      ),
    ),
  );
}

function unionTable(rules, regions) {
  const alone = (place) =>
    regions.find(({ members }) => members.length === 1 && members[0] === place) ?? {
      hits: 0,
      false_alarms: 0,
    };
  const unseen = (text) => el("span.visually-hidden", text);
  const headings = [
    unseen("Rule"),
    "Any of these rules",
    "Covers",
    "It alone adds",
    unseen("Actions"),
  ];
  return el(
    "table.table.listing.union",
    el(
      "thead",
      el(
        "tr",
        headings.map((text) => el("th", text)),
      ),
    ),
    el(
      "tbody",
      rules.map((rule, place) => ruleRow(rule, place, alone(place))),
    ),
  );
}

function show(chosen, { rules, counts, regions, groups, goal }) {
  const scored = rules.map((rule, place) => ({ ...rule, sources: chosen[place].sources }));
  fill(
    byId("union"),
    rules.length
      ? [summary({ ...bench.goal, ...counts }, counts), unionTable(scored, regions)]
      : empty(
          "No rule is ticked",
          "One rule seldom explains a label. Tick a few, or let the search find them.",
        ),
  );
  byId("union-actions").inert = rules.length === 0;
  const { count: missed } = groups.misses;
  byId("uncovered").textContent =
    `Still uncovered: ${whole(missed)} of ${whole(counts.positives)} ${goal}`;
  byId("mine-rest").disabled = missed === 0;
  showOutcomes({ groups, goal }, chosen);
  showUnion(rules.length ? counts : null);
  drawOverlap(rules.length, regions);
}

function load(how) {
  const chosen = ticked();
  fill(byId("next-rules"));
  loadInto(byId("union"), ask("union", { rules: drafts(chosen), how }), (answer) =>
    show(chosen, answer),
  );
}
const loadWhenShown = whenShown("combine", () => !bench.goal.direction && load());
on("ticked", (how) => (how ? load(how) : loadWhenShown()));

on("goal", () => {
  byId("no-combining").hidden = !bench.goal.direction;
  byId("combining").hidden = Boolean(bench.goal.direction);
});

byId("mine-rest").addEventListener("click", ({ currentTarget }) => {
  const offers = byId("next-rules");
  const next = ({ rule, adds, f1: together }) =>
    el(
      "button.offer",
      { type: "button", onclick: () => tick(rule) },
      el("span", "Add ", el("strong", rule.conditions.map(conditionText).join(" and "))),
      el(
        "span.hint",
        `Adds ${tally(adds.hits, adds.support - adds.hits)} · together F1 ${f1(together)}`,
      ),
    );
  const none = el("p.hint", `No rule on these ${page.noun}s raises the combination's F1.`);
  whileBusy(currentTarget, () =>
    loadInto(
      fill(offers),
      ask("next", { rules: drafts(ticked()) }),
      (found) => fill(offers, found.length ? found.map(next) : none),
      WAITING,
    ),
  );
});

fill(
  byId("union-actions"),
  exportMenu(() => ({ ...bench.goal, rules: ticked() })),
  button("primary", () => save(ticked()), "Save"),
);
