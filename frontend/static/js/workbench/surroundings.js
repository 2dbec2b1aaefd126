// The scatter plot, the stand-in descriptors and the enriched labels of the inspected rule.

import { loadInto } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { percent, whole } from "../format.js";
import { colour, loadPlotly, plot } from "../plot.js";
import { announce, ask, bench, columns, on, page, whenShown } from "./bench.js";
import { columnOptions } from "./columns.js";
import { svgButton } from "./downloads.js";
import { changeButton } from "./suggestions.js";

// Shape repeats what colour says.
const MARKERS = {
  others: { color: colour("rest"), size: 5, opacity: 0.7 },
  misses: { color: colour("hit"), size: 7, symbol: "circle-open" },
  "false alarms": { color: colour("false-alarm"), size: 8, symbol: "x" },
  hits: { color: colour("hit"), size: 7 },
};
const JITTER = 0.6;
const PAUSE_MS = 120;
const chart = byId("scatter");
const axes = [byId("scatter-x"), byId("scatter-y")];
const numeric = page.columns.filter((column) => column.kind === "numeric" && column.offered);
let shown; // {names, clouds}
let ruleColumns;
let timer;

/** Whole numbers are spread a little, the same way each time, so that rows do not hide each other. */
function spread(name, value, row, axis) {
  const share = (row * [0.618034, 0.754878][axis]) % 1;
  return columns.get(name).discrete ? value + JITTER * (share - 0.5) : value;
}

/** What an axis first shows: the bulk of the column, and every row that has the label. */
function extent({ names, clouds }, axis) {
  const { low, high, discrete } = columns.get(names[axis]);
  const wanted = clouds.filter(({ name }) => name === "hits" || name === "misses");
  const values = [low, high, ...wanted.flatMap((cloud) => cloud["xy"[axis]])];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const margin = (most - least) * 0.03 + (discrete ? 0.5 : 0);
  return [least - margin, most + margin];
}

function box(names) {
  const conditions = names.map((name) => bench.rule.conditions.find((c) => c.column === name));
  if (!conditions.some(Boolean)) return [];
  const [[x0, x1], [y0, y1]] = names.map((name, axis) => {
    const { discrete } = columns.get(name);
    // An open side reaches past every point.
    const values = [...extent(shown, axis), ...shown.clouds.flatMap((cloud) => cloud["xy"[axis]])];
    const { min, max } = conditions[axis] ?? {};
    const [from, to] = [min ?? Math.min(...values), max ?? Math.max(...values)];
    return discrete ? [Math.ceil(from) - 0.5, Math.floor(to) + 0.5] : [from, to];
  });
  const line = { color: colour("accent"), width: 1.5 };
  return [{ type: "rect", x0, x1, y0, y1, line, fillcolor: colour("accent-wash"), layer: "below" }];
}

const draw = whenShown("inspect", () => {
  if (!shown) return;
  const { names, clouds } = shown;
  const placed = (values, rows) => ({
    x: values[0].map((value, at) => spread(names[0], value, rows[at], 0)),
    y: values[1].map((value, at) => spread(names[1], value, rows[at], 1)),
  });
  const traces = clouds.map(({ name, rows, x, y, ...cloud }) => ({
    ...placed([x, y], rows),
    name,
    mode: "markers",
    marker: MARKERS[name],
    customdata: rows,
    text: cloud.names,
    hoverinfo: "text",
  }));
  if (bench.picked) {
    const values = names.map((name) => [Number.parseFloat(bench.picked.values[name])]);
    const marker = { color: colour("ink"), size: 17, symbol: "circle-open", line: { width: 2.5 } };
    const ring = { name: "picked", mode: "markers", marker, hoverinfo: "skip", showlegend: false };
    traces.push({ ...placed(values, [bench.picked.row]), ...ring });
  }
  const [xaxis, yaxis] = names.map((text, axis) => ({
    title: { text },
    range: extent(shown, axis),
    fixedrange: false,
    dtick:
      columns.get(text).discrete && columns.get(text).high - columns.get(text).low < 6
        ? 1
        : undefined,
  }));
  const uirevision = JSON.stringify(names); // a zoom lasts until the axes change
  const legend = { traceorder: "reversed" };
  plot(
    chart,
    traces,
    { xaxis, yaxis, legend, uirevision, shapes: box(names), showlegend: true },
    {
      label: `Scatter plot of ${names[1]} against ${names[0]}`,
      onClick: (point) => announce("choose", point.customdata),
    },
  );
});

function loadScatter() {
  const names = axes.map((axis) => axis.value);
  const [x, y] = names;
  return loadInto(chart, ask("scatter", { conditions: bench.rule.conditions, x, y }), (clouds) => {
    shown = { names, clouds };
    const total = (size) => clouds.reduce((sum, cloud) => sum + size(cloud), 0);
    const [drawn, all] = [total((cloud) => cloud.rows.length), total((cloud) => cloud.count)];
    fill(
      byId("scatter-note"),
      `Click a point to see the ${page.noun}; drag to zoom, double-click to see far outliers too.`,
      names.some((name) => columns.get(name).discrete) && " Whole numbers are spread out a little.",
      drawn < all && ` ${whole(drawn)} of ${whole(all)} are drawn: large groups are sampled.`,
    );
    draw();
  });
}

function followRule() {
  const used = bench.rule.conditions.map((condition) => columns.get(condition.column));
  const key = JSON.stringify(used.map((column) => column.name));
  if (key === ruleColumns) return;
  ruleColumns = key;
  const [x, y = x] = new Set([...used.filter((column) => numeric.includes(column)), ...numeric]);
  [axes[0].value, axes[1].value] = [x.name, y.name];
}

function showEnriched(labels) {
  const line = ({ label, covered, share, share_overall: overall }) =>
    el(
      "li.spread",
      el("strong", label),
      `${whole(covered)} (${percent(share)}; ${percent(overall)} overall)`,
    );
  const none = el("p.hint", "None, beyond what chance would give.");
  fill(byId("enriched"), labels.length ? el("ul.plain.small", labels.map(line)) : none);
}

function showStandIns(changes) {
  const offer = (change) =>
    changeButton(change, `${percent(change.likeness)} the same cover`, "swap");
  const none = el("p.hint", "No other column can stand in for a condition.");
  fill(byId("stand-ins"), changes.length ? changes.map(offer) : none);
}

const refresh = whenShown("inspect", () => {
  const { conditions } = bench.rule;
  if (numeric.length) {
    followRule();
    loadScatter();
  }
  loadInto(byId("enriched"), ask("enriched", { conditions }), showEnriched);
  loadInto(byId("stand-ins"), ask("stand-ins", { conditions }), showStandIns);
});

byId("scatter-card").hidden = numeric.length === 0;
fill(byId("scatter-export"), svgButton(chart, "scatter"));
for (const axis of axes) {
  fill(
    axis,
    columnOptions(null, (column) => column.kind === "numeric"),
  );
  axis.addEventListener("change", loadScatter);
}
on("pick", draw);
on("rule", async () => {
  if (chart.data) (await loadPlotly()).relayout(chart, { shapes: box(shown.names) });
});
// The box follows a drag; the points and the panels wait for its end, and for a run of keys.
on("conditions", () => clearTimeout(timer));
on("settled", () => {
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
});
