// An entry of a session's log, in words.

import { describeHint, reasonInWords } from "../live/hints.js";

const HINTS = new Set(["like", "dislike", "favour", "ban", "pin", "seed"]);
export const VERBS = {
  start: "Started",
  pause: "Paused",
  resume: "Resumed",
  finish: "Finished",
  round: "Round ended",
  end: "Search ended",
  fail: "Failed",
  branch: "Branched",
  carry: "Carried over",
  import: "Imported",
  unseal: "Opened the test set",
  edit: "Edited",
  combine: "Combined",
  save: "Saved",
  annotate: "Annotated",
  delete: "Deleted",
  export: "Exported",
  apply: "Applied",
};

/** {verb, tone, subject}; `log` is the whole log, for an undo to name what it withdrew. */
export function describeEntry(entry, log, noun) {
  if (HINTS.has(entry.type)) {
    const hint = describeHint(entry);
    const reason = entry.reason ? ` (${reasonInWords(entry, noun)})` : "";
    return { ...hint, subject: hint.subject + reason };
  }
  if (entry.undoes) {
    const { type } = log[entry.undoes - 1];
    const { subject } = describeHint(log[entry.undoes - 1]);
    return { verb: "Took back", tone: "warning", subject: `${type}: ${subject}` };
  }
  const rules = entry.rules?.map((rule) => rule.text ?? rule).join(" or ");
  const from = entry.owner && `a session of ${entry.owner}`;
  return {
    verb: VERBS[entry.type] ?? entry.type,
    tone: entry.type === "fail" ? "error" : "plain",
    subject: [entry.error, from, entry.name, entry.format, rules].filter(Boolean).join(" · "),
  };
}
