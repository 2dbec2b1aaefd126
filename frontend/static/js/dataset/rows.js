// The dataset's molecules, or its rows, found by name and label.

import { api, loadInto, whileBusy } from "../api.js";
import { button, byId, el, fill } from "../dom.js";
import { count, whole } from "../format.js";
import { moleculeGrid } from "../molecule-grid.js";

/** Returns the function that shows what the filters now ask for. */
export function setUpRows(address, drawn) {
  const [list, name, ...labels] = ["row-list", "row-name", "row-label", "row-other-label"].map(
    byId,
  );

  function fetchRows(offset) {
    const chosen = labels.filter((select) => select.value).map((select) => ["label", select.value]);
    return api.get(`${address}/rows`, [["name", name.value], ["offset", offset], ...chosen]);
  }

  const tile = (row) => ({
    name: row.name,
    image: drawn && `${address}/rows/${row.number}/drawing.svg`,
    caption: row.labels.slice(0, 8).join(", ") + (row.labels.length > 8 ? ", …" : ""),
    href: `${location.pathname}/workbench?${new URLSearchParams({ row: row.number, target: row.labels[0] ?? "" })}`,
    title: `Row ${row.number}. ${row.text}`,
  });

  function draw({ total, rows }) {
    byId("row-count").textContent = count(total, drawn ? "molecule" : "row");
    async function extend() {
      const next = await fetchRows(rows.length);
      if (more.isConnected) draw({ total, rows: [...rows, ...next.rows] });
    }
    const left = total - rows.length;
    const more = button("quiet", () => whileBusy(more, extend), `Show more (${whole(left)} left)`);
    fill(list, moleculeGrid(rows.map(tile), rows.length), left > 0 && more);
    if (!total) fill(list, el("p.empty", "Nothing matches."));
  }

  const show = () => loadInto(list, fetchRows(0), draw);
  for (const control of [name, ...labels]) control.addEventListener("input", show);
  return show;
}
