// Tests finished rules on rows that they have not seen: a sealed set, or another dataset.

import { api, loadInto, whileBusy } from "../api.js";
import { confirmDialog } from "../dialogs.js";
import { button, el, fill, toast } from "../dom.js";
import { count, moment, percent, score, whole } from "../format.js";

function figure(estimate, words) {
  if (!estimate) return el("td.number", "–");
  const { value, low, high } = estimate;
  const interval = low !== null && el("div.hint", `${words(low)}\u00a0to\u00a0${words(high)}`);
  return el("td.number", el("strong", words(value)), interval);
}

function scoreTable({ scores }) {
  const numeric = scores.every((each) => "mean" in each);
  const figures = numeric
    ? [["mean", "Mean", score]]
    : [
        ["precision", "Precision", percent],
        ["recall", "Recall", percent],
        ["f1", "F1", (value) => value.toFixed(2)],
      ];
  const covers = ({ support, hits, mean_of_all: mean }) =>
    hits === undefined
      ? `${whole(support)}; the mean of all is ${score(mean)}`
      : `${whole(support)}, with ${count(hits, "hit")}`;
  const row = (each) =>
    el(
      "tr",
      el("td", each.id ? each.text : el("strong", each.text)),
      el("td", covers(each)),
      figures.map(([name, , words]) => figure(each[name], words)),
    );
  const headings = figures.map(([, heading]) => el("th.number", heading));
  return el(
    "table.table",
    el("thead", el("tr", el("th", "Rule"), el("th", "Covers"), headings)),
    el("tbody", scores.map(row)),
  );
}

const trialView = (trial, noun) => [
  el("p.hint", `Tested on ${count(trial.rows, noun)}; ranges are 95% intervals.`),
  trial.notes.map((note) => el(trial.blind ? "p.hint" : "p.notice.warning", note)),
  el("div.scroll", scoreTable(trial)),
];

function chosenRules(rules) {
  const chosen = rules().map(({ conditions, labels, direction, support, quality }) => ({
    ...{ conditions, labels, direction, support, quality },
  }));
  if (!chosen.length) toast("There are no rules to test yet.", "error");
  return chosen;
}

function sealCard({ datasetId, noun, rules, sessionId }) {
  const [path, body] = [`/api/datasets/${datasetId}/seal`, el("div.stack.tight")];
  const load = () => loadInto(body, api.get(path), show);

  async function open(seal) {
    const chosen = chosenRules(rules);
    const question = `Open the sealed test set for ${count(chosen.length, "rule")}?`;
    const detail = "Only the first look is blind. It is logged, and it cannot be taken back.";
    if (!chosen.length) return;
    if (!seal.log.length && !(await confirmDialog(question, detail, "Open it"))) return;
    await api.post(`${path}/open`, { rules: chosen, session_id: sessionId });
    await load();
  }

  function show(seal) {
    if (!seal.sealed_rows) {
      const link = el("a", { href: `/datasets/${datasetId}` }, "the dataset's page");
      fill(body, el("p.hint", "Nothing was sealed. Before you start, seal a set on ", link, "."));
      return;
    }
    const opened = seal.log.length > 0;
    const look = (entry, place) =>
      el(
        "details",
        { open: place === 0 },
        el(
          "summary",
          `${entry.user}, ${moment(entry.at)} `,
          entry.blind ? el("span.badge.good", "blind") : el("span.badge.warning", "not blind"),
        ),
        el("div.stack.tight", trialView(entry, noun)),
      );
    const state = opened ? "have been opened" : "are sealed";
    const onclick = ({ currentTarget }) => whileBusy(currentTarget, () => open(seal));
    fill(
      body,
      el(
        "div.spread",
        el("p", `${count(seal.sealed_rows, noun)} ${state}.`),
        button("", onclick, opened ? "Test again" : "Open and test"),
      ),
      !opened &&
        seal.mined_before &&
        el("p.notice.warning", "They had been mined before, so no test will be blind."),
      seal.log.toReversed().map(look),
    );
  }

  return {
    load,
    element: el("section.card.stack.tight", el("h2", "On the sealed test set"), body),
  };
}

function transferCard({ datasetId, noun, rules }) {
  const [choices, mapping, result] = [el("div"), el("div.row"), el("div.stack.tight")];
  const other = el("select", { "aria-label": "The other dataset", onchange: showMapping });

  function showMapping() {
    return loadInto(mapping, api.get(`/api/datasets/${other.value}`), showLabels);
  }

  function showLabels({ labels }) {
    const choice = (label) =>
      el(
        "label.row.tight",
        `where ${label} is called`,
        el(
          "select",
          { name: label },
          el("option", { value: "" }, "the same, or nearly"),
          Object.keys(labels).map((name) => el("option", { value: name }, name)),
        ),
      );
    fill(mapping, [...new Set(rules().flatMap((rule) => rule.labels))].map(choice));
  }

  function test() {
    const chosen = chosenRules(rules);
    const mapped = [...mapping.querySelectorAll("select")].filter(
      ({ name, value }) => value && chosen.some((rule) => rule.labels.includes(name)),
    );
    const label_map = Object.fromEntries(mapped.map(({ name, value }) => [name, value]));
    if (!chosen.length) return undefined;
    const body = { rules: chosen, other_id: other.value, label_map };
    return loadInto(fill(result), api.post(`/api/datasets/${datasetId}/transfer`, body), (trial) =>
      fill(result, trialView(trial, noun)),
    );
  }

  function show(datasets) {
    const others = datasets.filter(({ id }) => id !== datasetId);
    if (!others.length) return fill(choices, el("p.hint", "Import a second dataset first."));
    const before = other.value;
    const option = ({ id, name }) => el("option", { value: id, selected: id === before }, name);
    const start = button("", ({ currentTarget }) => whileBusy(currentTarget, test), "Test");
    fill(choices, el("div.row", fill(other, others.map(option)), mapping, start));
    return showMapping();
  }

  const about = el("p.hint", `The ${noun}s that both datasets have are left out.`);
  return {
    load: () => loadInto(choices, api.get("/api/datasets"), show),
    element: el("section.card.stack.tight", el("h2", "On another dataset"), about, choices, result),
  };
}

/**
 * Adds both tests to `panel`, and returns a function that refreshes them.
 * `context` is {datasetId, noun, rules, sessionId}; `rules()` gives the rules to test.
 */
export function setUpTrials(panel, context) {
  const cards = [sealCard(context), transferCard(context)];
  panel.append(...cards.map((card) => card.element));
  return () => Promise.all(cards.map((card) => card.load()));
}
