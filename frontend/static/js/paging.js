// Long lists, a page at a time.

import { whileBusy } from "./api.js";
import { button } from "./dom.js";
import { whole } from "./format.js";

/** Lengthens `list` until it has `total` children. `pageAt(offset)` gives or promises the next. */
export function moreButton(list, total, pageAt) {
  const more = button("quiet.small", () => whileBusy(more, lengthen));

  async function lengthen() {
    const added = await pageAt(list.children.length);
    list.append(...added);
    (added[0]?.querySelector("a, button") ?? added[0])?.focus({ preventScroll: true });
    showWhatIsLeft();
  }

  function showWhatIsLeft() {
    const left = total - list.children.length;
    more.hidden = left <= 0;
    more.textContent = `Show more (${whole(left)} left)`;
  }

  showWhatIsLeft();
  return more;
}

/** Fills `list` with the first of `items`, each as `draw` makes it, and gives the button. */
export function paged(list, items, size, draw) {
  const pageAt = (offset) => items.slice(offset, offset + size).map(draw);
  list.append(...pageAt(0));
  return moreButton(list, items.length, pageAt);
}
