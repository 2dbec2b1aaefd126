// What was done in the workbench, newest first.

import { api, loadInto } from "../api.js";
import { byId, el, empty, fill } from "../dom.js";
import { moment } from "../format.js";
import { VERBS } from "../lab/deeds.js";
import { paged } from "../paging.js";
import { address, bench, on } from "./bench.js";

const PAGE = 100;
const panel = byId("log");

const entryRow = ({ at, user, type, how, name, format, rules = [] }) =>
  el(
    "tr",
    el("td.muted", moment(at)),
    el("td", user),
    el(
      "td",
      el("strong", VERBS[type]),
      " ",
      [how, format, name && `“${name}”`].filter(Boolean).join(" · "),
    ),
    el(
      "td.small",
      rules.map((rule) => el("div", rule.text)),
    ),
  );

function show(entries) {
  if (!entries.length) {
    return fill(
      panel,
      empty("Nothing yet", "Every edit, combination and export is recorded here."),
    );
  }
  const body = el("tbody");
  const more = paged(body, entries.toReversed(), PAGE, entryRow);
  const head = el(
    "thead",
    el(
      "tr",
      ["When", "Who", "What", "Rules"].map((text) => el("th", text)),
    ),
  );
  return fill(
    panel,
    el("div.card.flush", el("table.table.listing", head, body)),
    el(
      "p.spread",
      more,
      el("a.small", { href: address("log"), download: "workbench log.json" }, "Download as JSON"),
    ),
  );
}

on("tab", () => bench.tab === "log" && loadInto(panel, api.get(address("log")), show));
