// The page's end of a mining session: frames come in over a socket, actions go out over HTTP.

import { api } from "../api.js";

const ACCESS_WITHDRAWN = 4403;
const LONGEST_RETRY_MS = 4000;

export class LiveSession {
  frame = null;
  /** "open", "lost" (and being retried) or "withdrawn". */
  connection = "open";
  #listeners = [];
  #failures = 0;

  /** `facts` is the page's data: id, datasetId, settings, noun, numeric, maySteer. */
  constructor(facts) {
    Object.assign(this, facts);
    this.path = `/api/sessions/${facts.id}`;
  }

  /** Calls `listener` with each frame, and again when the connection changes. */
  watch(listener) {
    this.#listeners.push(listener);
  }

  /** Like `watch`, but only for frames in which `keyOf` differs from the frame before. */
  watchChanges(keyOf, listener) {
    let last;
    this.watch((frame) => {
      const key = JSON.stringify(keyOf(frame));
      if (key === last) return;
      last = key;
      listener(frame);
    });
  }

  show(frame) {
    this.frame = frame;
    for (const listener of this.#listeners) listener(frame);
  }

  connect() {
    const address = new URL(`${this.path}/stream?after=${this.frame?.seq ?? 0}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      this.#failures = 0;
      this.connection = "open";
      if (message.type === "frame") this.show(message);
    };
    socket.onclose = (event) => {
      this.connection = event.code === ACCESS_WITHDRAWN ? "withdrawn" : "lost";
      if (this.frame) this.show(this.frame);
      else api.get(this.path).then((frame) => this.frame ?? this.show(frame));
      if (this.connection === "withdrawn") return;
      setTimeout(() => this.connect(), Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS));
    };
  }

  /** `seen` is the frame that the person was looking at, which may be older than the latest. */
  act(action, seen = this.frame) {
    return api.post(`${this.path}/actions`, { ...action, step: seen?.step, seen_seq: seen?.seq });
  }

  /** One undo brings back the rating before, such as the same dislike without its reason. */
  async unrate(rule, seen) {
    let rating = this.ratingOf(rule);
    while (rating) {
      await this.act({ type: "undo", seq: rating.seq }, seen);
      rating = this.ratingOf(rule, await api.get(this.path));
    }
  }

  /** The like or dislike that stands on `rule`, if there is one. */
  ratingOf(rule, frame = this.frame) {
    return frame.feedback.findLast(
      (hint) => ["like", "dislike"].includes(hint.type) && hint.rule.id === rule.id,
    );
  }
}
