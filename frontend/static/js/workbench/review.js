// Sending rules for review, and answering a review with an edited version.

import { api, whileBusy } from "../api.js";
import { answers, confirmDialog, field, openDialog } from "../dialogs.js";
import { button, byId, el, toast } from "../dom.js";
import { onSubmit } from "../forms.js";
import { colleagueChoice } from "../lab/accounts.js";
import { conclusionText } from "../rule-card.js";
import { bench, drafts, page } from "./bench.js";
import { ticked } from "./pool.js";
import { anyOf } from "./summary.js";

const versionOf = (rules) => ({ ...bench.goal, rules: drafts(rules) });

function formAbout(rules, ...fields) {
  return el(
    "form.stack",
    el("div.stack.tight", anyOf(rules)),
    fields,
    field("Comment", el("textarea", { name: "text", rows: 3 })),
    answers("Send"),
  );
}

/** Whether it was sent: the owner may decline to open the dataset to the reviewer. */
async function send(body) {
  const path = `/api/datasets/${page.dataset}/reviews`;
  try {
    return await api.post(path, body);
  } catch (error) {
    if (error.status !== 409) throw error;
    const agreed = await confirmDialog("Share the dataset?", error.message, "Share and send");
    return agreed && api.post(path, { ...body, share: true });
  }
}

async function askForReview(rules) {
  const kind = rules.length > 1 ? "combination" : "rule";
  const value = `${conclusionText(bench.goal)} ${kind}`;
  const form = formAbout(
    rules,
    field("Reviewer", await colleagueChoice("reviewer")),
    field("Title", el("input", { name: "title", value, maxlength: 200 })),
  );
  const dialog = openDialog(`Send this ${kind} for review`, form);
  onSubmit(form, async (values) => {
    if (!(await send({ ...values, ...versionOf(rules) }))) return;
    dialog.close();
    toast(`Sent to ${values.reviewer}. The answer will be under Reviews.`);
  });
}

function answer(review, rules) {
  const form = onSubmit(formAbout(rules), async ({ text }) => {
    const remark = { type: "edit", text, version: versionOf(rules) };
    await api.post(`/api/reviews/${review.id}/remarks`, remark);
    location.assign(`/reviews/${review.id}`);
  });
  openDialog(`Answer ${review.sender} with this version`, form);
}

async function setUp() {
  const id = new URLSearchParams(location.search).get("review");
  const review = id && (await api.get(`/api/reviews/${encodeURIComponent(id)}`));
  if (review && review.dataset_id === page.dataset) {
    const link = el("a", { href: `/reviews/${review.id}` }, review.title);
    const advice = review.may_answer && " Change it and answer, or go back to accept or reject it.";
    byId("tabs").before(el("p.notice", `Sent for review by ${review.sender}: `, link, ".", advice));
  }
  const [text, act] =
    review?.may_answer && review.dataset_id === page.dataset
      ? ["Answer with this version", (rules) => answer(review, rules)]
      : ["Send for review", askForReview];
  const control = (words, rules) =>
    button("", ({ target }) => whileBusy(target, () => act(rules())), words);
  const dropsOthers = act !== askForReview && review.version.rules.length > 1;
  const alone = dropsOthers ? "Answer with this rule alone" : text;
  byId("rule-actions").prepend(control(alone, () => [bench.rule]));
  byId("union-actions").prepend(control(text, ticked));
}

export function setUpReview() {
  // The masthead offers reviews only where there is someone to send one to.
  if (byId("reviews-link")) setUp();
}
