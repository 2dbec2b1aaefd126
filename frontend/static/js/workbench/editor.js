// The rule under inspection: every change to it passes through `edit`.

import { ApiError } from "../api.js";
import { byId, fill } from "../dom.js";
import { announce, ask, bench, keepInAddress, setGoal } from "./bench.js";
import { columnOptions } from "./columns.js";
import { conditionCard } from "./condition-card.js";
import { outcomeTabs } from "./outcomes.js";
import { summary } from "./summary.js";

const EDITED = { name: "edited by hand" };
const showOutcomes = outcomeTabs(byId("outcome-rows"), "hits");
const cards = new Map();
const past = []; // the rule after each finished edit, the present one last
let conditions = [];
let sources = [];
let waiting = [];
let sending = false;

/** `how` names a finished edit, which is logged. Without it, as in mid-drag, nothing is. */
export function edit(changed, how = null) {
  conditions = changed;
  const isMarked = sources.some(({ name }) => name === EDITED.name);
  if (!isMarked && how !== "open" && how !== "undo") sources = [...sources, EDITED];
  // Only the newest unfinished edit is worth asking about.
  waiting = [...waiting.filter((each) => each.how), { ...bench.goal, conditions, how, sources }];
  if (!sending) send(); // first, since the counts matter most
  showConditions();
  announce("conditions", conditions);
}

/** Starts on another rule. */
export function inspect(rule) {
  setGoal(rule);
  bench.opened = rule;
  sources = rule.sources ?? [];
  edit(rule.conditions, "open");
}

async function typeRule(text) {
  try {
    const statement = await ask("parse", { text });
    setGoal(statement);
    edit(statement.conditions, "type");
  } catch (error) {
    showError(error);
  }
}

function showError(error) {
  if (!(error instanceof ApiError)) throw error;
  Object.assign(byId("rule-error"), { textContent: error.message, hidden: false });
}

async function send() {
  sending = true;
  while (waiting.length) {
    const { how, sources: from, ...draft } = waiting.shift();
    const logged = how && how !== "open";
    try {
      const answer = await ask("rule", { ...draft, how: logged ? how : null });
      show({ ...answer.rule, sources: from }, answer, how);
    } catch (error) {
      showError(error);
    }
  }
  sending = false;
}

function show(rule, answer, how) {
  bench.rule = rule;
  if (how === "undo") past.pop();
  else if (how && past.at(-1)?.id !== rule.id) past.push(rule);
  byId("undo").disabled = past.length < 2;
  byId("rule-error").hidden = true;
  byId("rule-text").value = rule.conditions.length ? rule.text : "";
  if (how) keepInAddress({ rule: rule.text });
  fill(byId("summary"), summary(rule, answer.counts));
  rule.conditions.forEach((condition, place) => {
    cards.get(condition.column)?.showEffect(answer.effects[place], rule);
  });
  showOutcomes(answer, [rule]);
  announce("rule");
  if (how && !waiting.length) announce("settled");
}

function change(column, condition, how) {
  const changed = conditions.map((each) => (each.column === column ? condition : each));
  edit(changed.filter(Boolean), how);
  if (!condition) adder.focus({ preventScroll: true }); // the focused button left with its card
}

function showConditions() {
  const used = conditions.map((condition) => condition.column);
  const list = byId("conditions");
  for (const [column, card] of cards) {
    if (used.includes(column)) continue;
    card.remove();
    cards.delete(column);
  }
  conditions.forEach((condition, place) => {
    const { column } = condition;
    if (!cards.has(column)) {
      cards.set(column, conditionCard(column, change.bind(null, column)));
    }
    // A card that is in its place stays untouched, as a handle on it may be held.
    const card = cards.get(column);
    if (list.children[place] !== card.element)
      list.insertBefore(card.element, list.children[place]);
    card.show(condition, place);
  });
}

byId("rule-form").addEventListener("submit", (event) => {
  event.preventDefault();
  typeRule(byId("rule-text").value);
});

byId("undo").addEventListener("click", () => {
  if (sending) return;
  const previous = past.at(-2);
  setGoal(previous);
  sources = previous.sources;
  edit(previous.conditions, "undo");
});

const adder = fill(byId("add-condition"), columnOptions("+ Add a condition on…"));
// On a closed list, each of these keys would at once add a condition.
adder.addEventListener("keydown", (event) => {
  const chooses = /^(Arrow\w+|Page\w+|Home|End|\S)$/.test(event.key);
  if (!chooses || event.ctrlKey || event.metaKey || event.altKey || !adder.showPicker) return;
  event.preventDefault();
  adder.showPicker();
});
adder.addEventListener("change", async () => {
  const column = adder.value;
  adder.value = "";
  if (!cards.has(column)) {
    const fitted = await ask("fit", { conditions, column });
    if (!cards.has(column)) edit([...conditions, fitted], "add");
  }
  cards.get(column).element.scrollIntoView({ block: "nearest" });
});
