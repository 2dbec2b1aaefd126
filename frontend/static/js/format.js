// Numbers, times, lists and measures in words.

import { byId } from "./dom.js";

export const whole = (number) => number.toLocaleString("en");

export const count = (number, noun, plural = `${noun}s`) =>
  `${whole(number)} ${number === 1 ? noun : plural}`;

/** Rounds to a whole percentage, but never up to all or down to none. */
export function percent(share) {
  const rounded = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

export const score = (number) =>
  number.toLocaleString("en", Math.abs(number) < 1000 ? { maximumSignificantDigits: 3 } : {});

export const listed = (words) => new Intl.ListFormat("en").format(words);

export const moment = (when) =>
  new Date(when).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const MEASURES = JSON.parse(byId("measure-titles").textContent);
