// The dataset's descriptors as the options of a list, by family.

import { el } from "../dom.js";
import { page } from "./bench.js";

export function columnOptions(prompt, wanted = () => true) {
  const offered = page.columns.filter((column) => column.offered && wanted(column));
  const families = Map.groupBy(offered, (column) => column.family || "columns of the table");
  const option = ({ name, definition }) => el("option", { value: name, title: definition }, name);
  return [
    prompt && el("option", { value: "" }, prompt),
    [...families].map(([label, members]) => el("optgroup", { label }, members.map(option))),
  ];
}
