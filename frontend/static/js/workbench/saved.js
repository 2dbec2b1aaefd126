// Naming, annotating and keeping rules and combinations.

import { api, loadInto } from "../api.js";
import { answers, confirmDialog, field, openDialog } from "../dialogs.js";
import { button, byId, el, empty, fill, icon, toast } from "../dom.js";
import { count, moment } from "../format.js";
import { onSubmit } from "../forms.js";
import { conclusionText } from "../rule-card.js";
import { address, announce, ask, bench, drafts, on, page, setGoal, whenShown } from "./bench.js";
import { exportMenu } from "./downloads.js";
import { inspect } from "./editor.js";
import { setTicked } from "./pool.js";
import { anyOf } from "./summary.js";

function askForName(title, start, keep) {
  const name = el("input", {
    name: "name",
    value: start.name,
    required: true,
    maxlength: page.longestName,
  });
  const placeholder = "Why it matters, what to check next";
  const note = el("textarea", { name: "note", rows: 4, placeholder }, start.note);
  const form = el("form.stack", field("Name", name), field("Note", note), answers("Save"));
  const dialog = openDialog(title, form);
  name.select();
  onSubmit(form, async () => {
    await keep({ name: name.value, note: note.value });
    dialog.close();
    toast(`Saved “${name.value}”.`);
    announce("saved");
  });
}

export function save(rules) {
  const kind = rules.length > 1 ? "combination" : "rule";
  const start = { name: `${conclusionText(bench.goal)} ${kind}`, note: "" };
  askForName(`Save this ${kind}`, start, (words) =>
    ask("saved", { ...words, rules: drafts(rules) }),
  );
}

function open(item) {
  if (item.rules.length === 1) inspect(item.rules[0]);
  else {
    setGoal(item);
    setTicked(item.rules, "reopen");
    inspect(item.rules[0]);
  }
  announce("open", item.rules.length === 1 ? "inspect" : "combine");
}

async function remove(item) {
  const detail = "Its rules stay in the log.";
  if (!(await confirmDialog(`Delete “${item.name}”?`, detail, "Delete"))) return;
  await api.delete(address(`saved/${item.id}`));
  announce("saved");
}

function card(item) {
  const rename = () =>
    askForName("Name and note", item, (words) => api.patch(address(`saved/${item.id}`), words));
  const about = `${conclusionText(item)} · ${count(item.rules.length, "rule")} · ${moment(item.created_at)}`;
  return el(
    "article.card.stack.tight",
    { "aria-label": item.name },
    el(
      "div.spread",
      el("div", el("h2", item.name), el("p.hint", about)),
      el(
        "p.row",
        button("", () => open(item), "Open"),
        button("", () => announce("apply", item.id), "Apply"),
        exportMenu(() => item),
        button(
          "quiet.small",
          rename,
          { "aria-label": "Change the name or note", title: "Name and note" },
          icon("pencil"),
        ),
        button(
          "quiet.small",
          () => remove(item),
          { "aria-label": "Delete", title: "Delete" },
          icon("trash"),
        ),
      ),
    ),
    anyOf(item.rules),
    item.note && el("p.note", item.note),
  );
}

export const savedItems = () => api.get(address("saved"));

const load = whenShown("saved", () => {
  const none = empty(
    "Nothing saved yet",
    "Save a rule or a combination, to use it on new data or come back to it.",
  );
  loadInto(byId("saved"), savedItems(), (items) =>
    fill(byId("saved"), items.length ? items.map(card) : none),
  );
});
on("saved", load);
load();
