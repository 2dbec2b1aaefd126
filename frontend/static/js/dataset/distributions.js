// A histogram of each column, a few at a time.

import { api, loadInto } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { whole } from "../format.js";
import { drawHistogram } from "../histogram.js";
import { paged } from "../paging.js";

const PAGE = 9;

export function showDistributions(address, columns) {
  const [panel, name, label] = ["histograms", "column-name", "compared-label"].map(byId);

  function card(column) {
    const [picture, note] = [el("div.plot"), el("p.hint", column.definition)];
    const request = api.get(`${address}/distribution`, { column: column.name, label: label.value });
    loadInto(picture, request, (histogram) => {
      if (histogram.missing) note.append(` ${whole(histogram.missing)} missing.`);
      const layout = { showlegend: Boolean(label.value), xaxis: { title: { text: "" } } };
      return picture.isConnected && drawHistogram(picture, histogram, null, layout);
    });
    return el("figure.card.distribution", el("figcaption", el("h3", column.name), note), picture);
  }

  function show() {
    for (const old of panel.querySelectorAll(".js-plotly-plot")) window.Plotly.purge(old);
    const wanted = name.value.toLowerCase();
    const found = columns.filter((column) => column.name.toLowerCase().includes(wanted));
    const grid = el("div.grid");
    const none = el("p.muted", "No column of numbers or categories matches.");
    fill(panel, found.length ? [grid, paged(grid, found, PAGE, card)] : none);
  }

  name.addEventListener("input", show);
  label.addEventListener("change", show);
  show();
}
