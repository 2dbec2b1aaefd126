// The rules on offer for combining, and which of them are ticked.

import { loadInto } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { count } from "../format.js";
import { conditionChips } from "../rule-card.js";
import { announce, ask, bench, goalKey, on, page, whenShown } from "./bench.js";
import { briefly } from "./summary.js";

const list = byId("pool");
let groups = []; // from sessions and saved rules: {name, rules}
let own = []; // edited or mined in this workbench
let chosen = [];

// Kept for the life of the browser's tab, so that a reload or a visit to a session loses nothing.
const memory = () => `workbench ${page.dataset} ${goalKey(bench.goal)}`;
const distinct = (rules) => [...new Map(rules.map((rule) => [rule.id, rule])).values()];

export const ticked = () => chosen;
export const ownRules = () => own;
export const known = () => distinct([...own, ...groups.flatMap((group) => group.rules)]);

export function offer(rules) {
  const ids = new Set(known().map((rule) => rule.id));
  const fresh = distinct(rules).filter((rule) => !ids.has(rule.id));
  own = [...fresh.toSorted((a, b) => b.quality - a.quality), ...own];
}

/** `how` says what the person did, for the log. */
export function setTicked(rules, how) {
  offer(rules);
  chosen = distinct(rules);
  sessionStorage.setItem(memory(), JSON.stringify(chosen));
  show();
  announce("ticked", how);
}

export const tick = (rule) => setTicked([...chosen, rule], "tick");
export const untick = (rule) =>
  setTicked(
    chosen.filter(({ id }) => id !== rule.id),
    "untick",
  );
export const isTicked = (rule) => chosen.some(({ id }) => id === rule.id);
export const toggle = (rule) => (isTicked(rule) ? untick : tick)(rule);

function item(rule) {
  const box = el("input", { type: "checkbox", value: rule.id, onchange: () => toggle(rule) });
  return el("label.check", box, el("span", conditionChips(rule), el("span.hint", briefly(rule))));
}

let listed;
function show() {
  const all = [{ name: "In this workbench", rules: own }, ...groups].filter((g) => g.rules.length);
  const key = JSON.stringify(all.map((group) => group.rules.map((rule) => rule.id)));
  if (key !== listed) {
    listed = key;
    const group = ({ name, rules }) =>
      el(
        "details",
        { open: true },
        el("summary.small", `${name} · ${count(rules.length, "rule")}`),
        rules.map(item),
      );
    const none =
      "No session on this dataset has rules for this label yet. Find combinations above, or write a rule.";
    fill(list, all.length ? all.map(group) : el("p.hint", none));
  }
  for (const box of list.querySelectorAll("input")) box.checked = isTicked({ id: box.value });
  Object.assign(byId("ticked-count"), { textContent: chosen.length, hidden: !chosen.length });
}

const load = whenShown("combine", () => {
  if (bench.goal.direction) return;
  listed = null;
  loadInto(list, ask("pool"), (answer) => {
    groups = answer;
    const offered = new Set(groups.flatMap((group) => group.rules.map((rule) => rule.id)));
    own = own.filter((rule) => !offered.has(rule.id));
    offer(chosen);
    listed = null;
    show();
    announce("pool");
  });
});

on("goal", () => {
  groups = [];
  own = chosen = JSON.parse(sessionStorage.getItem(memory())) ?? [];
  show();
  load();
  announce("ticked");
});
on("saved", load);
