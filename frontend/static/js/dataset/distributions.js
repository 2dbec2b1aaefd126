// A histogram of each column, a few at a time.

import { api, loadInto } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { whole } from "../format.js";
import { drawHistogram } from "../histogram.js";

const PAGE = 9;

export function showDistributions(address, columns) {
  const [grid, more, name, label] = [
    "histograms",
    "more-histograms",
    "column-name",
    "compared-label",
  ].map(byId);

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

  function showMore() {
    const wanted = name.value.toLowerCase();
    const found = columns.filter((column) => column.name.toLowerCase().includes(wanted));
    grid.append(...found.slice(grid.children.length, grid.children.length + PAGE).map(card));
    const left = found.length - grid.children.length;
    more.hidden = left <= 0;
    more.textContent = `Show more (${whole(left)} left)`;
    if (!found.length) fill(grid, el("p.muted", "No column of numbers or categories matches."));
  }

  function startAgain() {
    for (const old of grid.querySelectorAll(".js-plotly-plot")) window.Plotly.purge(old);
    fill(grid);
    showMore();
  }

  name.addEventListener("input", startAgain);
  label.addEventListener("change", startAgain);
  more.addEventListener("click", showMore);
  showMore();
}
