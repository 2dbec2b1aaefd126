// The bar above the rules: what the search is doing, and the buttons that drive it.

import { whileBusy } from "../api.js";
import { byId, fill, icon, toast } from "../dom.js";
import { count } from "../format.js";
import { describeHint } from "./hints.js";

const TROUBLES = {
  lost: "The connection to the server is lost. Trying again… Every hint that you gave is kept.",
  withdrawn: "This session was deleted, or is no longer shared with you.",
};

function stateInWords({ state, activity, round, complete }, guided) {
  if (state === "failed") return "Stopped by an error";
  if (state === "finished") return complete ? "Finished: every rule was tried" : "Finished";
  if (activity === "compiling") return "Compiling the search";
  if (activity === "replaying") return "Retracing its steps";
  if (state === "running") return guided ? `Searching, round ${round + 1}` : "Searching";
  return guided && round ? `Paused after round ${round}` : "Paused";
}

export const isOver = (frame) => ["finished", "failed"].includes(frame.state);

function showState(session, frame) {
  const connected = session.connection === "open";
  const state = byId("state");
  const words = connected ? stateInWords(frame, session.settings.guided) : "Disconnected";
  if (state.textContent !== words) state.textContent = words;
  state.dataset.state = frame.state;
  state.classList.toggle("loading", connected && (frame.state === "running" || !!frame.activity));
  byId("effort").textContent =
    `${count(frame.iterations, "iteration")} in ${frame.search_seconds < 0.1 ? "under 0.1" : frame.search_seconds.toFixed(1)} s`;
  const trouble = TROUBLES[session.connection] ?? frame.error ?? "";
  if (byId("trouble").textContent !== trouble) byId("trouble").textContent = trouble;
  byId("trouble").hidden = !trouble;
  byId("afterwards").hidden = !isOver(frame);
}

/** `onResume` is called when the person asks for more rules. */
export function setUpControls(session, onResume) {
  session.watch((frame) => showState(session, frame));
  if (!session.maySteer) return {};
  const [advance, finish, undoButton] = ["advance", "finish", "undo"].map(byId);

  function drive(type, from) {
    if (session.frame?.state !== from) return;
    if (type === "resume") onResume();
    session.act({ type });
  }
  const next = () => drive("resume", "paused");
  const pause = () => drive("pause", "running");

  async function undo() {
    const hint = session.frame?.feedback.at(-1);
    if (!hint) return;
    await whileBusy(undoButton, async () => {
      await session.act({ type: "undo", seq: hint.seq });
      const { verb, subject } = describeHint(hint);
      toast(`Undone: ${verb.toLowerCase()} ${subject}`);
    });
  }

  advance.addEventListener("click", (event) => {
    // The second click of a double click would pause the round that the first one began.
    if (event.detail < 2) (session.frame?.state === "paused" ? next : pause)();
  });
  finish.addEventListener("click", () => session.act({ type: "finish" }));
  undoButton.addEventListener("click", undo);

  session.watchChanges(
    (frame) => [frame.state, frame.feedback.length, session.connection],
    (frame) => {
      const onward = session.settings.guided ? "Next round" : "Resume";
      if (frame.state === "paused") fill(advance, onward, icon("next"));
      else fill(advance, icon("pause"), "Pause");
      advance.hidden = finish.hidden = undoButton.hidden = isOver(frame);
      advance.disabled = finish.disabled = session.connection !== "open";
      undoButton.ariaDisabled = String(!frame.feedback.length);
    },
  );
  return { next, pause, undo };
}
