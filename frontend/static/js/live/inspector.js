// The chosen rule up close: a condition on its column's histogram, and the rows behind the counts.

import { api, loadInto } from "../api.js";
import { button, byId, el, fill, icon, toast } from "../dom.js";
import { count } from "../format.js";
import { drawHistogram } from "../histogram.js";
import { showExamples } from "../molecules.js";
import { conclusionText, conditionChips } from "../rule-card.js";
import { describeHint } from "./hints.js";

export class Inspector {
  #rule = null;
  #condition = null;

  constructor(session, view) {
    Object.assign(this, { session, view });
    session.watchChanges(
      (frame) => frame.feedback.map((hint) => hint.seq),
      () => this.#showActions(),
    );
  }

  show() {
    const { chosen: rule, condition } = this.view;
    byId("inspector").hidden = !rule;
    if (!rule) return;
    const isAnother = rule.id !== this.#rule?.id;
    if (!isAnother && condition === this.#condition) return;
    this.#rule = rule;
    this.#condition = condition;
    if (isAnother) this.#showRule(rule);
    this.#showCondition(rule, condition);
    this.#showActions();
  }

  #showRule(rule) {
    const chips = conditionChips(rule, (condition) => this.view.choose(rule, condition));
    chips.append(" ", el("strong.conclusion", `→ ${conclusionText(rule)}`));
    fill(byId("chosen-rule"), chips);
    const query = new URLSearchParams({ session: this.session.id, rule: rule.text });
    byId("to-workbench").search = query;
    const request = api.post(`${this.session.path}/examples`, rule);
    loadInto(byId("examples"), request, (groups) =>
      showExamples(byId("examples"), groups, [rule], this.session),
    );
  }

  #showCondition(rule, condition) {
    for (const chip of byId("chosen-rule").querySelectorAll(".condition")) {
      chip.ariaPressed = String(chip.dataset.column === condition.column);
    }
    byId("histogram").hidden = byId("definition").hidden = !condition;
    if (!condition) return;
    const request = api.post(`${this.session.path}/histogram`, { rule, column: condition.column });
    loadInto(byId("histogram"), request, (histogram) => {
      const missing = histogram.missing
        ? `${count(histogram.missing, "row")} without a value.`
        : "";
      const meaning = histogram.definition.replace(/([^.])$/, "$1.");
      byId("definition").textContent =
        `${meaning} The shaded range meets the condition. ${missing}`;
      return drawHistogram(byId("histogram"), histogram, condition);
    });
  }

  #showActions() {
    const condition = this.#condition;
    const place = byId("condition-actions");
    if (!condition || !this.session.maySteer) return fill(place);
    const { column } = condition;
    fill(
      place,
      this.#switch(
        { type: "pin", condition },
        "pin",
        "Pin condition",
        "Every new rule must hold it",
      ),
      this.#switch({ type: "favour", column }, "star", "Favour column", `Try ${column} first`),
      this.#switch({ type: "ban", column }, "ban", "Ban column", `Never use ${column} again`),
    );
  }

  /** A button that gives a hint, or takes it back if it stands. */
  #switch(hint, picture, words, title) {
    const { verb, subject } = describeHint(hint);
    const standing = this.session.frame.feedback.find(
      (each) => each.type === hint.type && !each.label && describeHint(each).subject === subject,
    );
    const press = async () => {
      await this.session.act(standing ? { type: "undo", seq: standing.seq } : hint);
      if (!standing) toast(`${verb} ${subject}. The next round follows it.`);
      this.view.release();
    };
    const attributes = { title, "aria-pressed": !!standing };
    return button(standing ? "small.primary" : "small", press, attributes, icon(picture), words);
  }
}
