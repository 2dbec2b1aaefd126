// The buttons of the `call_button` and `delete_button` macros.

import { api } from "./api.js";
import { confirmDialog } from "./dialogs.js";

for (const control of document.querySelectorAll("[data-call]")) {
  const { verb, method, path, body, question, detail, then } = JSON.parse(control.dataset.call);
  control.addEventListener("click", async () => {
    if (question && !(await confirmDialog(question, detail, verb))) return;
    await api[method](path, body ?? undefined);
    if (then) location.assign(then);
    else location.reload();
  });
}
