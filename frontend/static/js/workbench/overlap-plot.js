// An UpSet plot: a bar for each set of rules, counting the rows that those rules alone cover.

import { byId, empty, fill } from "../dom.js";
import { colour, plot } from "../plot.js";
import { letter } from "../rule-card.js";
import { page } from "./bench.js";
import { svgButton } from "./downloads.js";

const MAX_BARS = 15;
const chart = byId("overlap");

export function drawOverlap(rules, everyRegion) {
  const regions = everyRegion.slice(0, MAX_BARS);
  fill(
    byId("overlap-note"),
    regions.length > 0 && `Each bar counts the ${page.noun}s that just the dotted rules cover.`,
    regions.length < everyRegion.length &&
      ` These are the largest ${MAX_BARS} of ${everyRegion.length}.`,
  );
  if (!regions.length) return fill(chart, empty("Nothing covered yet"));

  const x = regions.map((_, at) => at);
  const places = Array.from({ length: rules }, (_, place) => place);
  const bars = (name, key, color) => ({
    type: "bar",
    name,
    x,
    y: regions.map((region) => region[key]),
    text: regions.map((region) => region[key] || ""),
    textangle: 0,
    marker: { color },
    hovertemplate: "%{y} %{fullData.name}<extra></extra>",
  });
  const dots = (xs, ys, color, mode) => ({
    x: xs,
    y: ys,
    mode,
    yaxis: "y2",
    marker: { color, size: Math.min(11, 90 / rules) },
    line: { color },
    hoverinfo: "skip",
    showlegend: false,
  });
  const traces = [
    bars("hits", "hits", colour("hit")),
    bars("false alarms", "false_alarms", colour("false-alarm")),
    ...x.map((at) =>
      dots(
        places.map(() => at),
        places,
        colour("line"),
        "markers",
      ),
    ),
    ...regions.map(({ members }, at) =>
      dots(
        members.map(() => at),
        members,
        colour("ink"),
        "lines+markers",
      ),
    ),
  ];
  const matrix = Math.min(0.55, 0.08 * rules);
  const layout = {
    barmode: "stack",
    uniformtext: { mode: "hide", minsize: 9 },
    showlegend: true,
    legend: { traceorder: "normal" },
    xaxis: { visible: false, range: [-0.6, Math.max(x.length, 4) - 0.4] },
    yaxis: { domain: [matrix + 0.03, 1], title: { text: `${page.noun}s` } },
    yaxis2: {
      domain: [0, matrix],
      range: [rules - 0.5, -0.5],
      tickvals: places,
      ticktext: places.map(letter),
      showgrid: false,
    },
  };
  return plot(chart, traces, layout, { label: "UpSet plot of the rules' overlap" });
}

fill(byId("overlap-export"), svgButton(chart, "overlap"));
