// What the pages on people have in common.

import { ApiError, api } from "../api.js";
import { closeButton, openDialog } from "../dialogs.js";
import { button, el } from "../dom.js";

/** The password of the `new_password` macro. */
export function chosenPassword({ password, again }) {
  if (password !== again) throw new ApiError("The two passwords differ.", 400);
  return password;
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
