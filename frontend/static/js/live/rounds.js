// The session's past: what changed since the last round, and branches from earlier pauses.

import { api, whileBusy } from "../api.js";
import { button, byId, el, fill, icon } from "../dom.js";
import { score } from "../format.js";
import { changeInFull } from "./changes.js";

/** One stored frame for each step at which the search stood still: the first, before any hint. */
function pausesIn(frames) {
  const still = frames.filter((frame) => frame.state !== "running" && frame.step > 0);
  return [...Map.groupBy(still, (frame) => frame.step).values()].map(([first]) => first);
}

function pauseRow(session, pause) {
  const branch = ({ currentTarget }) =>
    whileBusy(currentTarget, async () => {
      const twig = await api.post(`${session.path}/branch`, { step: pause.step });
      location.assign(`/sessions/${twig.id}`);
    });
  return el(
    "li",
    el("span", el("strong", `Round ${pause.round}`), el("div.hint", `step ${pause.step}`)),
    el(
      "span",
      pause.best_rule ?? "no rules",
      pause.best_rule && el("span.muted", ` (${score(pause.quality)})`),
    ),
    session.maySteer && button("small", branch, icon("branch"), "Branch here"),
  );
}

export function setUpRounds(session, view) {
  async function refresh(frame) {
    const pauses = pausesIn(await api.get(`${session.path}/frames`));
    const last = pauses.findLast((pause) => pause.round < frame.round);
    const lastRound =
      last && (await api.get(`${session.path}/frames/${last.step}`, { seq: last.seq }));
    if (session.frame.step !== frame.step) return;
    view.remark({ lastRound });
    const nothing = el("p.muted", "There is no earlier round to compare with yet.");
    fill(byId("changes"), lastRound ? changeInFull(lastRound, frame) : nothing);
    fill(
      byId("pauses"),
      el(
        "ul.entries",
        pauses.map((pause) => pauseRow(session, pause)),
      ),
    );
  }

  fill(byId("changes"), el("p.muted", "This shows when the search pauses."));
  session.watchChanges(
    (frame) => frame.state !== "running" && [frame.step, frame.state],
    (frame) => frame.state !== "running" && refresh(frame),
  );
}
