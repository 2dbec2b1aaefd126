// Step, scrub and play through the entries of a log.

import { byId } from "../dom.js";

// People stop for minutes, and rounds take an instant: neither plays well as it was.
const [SHORTEST_WAIT_MS, LONGEST_WAIT_MS] = [800, 3000];

/** `show(entry)` may be slow; playing waits for it. Returns moveTo(seq). */
export function setUpTimeline(log, show) {
  const [scrub, play, speed] = ["scrub", "play", "speed"].map(byId);
  let seq = 0;
  let playing = false;
  let timer = null;

  function setPlaying(on) {
    playing = on;
    play.textContent = on ? "Pause" : "Play";
    clearTimeout(timer);
  }

  function schedule() {
    clearTimeout(timer);
    if (!playing) return;
    const gap = new Date(log[seq].at) - new Date(log[seq - 1].at);
    const wait = Math.min(Math.max(gap, SHORTEST_WAIT_MS), LONGEST_WAIT_MS) / speed.value;
    timer = setTimeout(() => goTo(seq + 1), wait);
  }

  async function goTo(wanted) {
    seq = Math.min(Math.max(wanted, 1), log.length);
    scrub.value = seq;
    byId("position").textContent = `${seq} of ${log.length}`;
    byId("back").ariaDisabled = String(seq === 1);
    byId("forward").ariaDisabled = String(seq === log.length);
    if (seq === log.length) setPlaying(false);
    await show(log[seq - 1]);
    schedule();
  }

  function moveTo(wanted) {
    setPlaying(false);
    return goTo(wanted);
  }

  scrub.max = log.length;
  scrub.addEventListener("input", () => moveTo(scrub.valueAsNumber));
  byId("back").addEventListener("click", () => moveTo(seq - 1));
  byId("forward").addEventListener("click", () => moveTo(seq + 1));
  speed.addEventListener("change", schedule);
  play.addEventListener("click", () => {
    setPlaying(!playing);
    if (playing) goTo(seq === log.length ? 1 : seq + 1);
  });
  addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const modified = event.altKey || event.metaKey;
    if (move && !modified && !event.target.matches("input, select")) moveTo(seq + move);
  });
  return moveTo;
}
