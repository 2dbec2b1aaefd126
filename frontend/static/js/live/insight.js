// What the search makes of the hints: in words, as weights, and in where its tree goes.

import { api, loadInto } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { count, score } from "../format.js";
import { colour, plot } from "../plot.js";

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

function drawTree(tree) {
  // Visits that a node's shown children do not account for; none where children are shared.
  const own = new Map(tree.map((node) => [node.id, node.visits]));
  for (const { parent, visits } of tree) own.set(parent, Math.max(0, own.get(parent) - visits));
  const trace = {
    type: "icicle",
    ids: tree.map((node) => `n${node.id}`),
    parents: tree.map((node) => (node.parent === null ? "" : `n${node.parent}`)),
    labels: tree.map((node) => node.text),
    values: tree.map((node) => own.get(node.id)),
    hovertext: tree.map(
      (node) =>
        `${node.text}\n${count(node.visits, "visit")}${node.quality === null ? "" : `, score ${score(node.quality)}`}`,
    ),
    hoverinfo: "text",
    pathbar: { visible: false },
    textfont: { color: colour("ink") },
    marker: {
      colors: tree.map((node) => node.taste),
      colorscale: [
        [0, colour("amber")],
        [0.5, colour("sunken")],
        [1, "#56b4e9"],
      ],
      cmin: -1,
      cmax: 1,
      line: { color: colour("surface"), width: 1.5 },
    },
  };
  const layout = { margin: { l: 0, r: 0, t: 0, b: 0 }, uniformtext: { minsize: 10, mode: "hide" } };
  return plot(byId("tree-plot"), [trace], layout, { label: "Visits to the branches of the tree" });
}

/** Returns a function to call when the tab comes to the front. */
export function setUpInsight(session, view) {
  let latest = null;

  function draw() {
    if (!latest || byId("insight").hidden) return;
    byId("taste-plot").hidden = !latest.tastes.length;
    byId("tree").hidden = !latest.tree.length;
    if (latest.tastes.length) drawTastes(latest.tastes.toSorted((a, b) => b.weight - a.weight));
    if (latest.tree.length) drawTree(latest.tree);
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
