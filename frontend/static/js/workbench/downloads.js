// Files for the user to keep.

import { api } from "../api.js";
import { button, el, icon } from "../dom.js";
import { loadPlotly } from "../plot.js";
import { address, ask, drafts } from "./bench.js";
import { menu } from "./menu.js";

const FORMATS = [
  ["Report, to read and share (HTML)", "html"],
  ["Rules and rows (Excel)", "xlsx"],
  ["Rules, to apply elsewhere (JSON)", "json"],
  ["Rules (CSV)", "csv"],
  ["Every row with its outcome (CSV)", "rows.csv"],
];

const offerFile = (href, download) => el("a", { href, download }).click();

export async function download(path, body, name) {
  const href = URL.createObjectURL(await api.file(path, body));
  offerFile(href, name);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `what()` gives {labels, direction, rules}, and the name and note if it was saved. */
export function exportMenu(what) {
  const exportAs = (format) => {
    const { labels, direction, rules, name = "", note = "" } = what();
    const body = { labels, direction, rules: drafts(rules), name, note, format };
    return download(address("export"), body, `${name || `${labels.join("+")} rules`}.${format}`);
  };
  const items = FORMATS.map(([text, format]) => [text, () => exportAs(format)]);
  return menu([icon("download"), "Export"], items);
}

export function svgButton(chart, name) {
  async function savePlot() {
    if (!chart.data) return;
    const size = { width: chart.clientWidth, height: chart.clientHeight };
    const picture = await (await loadPlotly()).toImage(chart, { format: "svg", ...size });
    await ask("plot-exported", { plot: name });
    offerFile(picture, `${name}.svg`);
  }
  const words = `Save the ${name} plot as SVG`;
  return button("quiet.small", savePlot, { "aria-label": words, title: words }, icon("download"));
}
