// The dataset page. Each tab is drawn when it is first opened.

import { byId, fill, pageData } from "../dom.js";
import { reportView } from "../import/report.js";
import { setUpTabs } from "../tabs.js";
import { showCooccurrence } from "./cooccurrence.js";
import { showDistributions } from "./distributions.js";
import { setUpRows } from "./rows.js";

const dataset = pageData();
const address = `/api/datasets/${dataset.id}`;
const showRows = setUpRows(dataset);

function showRowsWith(label, other) {
  byId("row-name").value = "";
  byId("row-label").value = label;
  byId("row-other-label").value = other;
  firstDrawings.delete("rows");
  select("rows");
  showRows();
}

const firstDrawings = new Map([
  ["labels", () => byId("cooccurrence") && showCooccurrence(address, showRowsWith)],
  ["rows", showRows],
  ["distributions", () => showDistributions(address, dataset.columns)],
  ["import-report", () => fill(byId("report"), reportView(dataset.report, dataset.rows))],
]);

const select = setUpTabs(byId("tabs"), (panel) => {
  firstDrawings.get(panel)?.();
  firstDrawings.delete(panel);
});
