// The labels that were found, and the merging of near spellings.

import { button, el } from "../dom.js";
import { count, whole } from "../format.js";

const SHOWN_AT_FIRST = 30;
const MOST_OFFERS = 20;
const NAMED_RATINGS = 6;

function chips(labels) {
  const chip = ([name, positives]) => el("li.chip", name, el("small", whole(positives)));
  const list = el("ul.row.tight.label-chips", labels.slice(0, SHOWN_AT_FIRST).map(chip));
  const rest = labels.slice(SHOWN_AT_FIRST);
  const more = el(
    "li",
    button(
      "quiet.small",
      () => more.replaceWith(...rest.map(chip)),
      `and ${count(rest.length, "other")}`,
    ),
  );
  if (rest.length) list.append(more);
  return list;
}

/** For a table without labels. `onLabels` gets the names of the columns that are to be labels. */
export function noLabelsView({ columns, has_structures: hasStructures }, onLabels) {
  const numbers = columns
    .filter((each) => each.kind === "numeric" && each.role === "descriptor" && !each.definition)
    .map((each) => each.name);
  const others = numbers.length - NAMED_RATINGS;
  return [
    el(
      "p.notice.warning",
      "No labels were found. Under Columns, give the role “label” to those that hold them. Without labels, rules can still explain a number or a category.",
    ),
    hasStructures &&
      numbers.length > 0 &&
      el(
        "div.notice.stack.tight",
        el(
          "p",
          "Do these columns hold ratings? ",
          el("strong", numbers.slice(0, NAMED_RATINGS).join(", ")),
          others > 0 && ` and ${count(others, "other")}`,
          ". As descriptors, one may explain another. As labels, they mark the highest ratings, and the structures explain them.",
        ),
        el(
          "p",
          button("small", () => onLabels(numbers), "Make them labels"),
        ),
      ),
  ];
}

/** `merges` maps a label to the one that it counts as; `onMerges` gets the changed map. */
export function labelsView({ labels, near_spellings: near }, merges, onMerges) {
  const positives = new Map(labels);
  const counted = (name) => [el("strong", name), ` (${whole(positives.get(name))})`];
  const offer = ([rare, common]) =>
    el(
      "div.notice.warning.spread",
      el("span", "Is ", counted(rare), " the same as ", counted(common), "?"),
      button("small", () => onMerges({ ...merges, [rare]: common }), `Merge into ${common}`),
    );
  const without = (name) =>
    Object.fromEntries(Object.entries(merges).filter(([from]) => from !== name));
  const done = ([rare, common]) =>
    el(
      "div.notice.good.spread",
      el("span", el("strong", rare), " counts as ", el("strong", common)),
      button("quiet.small", () => onMerges(without(rare)), `Keep ${rare} apart`),
    );
  return [
    chips(labels.toSorted((a, b) => b[1] - a[1])),
    Object.entries(merges).map(done),
    near.slice(0, MOST_OFFERS).map(offer),
  ];
}
