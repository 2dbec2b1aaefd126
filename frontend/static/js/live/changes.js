// How two lists of rules differ.

import { el } from "../dom.js";
import { count, listed, score } from "../format.js";

export const without = (rules, others) => {
  const ids = new Set(others.map((rule) => rule.id));
  return rules.filter((rule) => !ids.has(rule.id));
};

export const bestQuality = (rules) => Math.max(...rules.map((rule) => rule.quality));

const columnsOf = (rules) => new Set(rules.flatMap((rule) => rule.conditions.map((c) => c.column)));

export function changeInWords(before, now) {
  const added = without(now.rules, before.rules).length;
  const news = added ? `${count(added, "new rule")} among the best` : "the best rules are the same";
  if (!before.rules.length || !now.rules.length) return `Since the last round: ${news}.`;
  const [from, to] = [before, now].map((frame) => bestQuality(frame.rules));
  const move = `${to > from ? "rose" : "fell"} from ${score(from)} to`;
  const trend = score(from) === score(to) ? "stays at" : move;
  return `Since the last round: ${news}; the top score ${trend} ${score(to)}.`;
}

export function changeInFull(before, now) {
  const known = columnsOf(before.rules);
  const fresh = [...columnsOf(now.rules)].filter((column) => !known.has(column));
  const entries = (rules, word, tone) =>
    rules.map((rule) =>
      el("li", el(`span.badge${tone}`, word), rule.text, el("span.muted", score(rule.quality))),
    );
  const moves = [
    ...entries(without(now.rules, before.rules), "came in", ".good"),
    ...entries(without(before.rules, now.rules), "dropped out", ""),
  ];
  return [
    el("p", changeInWords(before, now)),
    fresh.length > 0 && el("p", `Newly in use: ${listed(fresh)}.`),
    moves.length > 0 && el("details", el("summary", "Rule by rule"), el("ul.entries", moves)),
  ];
}
