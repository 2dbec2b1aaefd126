// What validation found, in plain words.

import { el } from "../dom.js";
import { MEASURES, score } from "../format.js";

const beatsChance = (quality, validation) => quality > validation.noise_floor + 1e-12;

/** Says whether `quality`, a score on the mined rows, is above the noise floor. */
export function chanceBadge(quality, validation) {
  const floor = `${MEASURES[validation.measure]} ${score(validation.noise_floor)}`;
  const title = `On shuffled labels this search reaches ${floor} one time in twenty`;
  return beatsChance(quality, validation)
    ? el("span.badge.good", { title }, "better than chance")
    : el("span.badge.error", { title }, "no better than chance");
}

function recurrence(rules, validation) {
  const columns = new Set(rules.flatMap((rule) => rule.conditions.map(({ column }) => column)));
  const folds = new Map(Object.entries(validation.column_recurrence));
  return [...columns].map((column) => `${column} in ${folds.get(column) ?? 0}`).join(", ");
}

/** What to expect on new rows. `remarks` follow it, and the method is folded away. */
export function verdict(validation, { subject, quality, rules, noun, remarks = [] }) {
  const by = validation.folds_by;
  const unseen = ["molecule", "scaffold"].includes(by)
    ? `${by === "molecule" ? noun : by}s`
    : `values of “${by}”`;
  const measure = MEASURES[validation.measure];
  const folds = validation.folds.length;
  const expected = el("strong", `${measure} ${score(validation.cross_validated)}`);
  const cautions = [...remarks, ...validation.notes].filter(Boolean).join(" ");
  return [
    el(
      "p.small",
      chanceBadge(quality, validation),
      ` On new ${unseen}, expect about `,
      expected,
      ` from ${subject}.`,
    ),
    cautions !== "" && el("p.hint", cautions),
    el(
      "details.hint.method",
      el("summary", "How this was checked"),
      el(
        "p",
        `The search reached ${score(quality)} on the mined ${noun}s. With shuffled labels it reaches `,
        `${score(validation.noise_floor)} one time in twenty. It was also run ${folds} times without `,
        `a part of the ${unseen}, and scored on that part. Of those ${folds} runs, the best rules used `,
        `${recurrence(rules, validation)}.`,
      ),
    ),
  ];
}
