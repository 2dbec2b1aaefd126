// What the search makes of the hints: in words, as weights, and in where its tree goes.

import { api, loadInto } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { colour, plot } from "../plot.js";
import { treeOutline } from "./tree.js";

function drawTastes(tastes) {
  const element = byId("taste-plot");
  element.style.height = `${4 + 1.5 * tastes.length}rem`;
  const y = tastes.map((_, position) => -position);
  const reach = 1.05 * Math.max(...tastes.map((taste) => Math.abs(taste.weight)));
  const trace = {
    type: "bar",
    orientation: "h",
    x: tastes.map((taste) => taste.weight),
    y,
    hovertext: tastes.map((taste) => `${taste.name} (${taste.kind})`),
    hoverinfo: "text",
    marker: { color: tastes.map((taste) => colour(taste.weight > 0 ? "hit" : "false-alarm")) },
  };
  const layout = {
    xaxis: {
      range: [-reach, reach],
      tickvals: [-reach / 2, reach / 2],
      ticktext: ["← less wanted", "more wanted →"],
      showgrid: false,
      zeroline: true,
      zerolinecolor: colour("line-strong"),
    },
    yaxis: { tickvals: y, ticktext: tastes.map((taste) => taste.name), showgrid: false },
  };
  return plot(element, [trace], layout, { label: "What your hints favour and hold back" });
}

/** Returns a function to call when the tab comes to the front. */
export function setUpInsight(session, view) {
  let latest = null;

  function draw() {
    if (!latest || byId("insight").hidden) return;
    byId("taste-plot").hidden = !latest.tastes.length;
    byId("tree").hidden = !latest.tree.length;
    if (latest.tastes.length) drawTastes(latest.tastes.toSorted((a, b) => b.weight - a.weight));
    if (latest.tree.length) fill(byId("tree-outline"), treeOutline(latest.tree));
  }

  function show(insight) {
    latest = insight;
    // A card that was rated stays on screen, and keeps its reason, after it stops being proposed.
    view.remark({ reasons: { ...view.reasons, ...insight.reasons } });
    const sentences = el(
      "ul",
      insight.learned.map((sentence) => el("li", sentence)),
    );
    const nothing = el(
      "p.muted",
      "Nothing yet. Like or dislike a few rules, and see here what it makes of them.",
    );
    fill(byId("learned"), insight.learned.length ? sentences : nothing);
    draw();
  }

  session.watchChanges(
    (frame) => [frame.state, frame.round, frame.activity, frame.feedback.map((hint) => hint.seq)],
    (frame) => {
      if (frame.activity || !frame.step) return;
      loadInto(byId("learned"), api.get(`${session.path}/insight`), show);
    },
  );
  return draw;
}
