// One's own account.

import { api } from "../api.js";
import { closeButton, openDialog } from "../dialogs.js";
import { byId, el } from "../dom.js";
import { onSubmit } from "../forms.js";
import { chosenPassword, showSecret } from "./accounts.js";

onSubmit(byId("name-form"), async (values) => {
  await api.patch("/api/me", values);
  location.reload();
});

onSubmit(byId("password-form"), async (values) => {
  await api.put("/api/me/password", { password: chosenPassword(values), current: values.current });
  const done = openDialog("Your new password is set", el("p", closeButton("Done")));
  done.addEventListener("close", () => location.reload());
});

onSubmit(byId("token-form"), async ({ label, days }) => {
  const { token } = await api.post("/api/me/tokens", { label, days: Number(days) || null });
  showSecret("Your new token", "Copy it now: it is not shown again.", token);
});
