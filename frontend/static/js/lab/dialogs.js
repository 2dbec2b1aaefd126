// The dialogs of sharing, review and accounts.

import { api } from "../api.js";
import { button, el } from "../dom.js";

/** Shows a dialog, which leaves the page when it closes. */
export function openDialog(title, ...content) {
  const dialog = el("dialog", { "aria-label": title }, el("div.stack", el("h2", title), content));
  dialog.addEventListener("close", () => dialog.remove());
  // The page's own shortcuts must not hear what is typed here.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export const closeButton = (text) =>
  button("", ({ target }) => target.closest("dialog").close(), text);

export function field(title, control) {
  control.id = `dialog-${control.name}`;
  return el("div.field", el("label", { for: control.id }, title), control);
}

/** A choice of everyone but oneself. It starts empty, so that nobody is picked by accident. */
export async function colleagueChoice(name) {
  const [me, people] = await Promise.all([api.get("/api/me"), api.get("/api/people")]);
  return el(
    "select",
    { name, required: true },
    el("option", { value: "" }, "Choose a person"),
    people.map(({ id, name }) => id !== me.id && el("option", { value: name }, name)),
  );
}

/** Shows a secret for the only time, then reloads the page to list it. */
export function showSecret(title, explanation, secret) {
  const text = el("input", { readonly: true, value: secret, "aria-label": title });
  const copy = async ({ target }) => {
    await navigator.clipboard.writeText(secret);
    target.textContent = "Copied";
  };
  // Browsers offer the clipboard only over TLS or on loopback.
  const buttons = [Boolean(navigator.clipboard) && button("primary", copy, "Copy")];
  const dialog = openDialog(
    title,
    el("p", explanation),
    text,
    el("p.row", buttons, closeButton("Done")),
  );
  text.select();
  dialog.addEventListener("close", () => location.reload());
}
