// The chosen rule up close: a condition on its column's histogram, and the rows behind the counts.

import { api, loadInto } from "../api.js";
import { button, byId, el, fill, icon, toast } from "../dom.js";
import { count, score, whole } from "../format.js";
import { drawHistogram } from "../histogram.js";
import { moleculeGrid } from "../molecule-grid.js";
import { conclusionText, conditionChips } from "../rule-card.js";
import { describeHint } from "./hints.js";

export class Inspector {
  #rule = null;
  #condition = null;
  #group = 0;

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
    chips.append(" → ", el("strong.conclusion", conclusionText(rule)));
    fill(byId("chosen-rule"), chips);
    const query = new URLSearchParams({ session: this.session.id, rule: rule.text });
    byId("to-workbench").search = query;
    const request = api.post(`${this.session.path}/examples`, rule);
    loadInto(byId("examples"), request, (groups) => this.#showExamples(rule, groups));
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
    const focused = [...place.children].indexOf(document.activeElement);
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
    return place.children[focused]?.focus();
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

  #showExamples(rule, groups) {
    const { datasetId, drawn, noun } = this.session;
    const marks = new URLSearchParams(rule.conditions.map(({ column }) => ["mark", column]));
    const molecule = ({ row, name, labels, value }) => ({
      name,
      image: drawn && `/api/datasets/${datasetId}/rows/${row}/drawing.svg?${marks}`,
      caption:
        value === null
          ? labels.slice(0, 5).join(", ") + (labels.length > 5 ? ", …" : "")
          : score(value),
      title: `Row ${row}`,
    });
    const list = el("div.stack.tight");
    const chips = groups.map((group, position) =>
      el(
        "button.chip",
        { type: "button", onclick: () => open(position) },
        el(`span.swatch.${group.name.replace(" ", "-")}`, { hidden: this.session.numeric }),
        group.name,
        el("small", whole(group.count)),
      ),
    );
    const open = (position) => {
      this.#group = position;
      const { rows, count: total, name } = groups[position];
      for (const chip of chips) chip.ariaPressed = String(chip === chips[position]);
      fill(
        list,
        total ? moleculeGrid(rows.map(molecule), 8) : el("p.hint", `This rule has no ${name}.`),
        total > 0 && drawn && el("p.hint", "Coloured atoms are those that a condition counts."),
        total > rows.length && el("p.hint", `The first ${count(rows.length, noun)} are listed.`),
      );
    };
    open(this.#group);
    fill(byId("examples"), el("div.row.tight", chips), list);
  }
}
