// What validation found, in plain words.

import { el } from "../dom.js";
import { MEASURES, score } from "../format.js";

export const beatsChance = (quality, validation) => quality > validation.noise_floor + 1e-12;

/** Says whether `quality`, a score on the mined rows, is above the noise floor. */
export function chanceBadge(quality, validation) {
  const floor = `${MEASURES[validation.measure]} ${score(validation.noise_floor)}`;
  const title = `On shuffled labels this search reaches ${floor} one time in twenty`;
  return beatsChance(quality, validation)
    ? el("span.badge.good", { title }, "better than chance")
    : el("span.badge.error", { title }, "no better than chance");
}

export function heldOut(validation, noun) {
  const unseen = validation.folds_by === "scaffold" ? "scaffolds" : `${noun}s`;
  return [`On new ${unseen}, expect about `, el("strong", score(validation.cross_validated)), "."];
}

/** "Came up again in the 5 folds: MW 5 times, logP once". */
export function recurrence(rules, validation) {
  const columns = new Set(rules.flatMap((rule) => rule.conditions.map(({ column }) => column)));
  const folds = new Map(Object.entries(validation.column_recurrence));
  const total = validation.folds.length;
  const counts = [...columns].map((column) => `${column} ${folds.get(column) ?? 0} of ${total}`);
  return `Folds whose best rules use the same columns: ${counts.join(", ")}.`;
}
