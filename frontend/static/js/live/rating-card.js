// A rule card that can be liked or disliked. Its size never depends on its rating.

import { whileBusy } from "../api.js";
import { button, el, icon } from "../dom.js";
import { ruleCard } from "../rule-card.js";
import { reasonInWords } from "./hints.js";

function reasonsFor(rule) {
  return [
    { reason: "known" },
    { reason: "molecules" },
    ...(rule.conditions.length > 1 ? [{ reason: "too_long" }] : []),
    ...rule.conditions.map(({ column }) => ({ reason: "descriptor", column })),
  ];
}

export class RatingCard {
  #reasons = null;

  /** `seen` gives the frame that the card came from; `onChoose` gets (rule, condition). */
  constructor(session, rule, { seen, onChoose, onRate }) {
    Object.assign(this, { session, rule, seen, onRate });
    const rater = (type, name) =>
      button(
        `small.rate.${type}`,
        () => this.toggle(type),
        { "aria-label": name, title: `${name} (${name[0]})` },
        icon(type),
      );
    this.buttons = { like: rater("like", "Like"), dislike: rater("dislike", "Dislike") };
    this.badge = el("span.badge.warning", { hidden: true, title: "Not there a round ago" }, "new");
    this.why = el("p.why");
    this.element = ruleCard(rule, {
      noun: session.noun,
      measure: session.settings.measure,
      actions: el(
        "div.row.card-actions",
        this.badge,
        session.maySteer && Object.values(this.buttons),
      ),
      overallMean: session.overallMean,
      footer: el("div.card-foot", this.why, el("span.chance")),
      onCondition: (condition) => onChoose(rule, condition),
    });
    this.element.addEventListener("focusin", () => onChoose(rule));
    this.element.addEventListener("pointerdown", () => onChoose(rule));
  }

  /** Gives the rating, or takes it back if it already stands. */
  toggle(type) {
    if (this.session.ratingOf(this.rule)?.type !== type) return this.#rate({ type });
    return whileBusy(this.buttons[type], () => this.session.unrate(this.rule, this.seen()));
  }

  #rate(rating) {
    this.onRate();
    return this.session.act({ ...rating, rule: this.rule }, this.seen());
  }

  update({ chosen, isNew, why = "" }) {
    const rating = this.session.ratingOf(this.rule);
    this.element.dataset.rating = rating?.type ?? "";
    this.element.ariaCurrent = String(chosen);
    for (const [type, control] of Object.entries(this.buttons)) {
      control.ariaPressed = String(rating?.type === type);
    }
    this.badge.hidden = !isNew;
    this.why.textContent = this.why.title = why;
    this.#showReasons(this.session.maySteer && rating?.type === "dislike" ? rating : null);
  }

  setTabStop(isStop) {
    for (const control of [this.element, ...this.element.querySelectorAll("button")]) {
      control.tabIndex = isStop ? 0 : -1;
    }
  }

  #showReasons(dislike) {
    if (!dislike) {
      this.#reasons?.remove();
      this.#reasons = null;
      return;
    }
    const reasons = reasonsFor(this.rule);
    this.#reasons ??= this.element.appendChild(
      el(
        "div.row.reasons",
        { role: "group", "aria-label": "Reason for the dislike" },
        el("span.hint", "Why? (optional)"),
        reasons.map((reason) => this.#reasonChip(reason)),
      ),
    );
    this.#reasons.querySelectorAll(".chip").forEach((chip, position) => {
      const { reason, column = null } = reasons[position];
      chip.ariaPressed = String(dislike.reason === reason && (dislike.column ?? null) === column);
    });
  }

  #reasonChip(reason) {
    const onclick = ({ currentTarget }) =>
      this.#rate({ type: "dislike", ...(currentTarget.ariaPressed === "true" ? {} : reason) });
    return el("button.chip", { type: "button", onclick }, reasonInWords(reason, this.session.noun));
  }
}
