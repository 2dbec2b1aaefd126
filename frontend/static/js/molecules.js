// Molecules side by side; in a table without structures, its rows.

import { el, fill } from "./dom.js";
import { count, score, whole } from "./format.js";
import { paged } from "./paging.js";

/** The address of a row's structure, with the atoms that the `marked` columns count in colour. */
export function drawing(datasetId, row, marked = []) {
  const query = new URLSearchParams(marked.map((column) => ["mark", column]));
  return `/api/datasets/${datasetId}/rows/${row}/drawing.svg?${query}`;
}

export const fewOf = (labels, most) =>
  labels.slice(0, most).join(", ") + (labels.length > most ? ", …" : "");

/** An item of `ul.molecules`. Only the name is needed. */
export function moleculeTile({ name, image, caption, title, href }) {
  return el(
    "li",
    { title },
    image && el("img", { src: image, alt: `Structure of ${name}`, loading: "lazy" }),
    el("strong", { title: name }, href ? el("a", { href }, name) : name),
    caption && el("div.muted", caption),
  );
}

/** The groups of rows behind the counts of `rules`, one at a time. The last one opened stays open. */
export function showExamples(container, groups, rules, { datasetId, noun }) {
  const drawn = noun === "molecule";
  const marked = [...new Set(rules.flatMap((rule) => rule.conditions.map(({ column }) => column)))];
  const tile = ({ row, name, labels, value }) =>
    moleculeTile({
      name,
      image: drawn && drawing(datasetId, row, marked),
      caption: value === null ? fewOf(labels, 5) : score(value),
      title: `Row ${row}`,
    });
  const panel = el("div.stack.tight");
  const chips = groups.map((group, position) =>
    el(
      "button.chip",
      { type: "button", onclick: () => open(position) },
      !rules[0].direction && el(`span.swatch.${group.name.replace(" ", "-")}`),
      group.name,
      el("small", whole(group.count)),
    ),
  );

  function open(position) {
    container.dataset.group = position;
    const { rows, count: total } = groups[position];
    for (const chip of chips) chip.ariaPressed = String(chip === chips[position]);
    const list = el("ul.molecules");
    fill(
      panel,
      total ? [list, paged(list, rows, 8, tile)] : el("p.hint", "None."),
      total > 0 && drawn && el("p.hint", "Coloured atoms are those that a condition counts."),
      total > rows.length && el("p.hint", `The first ${count(rows.length, noun)} are listed.`),
    );
  }

  open(container.dataset.group ?? 0);
  fill(container, el("div.row.tight", chips), panel);
}
