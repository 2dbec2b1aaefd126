// The tab of hints: those in force, bans and favours, and a rule of one's own.

import { api } from "../api.js";
import { button, byId, el, fill, icon } from "../dom.js";
import { onSubmit } from "../forms.js";
import { ruleCard } from "../rule-card.js";
import { describeHint, hintList } from "./hints.js";

function showHints(session, { feedback }) {
  const undo = (hint) => {
    const { verb, subject } = describeHint(hint);
    const press = () => session.act({ type: "undo", seq: hint.seq });
    const label = { "aria-label": `Undo: ${verb} ${subject}` };
    return session.maySteer && button("quiet.small", press, label, icon("undo"), "Undo");
  };
  const none = el(
    "p.muted",
    "None yet. Likes, dislikes, bans and pins are listed here, each with an undo.",
  );
  byId("hint-count").textContent = feedback.length;
  fill(byId("hints"), feedback.length ? hintList(feedback.toReversed(), session.noun, undo) : none);
}

function setUpLeaning(session, form) {
  onSubmit(form, async ({ subject }, { value: type }) => {
    const [, kind, name] = subject.match(/^(\w+):(.*)$/s);
    await session.act({ type, [kind]: name });
    form.reset();
  });
}

function setUpOwnRule(session, view, form) {
  const { text } = form.elements;
  view.addEventListener("choice", () => {
    if (view.chosen) text.placeholder = `such as ${view.chosen.text}`;
  });
  onSubmit(form, async (typed) => {
    const result = fill(byId("own-rule-result"));
    const rule = await api.post(`${session.path}/typed-rule`, typed);
    await session.act({ type: "seed", rule });
    fill(result, ruleCard(rule, { noun: session.noun, measure: session.settings.measure }));
    view.choose(rule);
  });
}

export function setUpSteering(session, view) {
  session.watchChanges(
    (frame) => frame.feedback.map((hint) => hint.seq),
    (frame) => showHints(session, frame),
  );
  if (!session.maySteer) return;
  setUpLeaning(session, byId("leaning"));
  setUpOwnRule(session, view, byId("own-rule"));
}
