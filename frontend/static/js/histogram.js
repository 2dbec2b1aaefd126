// A column's distribution, with the part that a condition keeps marked on it.

import { colour, plot } from "./plot.js";

const shareOf = (counts) => {
  const total = counts.reduce((sum, each) => sum + each, 0) || 1;
  return counts.map((each) => each / total);
};

function band(x0, x1) {
  const fill = { fillcolor: colour("accent"), opacity: 0.13, line: { width: 0 }, layer: "below" };
  return { type: "rect", yref: "paper", y0: 0, y1: 1, x0, x1, ...fill };
}

function numericAxis({ edges, discrete }, condition) {
  const [first, last] = [edges[0], edges.at(-1)];
  // A whole number's bar is one unit wide, and lies wholly inside the band or outside it.
  const low = discrete ? Math.ceil(condition?.min ?? first) - 0.5 : (condition?.min ?? first);
  const high = discrete ? Math.floor(condition?.max ?? last) + 0.5 : (condition?.max ?? last);
  const inView = (value) => Math.min(Math.max(value, first), last);
  return {
    x: edges.slice(1).map((edge, position) => (edge + edges[position]) / 2),
    shapes: condition ? [band(inView(low), inView(high))] : [],
    xaxis: discrete && edges.length < 12 ? { dtick: 1 } : {},
  };
}

function categoryAxis({ categories }, condition) {
  const kept = (name) => condition?.in?.includes(name) ?? !(condition?.not_in?.includes(name) ?? 1);
  const x = categories.map((_, position) => position);
  return {
    x,
    shapes: x.filter((at) => kept(categories[at])).map((at) => band(at - 0.5, at + 0.5)),
    xaxis: { tickvals: x, ticktext: categories },
  };
}

/**
 * `histogram` is {column, edges and discrete | categories, series: [{name, counts}]}, with the
 * rows of interest first. Each series is drawn as shares of itself, so that a rare label shows.
 * `overrides` are laid over the layout.
 */
export function drawHistogram(element, histogram, condition, overrides = {}) {
  const { x, shapes, xaxis } = (histogram.edges ? numericAxis : categoryAxis)(histogram, condition);
  const traces = histogram.series.map(({ name, counts }, position) => ({
    type: "bar",
    name,
    x,
    y: shareOf(counts),
    customdata: counts,
    marker: { color: colour(position ? "rest" : "hit") },
    hovertemplate: "%{fullData.name}: %{customdata} (%{y:.0%})<extra></extra>",
  }));
  const beyond = histogram.clipped ? ` (${histogram.clipped} beyond, in the end bars)` : "";
  const layout = {
    showlegend: true,
    bargap: 0.12,
    shapes,
    yaxis: { tickformat: ".0%", title: { text: "share of group" } },
    ...overrides,
    xaxis: {
      title: { text: histogram.column + beyond },
      showgrid: false,
      ...xaxis,
      ...overrides.xaxis,
    },
  };
  return plot(element, traces, layout, { label: `Histogram of ${histogram.column}` });
}
