// What a rule or a combination covers, in words first and then in scores.

import { el } from "../dom.js";
import { count, percent, score, whole } from "../format.js";
import { conditionChips, coverage, isNumeric, strip } from "../rule-card.js";
import { page } from "./bench.js";

export const f1 = (value) => value.toFixed(2);

const stat = (value, name) => el("p.stat", el("strong", value), name);

export function summary(rule, counts) {
  const figures = isNumeric(rule)
    ? [stat(rule.support ? score(rule.mean) : "–", "mean"), stat(score(rule.quality), "mean shift")]
    : [
        stat(percent(counts.precision), "precision"),
        stat(percent(counts.recall), `recall, of ${whole(counts.positives)}`),
        stat(f1(counts.f1), "F1"),
      ];
  return [
    rule.support ? coverage(rule, page.noun) : el("p.coverage", `Covers no ${page.noun}`),
    !isNumeric(rule) && strip(rule),
    el("div.figures", figures),
    el("p.hint", `Scored on the ${page.noun}s it was made from: expect less on new ones.`),
  ];
}

export const anyOf = (rules) =>
  rules.map((rule, place) =>
    el("div.row", place > 0 && el("span.hint", "or"), conditionChips(rule)),
  );

/** "22 hits, 9 false alarms". */
export const tally = (hits, falseAlarms) =>
  `${count(hits, "hit")}, ${count(falseAlarms, "false alarm")}`;

export const briefly = (rule) =>
  isNumeric(rule)
    ? `${count(rule.support, page.noun)}, mean shift ${score(rule.quality)}`
    : `${tally(rule.hits, rule.support - rule.hits)} · F1 ${f1(rule.quality)}`;
