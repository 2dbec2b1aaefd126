// Molecules side by side, a page at a time.

import { button, el } from "./dom.js";
import { whole } from "./format.js";

function tile({ name, image, caption, title, href }) {
  return el(
    "li",
    { title },
    image && el("img", { src: image, alt: `Structure of ${name}`, loading: "lazy" }),
    el("strong", { title: name }, href ? el("a", { href }, name) : name),
    caption && el("div.muted", caption),
  );
}

/** Each molecule is {name, image (an address), caption, title, href}; only the name is needed. */
export function moleculeGrid(molecules, pageSize = 12) {
  const list = el("ul.molecules");
  const more = button("quiet.small", showMore);

  function showMore() {
    const shown = list.children.length;
    list.append(...molecules.slice(shown, shown + pageSize).map(tile));
    const left = molecules.length - list.children.length;
    more.hidden = left === 0;
    more.textContent = `Show more (${whole(left)} left)`;
  }

  showMore();
  return el("div.stack.tight", list, more);
}
