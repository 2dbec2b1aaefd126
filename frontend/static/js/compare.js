// Two sessions side by side: the hints and the rules that only one of them has.

import { api } from "./api.js";
import { byId, el, fill, pageData } from "./dom.js";
import { count, MEASURES, score } from "./format.js";
import { bestQuality, without } from "./live/changes.js";
import { describeHint, hintList } from "./live/hints.js";
import { ruleCard } from "./rule-card.js";

const { ids, noun } = pageData();
const frames = await Promise.all(ids.map((id) => api.get(`/api/sessions/${id}`)));
const hintKey = (hint) => JSON.stringify([describeHint(hint), hint.reason, hint.column]);

function cards(rules, measure) {
  if (!rules.length) return el("p.muted", "None.");
  return el(
    "div.grid",
    rules.map((rule) => ruleCard(rule, { noun, measure })),
  );
}

ids.forEach((id, position) => {
  const [own, other] = [frames[position], frames[1 - position]];
  const { measure } = own.settings;
  const shared = new Set(other.feedback.map(hintKey));
  const hints = own.feedback.filter((hint) => !shared.has(hintKey(hint)));
  const rules = without(own.rules, other.rules);
  const best = own.rules.length
    ? `, best ${MEASURES[measure]} ${score(bestQuality(own.rules))}`
    : "";
  fill(
    byId(`hints-${id}`),
    el("p.hint", `${count(own.round, "round")}${best}`),
    el("h3", "Hints given only here"),
    hints.length ? hintList(hints, noun) : el("p.muted", "None."),
  );
  fill(
    byId(`rules-${id}`),
    el("h3", `${count(rules.length, "rule")} found only here`),
    cards(rules, measure),
  );
});

const common = without(frames[0].rules, without(frames[0].rules, frames[1].rules));
fill(
  byId("common"),
  el("h2", `${count(common.length, "rule")} found by both`),
  cards(common, frames[0].settings.measure),
);
