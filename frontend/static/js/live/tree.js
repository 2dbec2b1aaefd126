// The most visited branches of the search tree, as an outline with a bar behind each line.

import { el } from "../dom.js";
import { score, whole } from "../format.js";

const MOST_LINES = 24;
const NOTICEABLE_TASTE = 0.1;

function line(node, allVisits) {
  // A bare label is not yet a rule, so there is nothing in it to favour or hold back.
  const isRule = node.quality !== null;
  const taste =
    isRule &&
    Math.abs(node.taste) >= NOTICEABLE_TASTE &&
    (node.taste > 0 ? "favoured" : "held back");
  const title = isRule && `Scores ${score(node.quality)} as it stands`;
  const bar = el("span.bar", {
    "data-taste": taste,
    style: { width: `${(100 * node.visits) / allVisits}%` },
  });
  return el(
    "div.branch",
    { title },
    el("span.name", node.text, taste && el("span.visually-hidden", ` (${taste})`)),
    el("span.track", bar),
    el("span.visits", whole(node.visits)),
  );
}

/** `nodes` start with the root, and each names its parent. */
export function treeOutline(nodes) {
  const busiest = nodes.toSorted((a, b) => b.visits - a.visits).slice(0, MOST_LINES);
  const children = Map.groupBy(busiest, (node) => node.parent);
  const allVisits = Math.max(1, busiest[0].visits);
  const outline = (siblings) =>
    siblings &&
    el(
      "ul",
      siblings.map((node) => el("li", line(node, allVisits), outline(children.get(node.id)))),
    );
  return outline([nodes[0]]);
}
