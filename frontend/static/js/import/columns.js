// Each column's kind and role, to check and to change.

import { button, el } from "../dom.js";
import { count, whole } from "../format.js";

const KINDS = ["numeric", "category", "text", "structure"];
const ROLES = ["descriptor", "label", "identifier", "ignored"];
const PAGE = 40;

// What the reader has opened stays open when the preview is drawn again.
const opened = new Set();
const shown = new Map();

function choice(column, property, values, onChange) {
  return el(
    "select",
    {
      "aria-label": `${property === "kind" ? "Kind" : "Role"} of ${column.name}`,
      onchange: (event) => onChange(column, property, event.target.value),
    },
    values.map((value) => el("option", { selected: value === column[property] }, value)),
  );
}

function row(column, onChange) {
  const { name, definition, examples, missing } = column;
  return el(
    "tr",
    el("th", { scope: "row" }, name, el("div.hint", definition || examples.join(" · "))),
    el("td.number", missing ? whole(missing) : ""),
    el("td", definition ? "numeric" : choice(column, "kind", KINDS, onChange)),
    el("td", choice(column, "role", definition ? ["descriptor", "ignored"] : ROLES, onChange)),
  );
}

function table(group, columns, onChange) {
  const body = el("tbody");
  const more = button("quiet.small", () => showUpTo(body.children.length + 5 * PAGE));
  function showUpTo(rows) {
    shown.set(group, rows);
    body.append(...columns.slice(body.children.length, rows).map((each) => row(each, onChange)));
    more.hidden = rows >= columns.length;
    more.textContent = `Show more (${whole(columns.length - rows)} left)`;
  }
  showUpTo(shown.get(group) ?? PAGE);
  const head = el(
    "tr",
    el("th", "Column"),
    el("th.number", "Missing"),
    el("th", "Kind"),
    el("th", "Role"),
  );
  return [el("div.scroll", el("table.table.columns", el("thead", head), body)), more];
}

function fold(group, title, columns, onChange, searching) {
  if (!columns.length) return null;
  const details = el(
    "details.column-group",
    { open: searching || opened.has(group) },
    el("summary", title),
    table(group, columns, onChange),
  );
  details.addEventListener("toggle", () => {
    if (!searching) opened[details.open ? "add" : "delete"](group);
  });
  return details;
}

/** `onChange(column, "kind" | "role", value)` */
export function columnsView(all, filter, onChange) {
  const columns = all.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  if (!columns.length) return el("p.muted", "No column has that in its name.");
  const computed = columns.filter((column) => column.definition);
  const manyLabels = all.filter((column) => column.role === "label").length > 8;
  const labels = columns.filter((column) => manyLabels && column.role === "label");
  const rest = columns.filter(
    (column) => !column.definition && !(manyLabels && column.role === "label"),
  );
  return [
    rest.length > 0 && table("own", rest, onChange),
    fold("labels", count(labels.length, "label column"), labels, onChange, Boolean(filter)),
    fold(
      "computed",
      `${count(computed.length, "descriptor")} computed from the structures`,
      computed,
      onChange,
      Boolean(filter),
    ),
  ];
}
