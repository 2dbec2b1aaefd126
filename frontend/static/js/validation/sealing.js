// The dialog that seals a test set, behind a button with data-seal="<dataset id>".

import { api } from "../api.js";
import { byId } from "../dom.js";
import { onSubmit, readForm } from "../forms.js";

const opener = document.querySelector("[data-seal]");
const path = `/api/datasets/${opener.dataset.seal}/seal`;
const dialog = byId("seal-dialog");

opener.addEventListener("click", () => dialog.showModal());
byId("seal-cancel").addEventListener("click", () => dialog.close());
const form = onSubmit(dialog.querySelector("form"), async () => {
  const made = await api.post(path, readForm(form));
  location.assign(`/datasets/${made.id}/search`);
});

const seal = await api.get(path);
opener.hidden = seal.sealed_rows > 0;
byId("seal-too-late").hidden = !seal.mined_before;
