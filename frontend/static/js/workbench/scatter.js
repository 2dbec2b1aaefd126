// The rows on two columns, with the inspected rule's box. An edit redraws only the rows that it
// can change: the grey backdrop, which has most of the points, stays.

import { loadInto } from "../api.js";
import { byId, fill } from "../dom.js";
import { colour, plot, redraw } from "../plot.js";
import { announce, ask, bench, columns, goalKey, on, page, whenShown } from "./bench.js";
import { columnOptions } from "./columns.js";
import { svgButton } from "./downloads.js";

// Shape repeats what colour says.
const MARKERS = {
  others: { color: colour("rest"), size: 5, opacity: 0.7 },
  misses: { color: colour("hit"), size: 7, symbol: "circle-open" },
  "false alarms": { color: colour("false-alarm"), size: 8, symbol: "x" },
  hits: { color: colour("hit"), size: 7 },
};
const JITTER = 0.6;
const chart = byId("scatter");
const axes = [byId("scatter-x"), byId("scatter-y")];
const numeric = page.columns.filter((column) => column.kind === "numeric" && column.offered);
let conditions = [];
let ruleColumns;
let shown; // {key, names, clouds}, with the backdrop first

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
  const sides = names.map((name) => conditions.find((c) => c.column === name));
  if (!sides.some(Boolean)) return [];
  const [[x0, x1], [y0, y1]] = names.map((name, axis) => {
    const { discrete } = columns.get(name);
    // An open side reaches past every point.
    const values = [...extent(shown, axis), ...shown.clouds.flatMap((cloud) => cloud["xy"[axis]])];
    const { min, max } = sides[axis] ?? {};
    const [from, to] = [min ?? Math.min(...values), max ?? Math.max(...values)];
    return discrete ? [Math.ceil(from) - 0.5, Math.floor(to) + 0.5] : [from, to];
  });
  const line = { color: colour("accent"), width: 1.5 };
  return [{ type: "rect", x0, x1, y0, y1, line, fillcolor: colour("accent-wash"), layer: "below" }];
}

function points({ rows, x, y }) {
  // A trace without any point would leave the plot, and `redraw` could not bring it back.
  const placed = (values, axis) =>
    rows.length ? rows.map((row, at) => spread(shown.names[axis], values[at], row, axis)) : [null];
  return { x: placed(x, 0), y: placed(y, 1), mode: "markers" };
}

function traces() {
  const [x, y] = shown.names.map((name) => [Number.parseFloat(bench.picked?.values[name])]);
  const ring = {
    ...points({ rows: bench.picked ? [bench.picked.row] : [], x, y }),
    marker: { color: colour("ink"), size: 17, symbol: "circle-open", line: { width: 2.5 } },
    hoverinfo: "skip",
    showlegend: false,
  };
  const trace = (cloud) => ({
    ...points(cloud),
    name: cloud.name,
    marker: MARKERS[cloud.name],
    customdata: cloud.rows,
    text: cloud.names,
    hoverinfo: "text",
  });
  return [...shown.clouds.map(trace), ring];
}

function drawAll() {
  const { names } = shown;
  const [xaxis, yaxis] = names.map((text, axis) => {
    const { discrete, low, high } = columns.get(text);
    const ticks = discrete && high - low < 6 ? { dtick: 1 } : {};
    return { title: { text }, range: extent(shown, axis), fixedrange: false, ...ticks };
  });
  const legend = { traceorder: "reversed" };
  return plot(
    chart,
    traces(),
    { xaxis, yaxis, legend, shapes: box(names), showlegend: true },
    {
      label: `Scatter plot of ${names[1]} against ${names[0]}`,
      onClick: (point) => announce("choose", point.customdata),
    },
  );
}

const drawOutcomes = () => redraw(chart, 1, traces().slice(1), { shapes: box(shown.names) });

function showNote({ names, clouds }) {
  fill(
    byId("scatter-note"),
    `Click a point to see the ${page.noun}; drag to zoom, double-click to see far outliers too.`,
    names.some((name) => columns.get(name).discrete) && " Whole numbers are spread out a little.",
    clouds.some((cloud) => cloud.rows.length < cloud.count) && " Large groups are sampled.",
  );
}

function load() {
  const names = axes.map((axis) => axis.value);
  const [x, y] = names;
  const key = JSON.stringify([names, goalKey(bench.goal)]);
  const backdrop = key !== shown?.key || !chart.querySelector(".plot-container");
  return loadInto(chart, ask("scatter", { conditions, x, y, backdrop }), (clouds) => {
    shown = { key, names, clouds: backdrop ? clouds : [shown.clouds[0], ...clouds] };
    showNote(shown);
    return backdrop ? drawAll() : drawOutcomes();
  });
}

function followRule() {
  const used = conditions.map((condition) => columns.get(condition.column));
  const key = JSON.stringify(used.map((column) => column.name));
  if (key === ruleColumns) return;
  ruleColumns = key;
  const [x, y = x] = new Set([...used.filter((column) => numeric.includes(column)), ...numeric]);
  [axes[0].value, axes[1].value] = [x.name, y.name];
}

// One request at a time: of the edits made meanwhile, only the last is asked about.
let [busy, stale] = [false, false];
const refresh = whenShown("inspect", async () => {
  stale = true;
  if (busy) return;
  for (busy = true; stale; ) {
    stale = false;
    await load();
  }
  busy = false;
});

byId("scatter-card").hidden = numeric.length === 0;
if (numeric.length) {
  fill(byId("scatter-export"), svgButton(chart, "scatter"));
  for (const axis of axes) {
    fill(
      axis,
      columnOptions(null, (column) => column.kind === "numeric"),
    );
    axis.addEventListener("change", refresh);
  }
  on("pick", refresh);
  on("conditions", (changed) => {
    conditions = changed;
    followRule();
    refresh();
  });
}
