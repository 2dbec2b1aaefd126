// The buttons of the home page and of the list of sessions.

import { api, whileBusy } from "./api.js";
import { byId, confirmDialog } from "./dom.js";

const demoButton = byId("open-demo");
demoButton?.addEventListener("click", () =>
  whileBusy(demoButton, async () => {
    const demo = await api.post("/api/datasets/demo");
    location.assign(`/datasets/${demo.id}/search?target=musk`);
  }),
);

for (const control of document.querySelectorAll("[data-delete]")) {
  control.addEventListener("click", async () => {
    if (!(await confirmDialog(control.dataset.question, control.dataset.detail, "Delete"))) return;
    await api.delete(control.dataset.delete);
    location.reload();
  });
}
