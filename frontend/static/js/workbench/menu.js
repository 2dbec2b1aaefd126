// A button that opens a list of actions.

import { button, el } from "../dom.js";

/** `items` are [text, action] pairs. */
export function menu(title, items) {
  const choose = (action) => {
    close();
    return action();
  };
  const close = () => {
    element.open = false;
    opener.focus();
  };
  const opener = el("summary.button", title);
  const element = el(
    "details.menu",
    { onkeydown: ({ key }) => key === "Escape" && close() },
    opener,
    el(
      "div.card",
      items.map(([text, action]) => button("quiet", () => choose(action), text)),
    ),
  );
  return element;
}

function closeOthers({ target }) {
  for (const open of document.querySelectorAll("details.menu[open]")) {
    open.open = open.contains(target);
  }
}

for (const type of ["click", "focusin"]) addEventListener(type, closeOthers);
