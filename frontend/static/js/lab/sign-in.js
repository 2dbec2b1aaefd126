// Signing in, and joining by invitation.

import { ApiError, api } from "../api.js";
import { byId } from "../dom.js";
import { onSubmit } from "../forms.js";
import { chosenPassword } from "./accounts.js";

// The form stands in for whatever page was asked for, so loading that again goes on to it.
onSubmit(byId("sign-in"), async (values) => {
  await api.post("/api/sign-in", values);
  location.reload();
});

onSubmit(byId("join"), async (values) => {
  const token = location.hash.slice(1);
  if (!token) throw new ApiError("This link is cut short. Copy all of it, past the #.", 400);
  const account = await api.post("/api/join", { token, password: chosenPassword(values) });
  history.replaceState(null, "", location.pathname);
  byId("joined-name").textContent = account.name;
  byId("join").hidden = true;
  byId("joined").hidden = false;
});
