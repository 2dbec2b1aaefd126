// The noise floor and the held-out score of a live session, on its cards and beside its plots.

import { ApiError, api } from "../api.js";
import { byId, el, fill } from "../dom.js";
import { percent } from "../format.js";
import { colour } from "../plot.js";
import { chanceBadge, verdict } from "../validation/verdict.js";

const POLL_MS = 700;
// The cards of a new pause come first, and a person who goes straight on starts no work.
const SETTLE_MS = 400;

function progressWords({ state, done, total, error }, frame) {
  if (state === "failed") return error;
  if (state !== "idle")
    return `Checking against chance${total ? `: ${percent(done / total)}` : ""}…`;
  return frame.state === "running" ? "Checked against chance at the next pause." : "";
}

function summary(session, view, status) {
  const { validation, frame, noun } = session;
  const [best] = frame.rules;
  if (!validation || !best) return el("p.hint", progressWords(status, frame));
  const remarks = [
    frame.feedback.length > 0 &&
      "That is without your hints, which only a sealed test set can judge.",
    status.step < frame.step && "Checked at an earlier pause.",
    status.state === "failed" && status.error,
  ];
  return verdict(validation, {
    subject: "the best rule",
    quality: best.quality,
    rules: [view.chosen ?? best],
    noun,
    remarks,
  });
}

function markCards(session, view) {
  for (const { rule, element } of view.board?.cards.values() ?? []) {
    fill(
      element.querySelector(".chance"),
      session.validation && chanceBadge(rule.quality, session.validation),
    );
  }
}

/** Keeps `session.validation` up to date, and calls `onResult` when it changes. */
export function setUpChance(session, view, onResult) {
  let status = { state: "idle", step: null };
  let timer;
  const show = () => {
    if (!session.frame) return;
    markCards(session, view);
    const open = byId("chance").querySelector("details[open]");
    fill(byId("chance"), summary(session, view, status));
    if (open) byId("chance").querySelector("details")?.setAttribute("open", "");
  };

  async function ask() {
    const before = status.step;
    try {
      status = await api.get(`${session.path}/validation`);
    } catch (error) {
      // The page already says when the server is away, and asks again when it is back.
      if (error instanceof ApiError) return;
      throw error;
    }
    session.validation = status.validation;
    show();
    if (status.step !== before) onResult();
    clearTimeout(timer);
    // While the search runs nobody asks, so that work on an earlier pause soon ends.
    const working = ["waiting", "running"].includes(status.state);
    if (working && session.frame.state !== "running") timer = setTimeout(ask, POLL_MS);
  }

  byId("chance").hidden = session.settings.no_validate;
  if (session.settings.no_validate) return;
  view.addEventListener("layout", show);
  view.addEventListener("choice", show);
  session.watchChanges(
    (frame) => [frame.state, frame.state !== "running" && frame.step, session.connection],
    () => {
      clearTimeout(timer);
      timer = setTimeout(ask, SETTLE_MS);
    },
  );
}

/** The scores that chance reaches, as parts of a Plotly layout. */
export function chanceBand({ validation }) {
  if (!validation) return {};
  const y = validation.noise_floor;
  const band = { type: "rect", xref: "paper", x0: 0, x1: 1, y0: 0, y1: y, line: { width: 0 } };
  const label = { xref: "paper", x: 1, y, xanchor: "right", yanchor: "top", showarrow: false };
  return {
    shapes: [{ ...band, fillcolor: colour("rest"), opacity: 0.55 }],
    annotations: [{ ...label, text: "no better \nthan chance" }],
  };
}
