// The dataset's molecules, or its rows, found by name and label.

import { api, loadInto } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { count } from "../format.js";
import { drawing, fewOf, moleculeTile } from "../molecules.js";
import { moreButton } from "../paging.js";

/** Returns the function that shows what the filters now ask for. */
export function setUpRows({ id, drawn }) {
  const [panel, name, ...labels] = ["row-list", "row-name", "row-label", "row-other-label"].map(
    byId,
  );

  function fetchRows(offset) {
    const chosen = labels.filter((select) => select.value).map((select) => ["label", select.value]);
    return api.get(`/api/datasets/${id}/rows`, [
      ["name", name.value],
      ["offset", offset],
      ...chosen,
    ]);
  }

  const tile = (row) =>
    moleculeTile({
      name: row.name,
      image: drawn && drawing(id, row.number),
      caption: fewOf(row.labels, 8),
      href: `${location.pathname}/workbench?${new URLSearchParams({ row: row.number, target: row.labels[0] ?? "" })}`,
      title: `Row ${row.number}. ${row.text}`,
    });

  function draw({ total, rows }) {
    byId("row-count").textContent = count(total, drawn ? "molecule" : "row");
    const list = el("ul.molecules", rows.map(tile));
    const more = moreButton(list, total, async (offset) =>
      (await fetchRows(offset)).rows.map(tile),
    );
    fill(panel, total ? [list, more] : el("p.empty", "Nothing matches."));
  }

  const show = () => loadInto(panel, fetchRows(0), draw);
  for (const control of [name, ...labels]) control.addEventListener("input", show);
  return show;
}
