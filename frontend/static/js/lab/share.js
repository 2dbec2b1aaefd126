// Sharing a dataset or a session.

import { api, whileBusy } from "../api.js";
import { answers, field, openDialog } from "../dialogs.js";
import { button, byId, el, fill } from "../dom.js";
import { onSubmit } from "../forms.js";
import { colleagueChoice } from "./accounts.js";

const WORDS = {
  dataset: {
    view: "view it",
    steer: "view it and search it",
    detail: "They get all its rows, structures and files. Your sessions on it stay private.",
  },
  session: {
    view: "watch it",
    steer: "watch it and steer it",
    detail: "They can then view its whole dataset too, with every structure.",
  },
};

const opener = byId("share");
const { kind, id } = opener.dataset;
const words = WORDS[kind];
const path = `/api/${kind}s/${id}/shares`;
const list = el("div.stack.tight");

function show(shares) {
  const row = ({ user_id: userId, user, level }) => {
    const stop = () => api.delete(`${path}/${userId}`).then(refresh);
    return el(
      "div.spread",
      el("p.grow", el("strong", user), ` may ${words[level]}`),
      button("quiet.small", stop, { "aria-label": `Stop sharing with ${user}` }, "Stop"),
    );
  };
  fill(list, shares.length ? shares.map(row) : el("p.muted", "It is shared with nobody."));
}

const refresh = () => api.get(path).then(show);

async function open() {
  const [people] = await Promise.all([colleagueChoice("user"), refresh()]);
  const levels = ["view", "steer"].map((value) => el("option", { value }, words[value]));
  const form = el(
    "form.stack",
    el(
      "div.halves",
      field("With", people),
      field("Who may", el("select", { name: "level" }, levels)),
    ),
    el("p.hint", `${words.detail} Admins can always view it.`),
    answers("Share", "Done"),
  );
  onSubmit(form, (grant) => api.put(path, grant).then(show));
  openDialog(`Share this ${kind}`, list, form);
}

opener.addEventListener("click", () => whileBusy(opener, open));
