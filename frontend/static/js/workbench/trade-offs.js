// Single rules, the combination and the Pareto front on one precision–recall plot.

import { byId, el, fill } from "../dom.js";
import { count, percent } from "../format.js";
import { colour, plot } from "../plot.js";
import { conditionText } from "../rule-card.js";
import { on, whenShown } from "./bench.js";
import { svgButton } from "./downloads.js";
import { isTicked, known, setTicked, toggle } from "./pool.js";
import { f1 } from "./summary.js";

const chart = byId("trade-offs");
const choice = byId("front-points");
let front = null;
let union = null;

const scores = (point) => `precision ${percent(point.precision)}, recall ${percent(point.recall)}`;
const ruleText = (rule) => `${rule.conditions.map(conditionText).join("\nand ")}\n${scores(rule)}`;
const pointText = (point) =>
  `${count(point.rules.length, "rule")}: ${scores(point)}, F1 ${f1(point.f1)}`;
const choose = (point) => setTicked(point.rules, "front");

const draw = whenShown("combine", () => {
  const line = { color: colour("false-alarm"), width: 1.5 };
  const series = [
    [
      "single rules",
      known().filter((rule) => !isTicked(rule)),
      ruleText,
      toggle,
      { color: colour("rest"), size: 8 },
    ],
    ["ticked", known().filter(isTicked), ruleText, toggle, { color: colour("hit"), size: 9 }],
    [
      "best trade-offs",
      front?.points ?? [],
      pointText,
      choose,
      { color: line.color, size: 9, symbol: "diamond" },
    ],
  ];
  const placed = (points) => ({
    x: points.map((point) => point.recall),
    y: points.map((point) => point.precision),
    mode: "markers",
    cliponaxis: false,
  });
  const traces = series.map(([name, points, text, , marker]) => ({
    ...placed(points),
    name,
    marker,
    text: points.map(text),
    hoverinfo: "text",
  }));
  Object.assign(traces[2], { mode: "lines+markers", line });
  const ring = { color: colour("ink"), size: 18, symbol: "circle-open", line: { width: 2.5 } };
  traces.push({
    ...placed(union ? [union] : []),
    name: "combination",
    marker: ring,
    hoverinfo: "skip",
  });
  const axis = (text) => ({ title: { text }, range: [0, 1.04], tickformat: ".0%" });
  const onClick = ({ curveNumber, pointNumber }) => {
    const [, points, , act] = series[curveNumber];
    act(points[pointNumber]);
  };
  const layout = { xaxis: axis("recall"), yaxis: axis("precision"), showlegend: true };
  plot(chart, traces, layout, { label: "Precision against recall", onClick });
});

export function showUnion(counts) {
  union = counts;
  const same = (point) => point.hits === union?.hits && point.support === union?.support;
  choice.value = front?.points.findIndex(same) ?? -1;
  draw();
}

export function showFront(found) {
  front = found;
  const unions =
    front && `unions of up to ${front.max_rules} of ${count(front.pool.length, "rule")}`;
  const method = front?.exact
    ? [el("span.badge.good", "exact"), ` All ${unions} were tried.`]
    : [el("span.badge.warning", "approximate"), ` Only the promising ${unions} were tried.`];
  fill(
    byId("front-note"),
    front ? [method, " Click a diamond to tick its rules."] : "Click a rule to tick it.",
  );
  choice.hidden = !front;
  fill(
    choice,
    el("option", { value: -1, disabled: true }, "Choose a trade-off…"),
    front?.points.map((point, value) => el("option", { value }, pointText(point))),
  );
  draw();
}

choice.addEventListener("change", () => choose(front.points[choice.value]));
fill(byId("trade-offs-export"), svgButton(chart, "precision and recall"));
on("pool", draw);
on("goal", () => showFront(null));
