// A person's feedback, in words.

import { el } from "../dom.js";
import { conditionText } from "../rule-card.js";

const VERBS = {
  like: ["Liked", "good"],
  dislike: ["Disliked", "error"],
  favour: ["Favoured", "good"],
  ban: ["Banned", "error"],
  pin: ["Pinned", "warning"],
  seed: ["Started from", "good"],
};

export const reasonInWords = ({ reason, column }, noun) =>
  ({
    descriptor: column ? `not ${column}` : "not these descriptors",
    molecules: `not these ${noun}s`,
    too_long: "too long",
    known: "already known",
  })[reason];

export function describeHint(hint) {
  const [verb, tone] = VERBS[hint.type];
  const subject =
    hint.rule?.text ??
    (hint.condition ? conditionText(hint.condition) : (hint.column ?? hint.label));
  return { verb, tone, subject };
}

/** A list of hints; `actionFor` may give each a button. */
export function hintList(hints, noun, actionFor) {
  const items = hints.map((hint) => {
    const { verb, tone, subject } = describeHint(hint);
    const reason = hint.reason && el("span.muted", ` (${reasonInWords(hint, noun)})`);
    return el("li", el(`span.badge.${tone}`, verb), el("span", subject, reason), actionFor?.(hint));
  });
  return el("ul.entries", items);
}
