// One condition, on its column's histogram, with the controls that change it.

import { loadInto } from "../api.js";
import { button, el, fill, icon } from "../dom.js";
import { count, score } from "../format.js";
import { drawHistogram } from "../histogram.js";
import { colour } from "../plot.js";
import { isNumeric } from "../rule-card.js";
import { ask, bench, columns, goalKey, on, page, whenShown } from "./bench.js";
import { boundControls, valueControls } from "./controls.js";
import { svgButton } from "./downloads.js";
import { f1 } from "./summary.js";

const PLOT_MARGIN = 10; // the handles' track has the same, in workbench/editor.css
const redraws = new Set();
const redrawAll = whenShown("inspect", () => {
  for (const redraw of redraws) redraw();
});
on("pick", redrawAll);

function layoutFor(histogram, name) {
  const { edges, categories } = histogram;
  const value = bench.picked?.values[name];
  const x = edges ? Number.parseFloat(value) : categories.indexOf(value);
  const marker = { x, y: 0, yref: "paper", ax: 0, ay: -46, arrowcolor: colour("ink"), text: "" };
  return {
    margin: { l: PLOT_MARGIN, r: PLOT_MARGIN, t: 24, b: 38, autoexpand: !edges },
    legend: { y: 1.04 },
    yaxis: { visible: false },
    xaxis: edges ? { range: [edges[0], edges.at(-1)], automargin: false } : {},
    annotations: Number.isFinite(x) && (edges || x >= 0) ? [marker] : [],
  };
}

/** `change(condition, how)` gets the new condition, or null when it is dropped. */
export function conditionCard(name, change) {
  const column = columns.get(name);
  const controls = (column.kind === "numeric" ? boundControls : valueControls)(name, change);
  const chart = el("div.plot");
  const mark = el("span.swatch", {
    title: "Its atoms have this colour",
    hidden: !column.marked || null,
  });
  const effect = el("p.small.effect");
  const drop = () => change(null, "drop");
  const element = el(
    "article.card.condition-card",
    { "aria-label": name },
    el(
      "header",
      el("h3", mark, name),
      svgButton(chart, name),
      button("quiet.small", drop, { "aria-label": `Drop ${name}` }, icon("close")),
    ),
    column.definition && el("p.hint", column.definition),
    el("div.draggable", chart, controls.handles),
    controls.fields,
    effect,
  );
  let condition, histogram, countedFor, drawn;

  function redraw() {
    const wanted = JSON.stringify([condition, countedFor, bench.picked?.row]);
    if (!histogram || drawn === wanted) return;
    drawn = wanted;
    drawHistogram(chart, histogram, condition, layoutFor(histogram, name));
  }

  function show(changed, place) {
    condition = changed;
    mark.style.background = page.markColours[place % page.markColours.length];
    controls.show(condition, histogram);
    if (countedFor === goalKey(bench.goal)) return redrawAll();
    [countedFor, histogram] = [goalKey(bench.goal), null];
    return loadInto(chart, ask("histogram", { column: name }), (answer) => {
      histogram = answer;
      controls.show(condition, histogram);
      redrawAll();
    });
  }

  function showEffect({ hits, false_alarms: alarms, quality_without: without }, rule) {
    const kept = isNumeric(rule)
      ? `${count(hits + alarms, page.noun)}. Without it, the mean shift is ${score(without)}.`
      : `${count(alarms, "false alarm")} and ${count(hits, "hit")}. Without it, F1 is ${f1(without)}.`;
    fill(effect, hits + alarms ? `Keeps out ${kept}` : "Adds nothing to the other conditions.");
  }

  redraws.add(redraw);
  const remove = () => {
    redraws.delete(redraw);
    element.remove();
  };
  return { element, show, showEffect, remove };
}
