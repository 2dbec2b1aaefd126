// A grid of rule cards that holds still while a person works on it. Newer rules wait until the
// pointer leaves, or, once a card is rated, until they are asked for.

import { button, el, empty, fill, loading } from "../dom.js";
import { whole } from "../format.js";
import { conclusionText } from "../rule-card.js";
import { RatingCard } from "./rating-card.js";

const PAGE_SIZE = 60;
// A pointer that only crosses the board on its way from "Next round" is not yet reading it.
const SETTLING_MS = 600;

const idsOf = (rules) => rules.map((rule) => rule.id).join();

function placeholder(frame, list) {
  if (frame.activity === "compiling") {
    return loading(
      "Compiling the search for this computer. This happens once and takes up to a minute.",
    );
  }
  if (frame.state === "running" || frame.activity) return loading("Following the first scents…");
  if (list === "proposals" && frame.rules.length) {
    return empty("Nothing left to rate", "Go on to the next round, or look at the best rules.");
  }
  const advice = "Let rules cover fewer rows or hold more conditions, or take back a ban or a pin.";
  return empty("No rules found", frame.step ? advice : "The search has not begun.");
}

export class Board {
  /** The frame whose rules are on screen. */
  shown = null;
  cards = new Map();
  #label = null;
  #limit = PAGE_SIZE;
  #reading = false;
  #rated = false;
  #releasedAt = performance.now();

  /** `list` is "rules" or "proposals"; `view` is the page's shared state (see view.js). */
  constructor(panel, session, list, view) {
    Object.assign(this, { panel, session, list, view });
    this.note = el("p.hint");
    this.newer = button("small", () => this.release(), { hidden: true }, "Show newer rules");
    this.labels = el("div.board-labels", { role: "group", "aria-label": "Labels found" });
    this.labels.hidden = !session.severalConclusions;
    this.grid = el("div.grid.board", loading("Following the first scents…"));
    this.more = button("quiet", () => this.#showMore(), { hidden: true }, "Show more rules");
    fill(
      panel,
      el("div.board-note", this.note, this.newer, [...panel.children]),
      this.labels,
      this.grid,
      this.more,
    );

    this.grid.addEventListener("pointermove", () => {
      if (performance.now() > this.#releasedAt + SETTLING_MS) this.hold();
    });
    this.grid.addEventListener("wheel", () => this.hold(), { passive: true });
    this.grid.addEventListener("pointerdown", () => this.hold());
    this.grid.addEventListener("keyup", (event) => event.key === "Tab" && this.hold());
    this.grid.addEventListener("scrollend", () => this.#followSwipe());
    this.grid.addEventListener("pointerleave", () => {
      this.#reading = false;
      this.refresh();
    });
  }

  get rules() {
    return [...this.cards.values()].map((card) => card.rule);
  }

  hold() {
    this.#reading = this.cards.size > 0;
  }

  /** Lets the latest rules in. */
  release() {
    this.#reading = this.#rated = false;
    this.#releasedAt = performance.now();
    this.refresh();
  }

  refresh() {
    const { frame } = this.session;
    if (!frame || this.panel.hidden) return;
    const differs = !this.shown || idsOf(frame[this.list]) !== idsOf(this.shown[this.list]);
    const held = this.#reading || this.#rated;
    this.newer.hidden = !(differs && held);
    if (!differs || !held) this.shown = frame;
    if ((differs && !held) || !this.cards.size) this.#layOut();
    this.decorate();
  }

  decorate() {
    this.note.textContent = this.note.title = this.view.noteOn(this.list);
    // Tab passes through one card, and the arrow keys move between them.
    const stop = this.cards.get(this.view.chosen?.id) ?? this.cards.values().next().value;
    for (const card of this.cards.values()) {
      card.update(this.view.marksOf(card.rule, this.list));
      card.setTabStop(card === stop);
    }
  }

  /** On a narrow screen the cards lie in one row, and the one swiped into view is chosen. */
  #followSwipe() {
    const { left, right } = this.grid.getBoundingClientRect();
    const inView = [...this.cards.values()].filter(({ element }) => {
      const box = element.getBoundingClientRect();
      return box.left >= left && box.right <= right;
    });
    const isChosen = ({ rule }) => rule.id === this.view.chosen?.id;
    if (inView.length && !inView.some(isChosen)) this.view.choose(inView[0].rule);
  }

  #showMore() {
    this.#limit += PAGE_SIZE;
    this.#layOut();
  }

  #layOut() {
    const all = this.shown[this.list];
    if (!all.some((rule) => conclusionText(rule) === this.#label)) this.#label = null;
    const rules = all.filter((rule) => [null, conclusionText(rule)].includes(this.#label));
    const focused = this.grid.contains(document.activeElement);
    this.cards = new Map(rules.slice(0, this.#limit).map((rule) => [rule.id, this.#card(rule)]));
    const elements = [...this.cards.values()].map((card) => card.element);
    fill(this.grid, elements.length ? elements : placeholder(this.shown, this.list));
    this.more.hidden = rules.length <= this.#limit;
    this.#showLabels(all);
    this.view.laidOut(this);
    if (focused) this.cards.get(this.view.chosen?.id)?.element.focus({ preventScroll: true });
  }

  #card(rule) {
    return (
      this.cards.get(rule.id) ??
      new RatingCard(this.session, rule, {
        seen: () => this.shown,
        onChoose: (chosen, condition) => this.view.choose(chosen, condition),
        onRate: () => {
          this.#rated = true;
        },
      })
    );
  }

  #showLabels(rules) {
    const chip = (label, text, total) => {
      const onclick = () => {
        this.#label = label;
        this.#layOut();
      };
      const attributes = { type: "button", "aria-pressed": label === this.#label, onclick };
      return el("button.chip", attributes, text, el("small", whole(total)));
    };
    const groups = [...Map.groupBy(rules, conclusionText)];
    fill(
      this.labels,
      rules.length > 0 && [el("span.eyebrow", "Found"), chip(null, "all", rules.length)],
      groups.map(([label, group]) => chip(label, label, group.length)),
    );
  }
}
