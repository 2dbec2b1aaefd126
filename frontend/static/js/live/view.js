// What the parts of the live view share: the board in front, the chosen rule, and the remarks
// that cards carry.

import { byId } from "../dom.js";
import { Board } from "./board.js";
import { changeInWords } from "./changes.js";
import { isOver } from "./controls.js";

export class View extends EventTarget {
  chosen = null;
  condition = null;
  /** Why each proposal is made, by rule id. */
  reasons = {};
  /** The frame at the end of the round before this one. */
  lastRound = null;
  #byHand = false;

  constructor(session) {
    super();
    this.session = session;
    this.boards = ["proposals", "rules"].map((list) => new Board(byId(list), session, list, this));
    session.watch(() => this.board?.refresh());
  }

  /** Undefined while another tab is in front. */
  get board() {
    return this.boards.find((board) => !board.panel.hidden);
  }

  release() {
    for (const board of this.boards) board.release();
  }

  /** Without a condition, a rule that is already chosen keeps the one it has. */
  choose(rule, condition) {
    this.#byHand = true;
    this.#show(rule, condition);
  }

  #show(rule, condition) {
    if (rule?.id === this.chosen?.id && !condition) return;
    this.chosen = rule;
    this.condition = condition ?? rule?.conditions[0];
    this.board?.decorate();
    this.dispatchEvent(new Event("choice"));
  }

  /** Until the person chooses a rule, the first card stands in. */
  laidOut(board) {
    this.#byHand &&= board.cards.has(this.chosen?.id);
    if (!this.#byHand) this.#show(board.rules[0]);
    board.decorate();
    this.dispatchEvent(new Event("layout"));
  }

  remark(remarks) {
    Object.assign(this, remarks);
    if (this.session.frame) this.board?.decorate();
  }

  marksOf(rule, list) {
    const before = this.lastRound && [...this.lastRound.rules, ...this.lastRound.proposals];
    return {
      chosen: rule.id === this.chosen?.id,
      isNew: list === "rules" && !!before && !before.some(({ id }) => id === rule.id),
      why: list === "proposals" ? this.reasons[rule.id] : "",
    };
  }

  noteOn(list) {
    const { frame, maySteer, settings } = this.session;
    if (list === "rules") return "Scored on the rows that were mined. Expect less on new ones.";
    if (this.lastRound && frame.state === "paused") return changeInWords(this.lastRound, frame);
    if (!maySteer || isOver(frame)) return "Rules that nobody has rated yet.";
    return `Like or dislike any of these${settings.guided ? ", then press Next round" : ""}.`;
  }
}
