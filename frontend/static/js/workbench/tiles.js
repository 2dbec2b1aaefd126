// Rows as tiles that can be picked: the drawing, the values that matter, the source's words.

import { whileBusy } from "../api.js";
import { button, el, fill } from "../dom.js";
import { whole } from "../format.js";
import { announce, bench, on, page } from "./bench.js";

export function drawing(row, marked) {
  const query = new URLSearchParams(marked.map((column) => ["mark", column]));
  return `/api/datasets/${page.dataset}/rows/${row.row}/drawing.svg?${query}`;
}

export const checkLine = ({ column, condition, value, met }) =>
  el(
    `span.check-line.${met ? "met" : "failed"}`,
    { title: `${met ? "Meets" : "Fails"} ${condition}` },
    `${met ? "✓" : "✗"} ${column} `,
    el("strong", value || "missing"),
  );

function tile(row, images) {
  const src = drawing(
    row,
    row.checks.map((check) => check.column),
  );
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
  const grid = el("div.tiles");
  const next = button("quiet.small", () =>
    whileBusy(next, async () => add(await more(grid.children.length))),
  );

  function add({ count, rows }) {
    grid.append(...rows.map((row) => tile(row, images)));
    next.hidden = grid.children.length >= count;
    next.textContent = `Show more (${whole(count - grid.children.length)} left)`;
  }

  add(first);
  fill(container, first.count ? [grid, next] : el("p.empty", "None."));
}

on("pick", () => {
  for (const each of document.querySelectorAll(".tile")) {
    each.ariaPressed = String(Number(each.dataset.row) === bench.picked?.row);
  }
});
