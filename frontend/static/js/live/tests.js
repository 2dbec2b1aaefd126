// The tab that tests the liked rules, or else the best one.

import { byId } from "../dom.js";
import { setUpTrials } from "../validation/trials.js";

/** Returns what refreshes it. */
export function setUpTests(session) {
  const panel = byId("tests");
  if (!panel) return () => {};
  const rules = () => {
    const liked = session.frame.feedback.filter(({ type }) => type === "like");
    return liked.length ? liked.map(({ rule }) => rule) : session.frame.rules.slice(0, 1);
  };
  const { datasetId, noun, id: sessionId } = session;
  const refresh = setUpTrials(panel, { datasetId, noun, rules, sessionId });
  return () => !panel.hidden && refresh();
}
