// Rows as tiles that can be picked: the drawing, the values that matter, the source's words.

import { el, fill } from "../dom.js";
import { drawing } from "../molecules.js";
import { moreButton } from "../paging.js";
import { announce, bench, on, page } from "./bench.js";

export const markedDrawing = ({ row, checks }) =>
  drawing(
    page.dataset,
    row,
    checks.map((check) => check.column),
  );

export const checkLine = ({ column, condition, value, met }) =>
  el(
    `span.check-line.${met ? "met" : "failed"}`,
    { title: `${met ? "Meets" : "Fails"} ${condition}` },
    `${met ? "✓" : "✗"} ${column} `,
    el("strong", value || "missing"),
  );

function tile(row, images) {
  const src = markedDrawing(row);
  const failed = row.checks.filter((check) => !check.met);
  const words = Object.values(row.words).join(" · ");
  return el(
    "button.tile",
    {
      type: "button",
      "data-row": row.row,
      "aria-pressed": row.row === bench.picked?.row,
      onclick: () => announce("choose", row.row),
    },
    // An image that is already on show is moved, since a new one would flicker.
    page.structures && (images.get(src) ?? el("img", { src, alt: "" })),
    el("strong.name", { title: row.name }, row.name),
    el("span.labels", row.labels.join(", ") || "no label"),
    (failed.length || page.structures ? failed : row.checks).map(checkLine),
    words && el("q", words),
  );
}

/** Shows `first`, {count, rows}, in `container`; `more(offset)` fetches the next page. */
export function showTiles(container, first, more) {
  const shown = [...container.querySelectorAll("img")];
  const images = new Map(shown.map((image) => [image.getAttribute("src"), image]));
  const tiles = ({ rows }) => rows.map((row) => tile(row, images));
  const grid = el("div.tiles", tiles(first));
  const next = moreButton(grid, first.count, (offset) => more(offset).then(tiles));
  fill(container, first.count ? [grid, next] : el("p.empty", "None."));
}

on("pick", () => {
  for (const each of document.querySelectorAll(".tile")) {
    each.ariaPressed = String(Number(each.dataset.row) === bench.picked?.row);
  }
});
