// The two small plots: where the rules lie, and how the best score has grown.

import { byId } from "../dom.js";
import { MEASURES } from "../format.js";
import { colour, plot } from "../plot.js";
import { conclusionText, conditionText } from "../rule-card.js";
import { chanceBand } from "./chance.js";

const SHARE_AXIS = { range: [-0.04, 1.06], tickformat: ".0%", tickvals: [0, 0.5, 1] };

function axesFor({ numeric, noun }) {
  if (numeric) {
    return {
      fields: ["support", "mean"],
      xaxis: { title: { text: `${noun}s covered` }, rangemode: "tozero" },
      yaxis: { title: { text: "mean" } },
    };
  }
  return {
    fields: ["recall", "precision"],
    xaxis: { title: { text: "recall" }, ...SHARE_AXIS },
    yaxis: { title: { text: "precision" }, ...SHARE_AXIS },
  };
}

/** A rule's place is its counts; its colour and shape, its rating. Click one to choose it. */
export function drawRules(session, view) {
  const { frame } = session;
  const { fields, ...layout } = axesFor(session);
  const rated = frame.feedback.filter((hint) => hint.rule).map((hint) => hint.rule);
  const pool = [...frame.rules, ...frame.proposals, ...rated, ...(view.board?.rules ?? [])];
  const rules = [...new Map(pool.map((rule) => [rule.id, rule])).values()];
  const trace = (shown, marker) => ({
    mode: "markers",
    x: shown.map((rule) => rule[fields[0]]),
    y: shown.map((rule) => rule[fields[1]]),
    customdata: shown.map((rule) => rule.id),
    text: shown.map((rule) =>
      [...rule.conditions.map(conditionText), `→ ${conclusionText(rule)}`].join("\n"),
    ),
    hoverinfo: "text",
    cliponaxis: false,
    marker,
  });
  const withRating = (type) => rules.filter((rule) => session.ratingOf(rule)?.type === type);
  const traces = [
    trace(withRating(undefined), { color: colour("hit"), size: 7, opacity: 0.5 }),
    trace(withRating("dislike"), { color: colour("danger"), size: 8, symbol: "x" }),
    trace(withRating("like"), { color: colour("accent"), size: 11, symbol: "star" }),
    trace(view.chosen ? [view.chosen] : [], {
      color: colour("ink"),
      size: 15,
      symbol: "circle-open",
    }),
  ];
  return plot(byId("rules-plot"), traces, layout, {
    label: `The rules by ${fields.join(" and ")}`,
    onClick: (point) => view.choose(rules.find((rule) => rule.id === point.customdata)),
  });
}

export function drawProgress(session) {
  const { history } = session.frame;
  const trace = {
    x: history.map((point) => point.seconds),
    y: history.map((point) => point.quality),
    mode: history.length < 30 ? "lines+markers" : "lines",
    line: { shape: "hv", color: colour("accent"), width: 2 },
    marker: { size: 4 },
    cliponaxis: false,
    fill: "tozeroy",
    fillcolor: `${colour("accent")}14`,
    hovertemplate: "%{y:.3~g} after %{x:.2f} s<extra></extra>",
  };
  const layout = {
    ...chanceBand(session),
    xaxis: {
      title: { text: "seconds of search" },
      rangemode: "tozero",
      nticks: 4,
      exponentformat: "none",
    },
    yaxis: { title: { text: `best ${MEASURES[session.settings.measure]}` }, rangemode: "tozero" },
  };
  return plot(byId("progress-plot"), [trace], layout, { label: "The best score over time" });
}
