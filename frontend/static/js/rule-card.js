// A rule as a card: what it says, then what it covers in words, then its scores.

import { el } from "./dom.js";
import { count, MEASURES, percent, score, whole } from "./format.js";

/** A condition in three parts: what comes before its column's name, the name, and what follows. */
function conditionParts({ column, min = null, max = null, in: among, not_in: outside }) {
  if (among) return ["", column, ` = ${among.join(" or ")}`];
  if (outside) return ["", column, ` ≠ ${outside.join(", ")}`];
  if (min === null) return ["", column, max === null ? " is present" : ` ≤ ${max}`];
  if (max === null) return ["", column, ` ≥ ${min}`];
  return min === max ? ["", column, ` = ${min}`] : [`${min} ≤ `, column, ` ≤ ${max}`];
}

export const conditionText = (condition) => conditionParts(condition).join("");

export const conclusionText = (rule) =>
  (rule.direction ? `${rule.direction} ` : "") + rule.labels.join(" + ");

/** What a combination calls its rule at this place: A, B, … Z, AA. */
export const letter = (place) =>
  (place < 26 ? "" : letter(Math.floor(place / 26) - 1)) + String.fromCharCode(65 + (place % 26));

export const isNumeric = (rule) => typeof rule.hits !== "number";

/** The conditions as chips joined by "and". With `onCondition`, each is a button. */
export function conditionChips(rule, onCondition) {
  const chips = rule.conditions.map((condition, position) => {
    const [before, name, after] = conditionParts(condition);
    const words = [before, el("strong", name), after];
    const chip = onCondition
      ? el("button.condition", { type: "button", onclick: () => onCondition(condition) }, words)
      : el("span.condition", words);
    chip.dataset.column = name;
    return [position > 0 && " and ", chip];
  });
  return el("p.conditions", chips.length ? chips : "every row");
}

/** "Covers 31 molecules, 22 of them musk". */
export function coverage(rule, noun = "row", overallMean = null) {
  const covered = el("strong", count(rule.support, noun));
  if (rule.support === 0) return el("p.coverage", "Covers ", covered);
  if (isNumeric(rule)) {
    return el(
      "p.coverage",
      "Covers ",
      covered,
      ", with a mean of ",
      el("strong", score(rule.mean)),
      overallMean !== null && ` (${score(overallMean)} overall)`,
    );
  }
  const hits = el("strong", rule.hits === rule.support ? "all" : whole(rule.hits));
  return el("p.coverage", "Covers ", covered, ", ", hits, ` of them ${conclusionText(rule)}`);
}

export function strip(rule) {
  const misses = rule.recall ? Math.round(rule.hits / rule.recall) - rule.hits : 0;
  const parts = [
    ["misses", misses, count(misses, "miss", "misses")],
    ["hits", rule.hits, count(rule.hits, "hit")],
    ["false-alarms", rule.support - rule.hits, count(rule.support - rule.hits, "false alarm")],
  ];
  const words = parts.map((part) => part[2]).join(", ");
  return el(
    "div.strip",
    { role: "img", "aria-label": words, title: words },
    parts.map(([name, size]) => size > 0 && el(`span.${name}`, { style: { flexGrow: size } })),
  );
}

function scores(rule, measure) {
  const figure = (name, value, title) => el("span", { title }, `${name} `, el("strong", value));
  return el(
    "p.scores",
    !isNumeric(rule) && [
      figure(
        "precision",
        percent(rule.precision),
        "The share of those covered that have the label",
      ),
      figure("recall", percent(rule.recall), "The share of those with the label that are covered"),
    ],
    figure(MEASURES[measure], score(rule.quality), "Scored on the rows that were mined"),
  );
}

/** `noun` is "molecule" or "row"; `actions` sit at the top right and `footer` at the bottom. */
export function ruleCard(rule, { noun, measure, overallMean, actions, footer, onCondition }) {
  return el(
    "article.card.rule-card",
    { "data-rule": rule.id, "aria-label": rule.text },
    el("header", el("h3.conclusion", conclusionText(rule)), actions),
    conditionChips(rule, onCondition),
    coverage(rule, noun, overallMean),
    !isNumeric(rule) && strip(rule),
    scores(rule, measure),
    footer,
  );
}
