// The picked row, shown below every tab, with the rules that cover it.

import { button, byId, el, fill, icon } from "../dom.js";
import { conclusionText, conditionText } from "../rule-card.js";
import { announce, ask, bench, drafts, on, page } from "./bench.js";
import { inspect } from "./editor.js";
import { ownRules } from "./pool.js";
import { checkLine, markedDrawing } from "./tiles.js";

const panel = byId("picked");
let wanted = null;

export async function pick(row) {
  wanted = row;
  const conditions = bench.rule?.conditions ?? [];
  const found =
    row === null ? null : await ask("row", { row, conditions, rules: drafts(ownRules()) });
  if (wanted !== row) return;
  bench.picked = found;
  panel.hidden = !found;
  if (found) show(found);
  announce("pick");
}

function close() {
  if (panel.contains(document.activeElement)) {
    document.querySelector("[role=tabpanel]:not([hidden]) .tile[aria-pressed=true]")?.focus();
  }
  pick(null);
}

function coveringRule(rule) {
  const open = () => {
    inspect(rule);
    announce("open", "inspect");
  };
  const text = `${rule.conditions.map(conditionText).join(" and ")} → ${conclusionText(rule)}`;
  return el("li", el("button.link", { type: "button", onclick: open }, text));
}

const valueList = ({ values }) =>
  Object.entries(values)
    .map(([name, value]) => `${name}: ${value || "missing"}`)
    .join(" · ");

function show(row) {
  const src = markedDrawing(row);
  const verdict = row.checks.every((check) => check.met) ? "covers it" : "does not cover it";
  fill(
    panel,
    page.structures && el("img", { src, alt: `Structure of ${row.name}` }),
    el(
      "div",
      el("h2", row.name),
      el("p.small", el("strong", row.labels.join(", ") || "no label"), ` · row ${row.row}`),
      Object.entries(row.words).map(([title, text]) => el("q.small", { title }, text)),
      !page.structures && el("p.hint", valueList(row)),
      row.smiles && el("code.muted", row.smiles),
    ),
    row.checks.length > 0 && el("div", el("h3", `This rule ${verdict}`), row.checks.map(checkLine)),
    el(
      "div.wide",
      el("h3", "Rules that cover it"),
      row.covering.length
        ? el("ul.plain.small", row.covering.map(coveringRule))
        : el("p.hint", "None from your sessions, saved rules or this workbench."),
    ),
    button("quiet.small", close, { "aria-label": "Close" }, icon("close")),
  );
}

on("choose", (row) => pick(row === wanted ? null : row));
on("settled", () => wanted !== null && pick(wanted));
addEventListener("keydown", (event) => event.key === "Escape" && close());
