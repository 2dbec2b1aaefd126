// How often the commonest labels occur together.

import { api, loadInto } from "../api.js";
import { byId } from "../dom.js";
import { percent, whole } from "../format.js";
import { colour, plot } from "../plot.js";

export function showCooccurrence(address, onPair) {
  const element = byId("cooccurrence");
  loadInto(element, api.get(`${address}/cooccurrence`), ({ labels, counts }) => {
    const share = (row, column) => counts[row][column] / (counts[row][row] || 1);
    const grid = (cell) => counts.map((line, row) => line.map((_, column) => cell(row, column)));
    const describe = (row, column) =>
      `${whole(counts[row][column])} of ${whole(counts[row][row])} ${labels[row]} (${percent(share(row, column))})\nare also ${labels[column]}`;
    const heatmap = {
      type: "heatmap",
      z: grid((row, column) => (row === column ? null : share(row, column))),
      text: grid(describe),
      hovertemplate: "%{text}<extra></extra>",
      hoverongaps: false,
      zmin: 0,
      xgap: 2,
      ygap: 2,
      colorscale: [
        [0, colour("paper")],
        [0.35, colour("miss")],
        [1, colour("hit-ink")],
      ],
      colorbar: { tickformat: ".0%", thickness: 10, outlinewidth: 0, len: 0.5 },
    };
    const short = labels.map((name) => (name.length > 22 ? `${name.slice(0, 21)}…` : name));
    const axis = {
      tickvals: [...labels.keys()],
      ticktext: short,
      showgrid: false,
      showline: false,
      ticks: "",
    };
    element.style.height = `${Math.max(16, 7 + 1.1 * labels.length)}rem`;
    return plot(
      element,
      [heatmap],
      { xaxis: { ...axis, tickangle: -50 }, yaxis: { ...axis, autorange: "reversed" } },
      {
        label: "How often each pair of the commonest labels occurs together",
        onClick: ({ x, y }) => onPair(labels[y], labels[x]),
      },
    );
  });
}
