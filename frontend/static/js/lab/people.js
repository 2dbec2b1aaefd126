// An admin's list of people.

import { api } from "../api.js";
import { byId } from "../dom.js";
import { onSubmit } from "../forms.js";
import { showSecret } from "./accounts.js";

function showInvitation({ name, link }) {
  const warning = `Whoever opens this link chooses the password of ${name}, so send it privately.`;
  showSecret("Invitation link", `${warning} It works once, and is not shown again.`, link);
}

onSubmit(byId("invite"), async (values) =>
  showInvitation(await api.post("/api/admin/users", values)),
);

for (const control of document.querySelectorAll("[data-invite]")) {
  control.addEventListener("click", () => api.post(control.dataset.invite).then(showInvitation));
}
