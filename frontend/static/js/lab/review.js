// One review: the rules as sent, and the discussion.

import { ApiError, api, loadInto } from "../api.js";
import { byId, el, fill, icon, pageData } from "../dom.js";
import { count, moment, percent, score } from "../format.js";
import { onSubmit } from "../forms.js";
import { showExamples } from "../molecules.js";
import { coverage, isNumeric, letter, ruleCard, strip } from "../rule-card.js";

const VERDICTS = {
  accept: ["good", "accepted"],
  reject: ["error", "rejected"],
  edit: ["good", "answered with an edit"],
};

const { id, noun } = pageData();
const path = `/api/reviews/${id}`;

onSubmit(byId("remark"), async ({ text }, { value: type }) => {
  if (type === "comment" && !text.trim()) throw new ApiError("Write the comment first.", 400);
  await api.post(`${path}/remarks`, { type, text });
  byId("remark").reset();
  location.reload();
});

const review = await api.get(path);

function unionCard(version) {
  const union = { ...version, labels: version.rules[0].labels };
  const { precision, recall, f1 } = version;
  return el(
    "div.card.stack.tight",
    el("h3", `Any of these ${count(version.rules.length, "rule")}`),
    coverage(union, noun),
    strip(union),
    el("p.hint", `precision ${percent(precision)} · recall ${percent(recall)} · F1 ${score(f1)}`),
  );
}

function examplesOf(rules) {
  const [{ labels, direction }] = rules;
  const datasetId = review.dataset_id;
  const body = { labels, direction, rules: rules.map(({ conditions }) => ({ conditions })) };
  const card = el("div.card.stack.tight");
  loadInto(card, api.post(`/api/datasets/${datasetId}/workbench/examples`, body), (groups) =>
    showExamples(card, groups, rules, { datasetId, noun }),
  );
  return card;
}

function showVersion(version, linkStyle) {
  const { rules } = version;
  const numeric = isNumeric(rules[0]);
  const query = new URLSearchParams([["review", id], ...rules.map(({ text }) => ["rule", text])]);
  const href = `/datasets/${review.dataset_id}/workbench?${query}`;
  const card = (rule, place) =>
    ruleCard(rule, {
      noun,
      measure: numeric ? "mean-shift" : "f1",
      actions: rules.length > 1 && el("span.badge", `rule ${letter(place)}`),
    });
  return [
    rules.length > 1 && !numeric && unionCard(version),
    rules.map(card),
    el("p.hint", `Scored on the ${noun}s it was made from: expect less on new ones.`),
    examplesOf(rules),
    el("p", el(`a.button${linkStyle}`, { href }, "Open in the workbench", icon("next"))),
  ];
}

function showRemark({ user, at, type, text, version }) {
  const [tone, verdict] = VERDICTS[type] ?? [];
  return el(
    "article.card.stack.tight.remark",
    el(
      "p.row",
      el("strong", user),
      verdict && el(`span.badge.${tone}`, verdict),
      el("span.hint", moment(at)),
    ),
    text !== "" && el("p.as-typed", text),
    version && showVersion(version, ""),
  );
}

fill(byId("sent"), showVersion(review.version, ".primary"));
const remarks = review.remarks.map(showRemark);
fill(byId("remarks"), remarks.length ? remarks : el("p.muted", "No comments yet."));
