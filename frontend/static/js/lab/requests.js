// Forms and buttons that make one call to the server.

import { ApiError, api, whileBusy } from "../api.js";
import { confirmDialog, errorNotice } from "../dom.js";

/** Calls `send(values, submitter)`. A refusal is shown at the foot of the form, which keeps its text. */
export function onSubmit(form, send) {
  let refusal = null;
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(event.submitter, async () => {
      refusal?.remove();
      try {
        await send(Object.fromEntries(new FormData(form)), event.submitter);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        refusal = form.appendChild(errorNotice(error));
      }
    });
  });
  return form;
}

/** The password of the `new_password` macro. */
export function chosenPassword({ password, again }) {
  if (password !== again) throw new ApiError("The two passwords differ.", 400);
  return password;
}

for (const control of document.querySelectorAll("[data-call]")) {
  const { method, path, body, question, detail } = JSON.parse(control.dataset.call);
  control.addEventListener("click", async () => {
    if (question && !(await confirmDialog(question, detail, control.textContent))) return;
    await api[method](path, body ?? undefined);
    location.reload();
  });
}
