// The import report: where every row of the file went, and which cells were not taken as written.

import { el } from "../dom.js";
import { count, whole } from "../format.js";

const BADGES = { dropped: ".error", merged: ".warning", changed: ".good", note: "" };
const SHORT_ENOUGH = 60;

// The findings also serve the command line, whose option names mean nothing here.
export const withoutFlags = (text) => text.replaceAll(/ \(--[a-z][^)]*\)/g, "");

function rowNumbers({ count: rows, rows: numbers }) {
  if (!rows) return null;
  if (numbers.length <= SHORT_ENOUGH)
    return el("p.hint", `${rows > 1 ? "Rows" : "Row"} ${numbers}`);
  const fold = el("details.hint", el("summary", `Which ${count(rows, "row")}?`));
  const list = () => fold.append(el("p.row-numbers", { tabindex: 0 }, numbers));
  fold.addEventListener("toggle", list, { once: true });
  return fold;
}

function account(report, kept) {
  const total = (effect) =>
    report.reduce((sum, each) => sum + (each.effect === effect ? each.count : 0), 0);
  const parts = Object.entries({ kept, merged: total("merged"), dropped: total("dropped") }).filter(
    ([, rows]) => rows,
  );
  const read = parts.reduce((sum, [, rows]) => sum + rows, 0);
  return el(
    "div.stack.tight",
    el(
      "div.account",
      parts.map(([name, rows]) => el(`span.${name}`, { style: { flexGrow: rows } })),
    ),
    el(
      "p.row.small.account-key",
      el("strong", `${count(read, "row")} read`),
      parts.map(([name, rows]) => el("span", el(`i.${name}`), `${whole(rows)} ${name}`)),
    ),
  );
}

export function reportView(report, kept) {
  const order = Object.keys(BADGES);
  const sorted = report.toSorted((a, b) => order.indexOf(a.effect) - order.indexOf(b.effect));
  const entry = (finding) =>
    el(
      "li",
      el(`span.badge${BADGES[finding.effect]}`, finding.effect),
      el("div", withoutFlags(finding.text), rowNumbers(finding)),
      el("span.muted", finding.count ? count(finding.count, "row") : ""),
    );
  return [account(report, kept), el("ul.entries.findings", sorted.map(entry))];
}
