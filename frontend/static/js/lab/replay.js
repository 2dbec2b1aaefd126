// A session played again: at each entry of its log, what was on screen and what was done.

import { api, loadInto } from "../api.js";
import { byId, el, empty, fill, pageData } from "../dom.js";
import { count } from "../format.js";
import { describeHint, hintList } from "../live/hints.js";
import { drawRules } from "../live/overview.js";
import { isNumeric, ruleCard } from "../rule-card.js";
import { describeEntry } from "./deeds.js";
import { setUpTimeline } from "./timeline.js";
import "./verify.js";

const { id, noun, settings } = pageData();
const path = `/api/sessions/${id}`;
const log = await api.get(`${path}/log`);
const frames = new Map();

const sawFrame = (entry) => entry.seen_seq !== undefined;
const badge = ({ verb, tone }) => el(`span.badge.${tone}`, verb);

async function frameAt(step, seq) {
  const address = `${path}/frames/${step}?seq=${seq}`;
  if (!frames.has(address)) frames.set(address, await api.get(address));
  return frames.get(address);
}

/** What the person was looking at; for any other entry, the frame that it led to. */
async function frameOf(entry) {
  if (!sawFrame(entry)) return frameAt(entry.step, entry.seq);
  // Cards hold still while they are rated, so their frame may be older than the ratings on them.
  const before = log[entry.seq - 2];
  const [seen, { feedback }] = await Promise.all([
    frameAt(entry.seen_step, entry.seen_seq),
    frameAt(before.step, before.seq),
  ]);
  return { ...seen, feedback };
}

function caption(entry, frame) {
  const when = `step ${frame.step}, ${count(frame.round, "round")} done, ${frame.state}`;
  if (sawFrame(entry)) {
    const late = entry.step > frame.step ? ` The search had moved on to step ${entry.step}.` : "";
    return `On screen when this was done: ${when}.${late}`;
  }
  const lost = "seen_step" in entry ? `The screen of step ${entry.seen_step} was not kept. ` : "";
  return `${lost}The session just after this: ${when}.`;
}

function showFrame(entry, frame) {
  const deed = describeEntry(entry, log, noun);
  const target = entry.undoes ? log[entry.undoes - 1].rule : entry.rule;
  const ratingOf = (rule) =>
    frame.feedback.find((hint) => hint.rule_id === rule.id && hint.type !== "seed");
  const isTarget = (rule) => rule.id === target?.id;
  function card(rule) {
    const said = isTarget(rule) ? deed : ratingOf(rule) && describeHint(ratingOf(rule));
    const element = ruleCard(rule, {
      noun,
      measure: settings.measure,
      actions: said && badge(said),
    });
    element.ariaCurrent = String(isTarget(rule));
    return element;
  }
  const board = (title, rules) =>
    rules.length > 0 &&
    el(
      "section.stack.tight",
      { "aria-label": title },
      el("h2", title),
      el("div.grid", rules.map(card)),
    );
  const shown = [...frame.proposals, ...frame.rules];
  fill(
    byId("boards"),
    board("From elsewhere", target && !shown.some(isTarget) ? [target] : []),
    board("To rate", frame.proposals),
    board("Best rules", frame.rules),
    shown.length === 0 && empty("No rules yet"),
  );
  byId("boards").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  byId("screen").textContent = caption(entry, frame);
  fill(
    byId("hints"),
    frame.feedback.length ? hintList(frame.feedback, noun) : el("p.hint", "None."),
  );
  const numeric = shown.some(isNumeric);
  return drawRules({ frame, noun, numeric, ratingOf }, { chosen: target, choose: () => {} });
}

function show(entry) {
  const deed = describeEntry(entry, log, noun);
  const at = new Date(entry.at).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  const who = el("strong", entry.user ?? "The search");
  fill(byId("deed"), el("span.hint", at), " ", who, " ", badge(deed), " ", deed.subject);
  // The log is one stop for Tab, and the arrow keys move within it.
  const left = byId("log").querySelector("[aria-current]");
  if (left) Object.assign(left, { ariaCurrent: null, tabIndex: -1 });
  const line = byId("log").children[entry.seq - 1];
  Object.assign(line.firstChild, { ariaCurrent: "step", tabIndex: 0 });
  if (left === document.activeElement) line.firstChild.focus();
  byId("log").scrollTop = line.offsetTop - byId("log").clientHeight / 2;
  return loadInto(byId("boards"), frameOf(entry), (frame) => showFrame(entry, frame));
}

const clock = (when) => new Date(when).toLocaleTimeString(undefined, { timeStyle: "short" });

function logLine(entry) {
  const deed = describeEntry(entry, log, noun);
  const choice = { type: "button", tabindex: -1, onclick: () => moveTo(entry.seq) };
  const heading = el(
    "span.row.tight",
    badge(deed),
    el("span.hint", entry.user),
    el("time.hint", clock(entry.at)),
  );
  return el("li", el("button", choice, heading, el("span.small", deed.subject)));
}

fill(byId("log"), log.map(logLine));
const moveTo = setUpTimeline(log, show);
// The first entries come before there is anything to see.
moveTo(log.find((entry) => entry.step > 0)?.seq ?? 1);
