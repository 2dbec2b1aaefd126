// Modal dialogs.

import { button, el } from "./dom.js";

/** Shows a dialog, which leaves the page when it closes. */
export function openDialog(title, ...content) {
  const dialog = el("dialog", { "aria-label": title }, el("div.stack", el("h2", title), content));
  dialog.addEventListener("close", () => dialog.remove());
  // The page's own shortcuts must not hear what is typed here.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export const closeButton = (text, attributes = {}) =>
  button("", ({ target }) => target.closest("dialog").close(), attributes, text);

/** A form's last line. */
export const answers = (verb, refusal = "Cancel") =>
  el("p.row", el("button.button.primary", verb), closeButton(refusal));

export function field(title, control) {
  control.id = `dialog-${control.name}`;
  return el("div.field", el("label", { for: control.id }, title), control);
}

/** Asks before something that cannot be undone. Resolves to whether the answer was yes. */
export function confirmDialog(question, detail, verb) {
  const yes = button("danger", () => dialog.close("yes"), verb);
  const no = closeButton("Cancel", { autofocus: true });
  const dialog = openDialog(question, el("p", detail), el("p.row", yes, no));
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
