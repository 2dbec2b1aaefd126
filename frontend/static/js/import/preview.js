// The preview of an import. Each change of an option reads the files again on the server.

import { api, whileBusy } from "../api.js";
import { byId, el, errorNotice, fill, pageData } from "../dom.js";
import { count, whole } from "../format.js";
import { readForm } from "../forms.js";
import { columnsView } from "./columns.js";
import { labelsView, noLabelsView } from "./labels.js";
import { reportView, withoutFlags } from "./report.js";

const address = `/api/imports/${pageData().id}`;
const form = byId("options");
const POLL_MILLISECONDS = 200;

let picked = {}; // kinds, roles and merge_labels: the options that are not in the form
let preview = null; // the last that could be read, kept on screen after a refusal
let reading = null;
let latest = 0;
let sending = Promise.resolve();

function options() {
  const smarts = byId("smarts")
    .value.split("\n")
    .filter((line) => line.trim());
  return { ...readForm(form), ...picked, smarts };
}

function restore({ kinds = {}, roles = {}, merge_labels = {}, smarts = {}, ...others }) {
  picked = { kinds, roles, merge_labels };
  byId("smarts").value = Object.entries(smarts)
    .map((pair) => pair.join("="))
    .join("\n");
  for (const [name, value] of Object.entries(others)) {
    const control = form.elements[name];
    if (control?.type === "checkbox") control.checked = value;
    else if (control) control.value = [value].flat().join("\n");
  }
}

function offerChoices({ choices, files }) {
  byId("file-names").textContent = files.join(" · ");
  for (const name of ["sheet", "behavior"]) {
    const [select, values] = [form.elements[name], choices[name] ?? []];
    select.closest(".field").hidden = values.length < 2;
    if (select.options.length > 1 || values.length < 2) continue;
    select.append(...values.map((value) => new Option(value, value)));
    if (name === "sheet") byId("file-options").open = true;
  }
  form.elements.join_on.closest(".field").hidden = !choices.join_on;
  fill(
    byId("join-keys"),
    (choices.join_on ?? []).map((key) => new Option(key, key)),
  );
}

function change(column, property, value) {
  const { kinds, roles } = picked;
  if (property === "kind") {
    picked.kinds = { ...kinds, [column.name]: value };
    if (roles[column.name] === "descriptor") delete roles[column.name];
  } else {
    // Naming one label column turns detection off, so those found so far are named with it.
    const labels = preview.columns.filter((each) => each.role === "label");
    const kept = value === "label" || column.role === "label" ? labels : [];
    const named = Object.fromEntries(kept.map((each) => [each.name, "label"]));
    picked.roles = { ...named, ...roles, [column.name]: value };
    if (value === "descriptor" && column.kind === "text") {
      picked.kinds = { ...kinds, [column.name]: "category" };
    }
  }
  readAgain();
}

function drawColumns() {
  const focused = document.activeElement.ariaLabel;
  fill(byId("columns"), columnsView(preview.columns, byId("column-filter").value, change));
  [...byId("columns").querySelectorAll("select")]
    .find((each) => each.ariaLabel === focused)
    ?.focus();
}

function draw() {
  const descriptors = preview.columns.filter((column) => column.role === "descriptor").length;
  const stat = (number, noun) =>
    el("div.stat", el("strong", whole(number)), " ", count(number, noun).split(" ")[1]);
  const noun = preview.has_structures ? "molecule" : "row";
  const stats = [
    stat(preview.rows, noun),
    stat(descriptors, "descriptor"),
    stat(preview.labels.length, "label"),
  ];
  fill(byId("status"), el("div.stats", stats));
  const merge = (merges) => {
    picked.merge_labels = merges;
    readAgain();
  };
  const makeLabels = (names) => {
    for (const name of names) picked.roles[name] = "label";
    readAgain();
  };
  fill(
    byId("labels"),
    preview.labels.length
      ? labelsView(preview, picked.merge_labels, merge)
      : noLabelsView(preview, makeLabels),
  );
  byId("no-descriptors").hidden = descriptors > 0;
  fill(byId("report"), reportView(preview.report, preview.rows));
  drawColumns();
  byId("molecule-options").hidden = !preview.has_structures;
  byId("result").hidden = false;
}

function refuse(message) {
  fill(byId("status"), el("strong", "This cannot be imported as it is."));
  fill(byId("refusal"), errorNotice({ message: withoutFlags(message) })).hidden = false;
  if (!preview) {
    byId("file-options").open = true;
    byId("molecule-options").hidden = false;
  }
  // The option that the message asks for.
  const remedy = form.elements[message.match(/\(--([a-z-]+)/)?.[1].replaceAll("-", "_")];
  if (remedy) {
    remedy.closest("details").open = true;
    remedy.focus({ preventScroll: true });
  }
  byId("refusal").scrollIntoView({ block: "center" });
}

function showProgress({ stage, share }) {
  const bar = el("progress", { value: share, "aria-label": "Progress" });
  fill(byId("status"), el("div.stack.tight", el("p.loading", `${stage}…`), bar));
}

async function follow(request) {
  const turn = ++latest;
  byId("save").disabled = true;
  byId("refusal").hidden = true;
  byId("result").ariaBusy = "true";
  try {
    let state = await request;
    while (turn === latest && !state.preview && !state.error) {
      showProgress(state);
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      state = await api.get(address);
    }
    if (turn !== latest) return;
    offerChoices(state);
    if (state.error) throw new Error(state.error);
    ({ preview, reading } = state);
    draw();
    byId("save").disabled = false;
  } catch (error) {
    if (turn === latest) refuse(error.message);
  } finally {
    if (turn === latest) byId("result").ariaBusy = null;
  }
}

function readAgain() {
  // One after another, so that the server ends on the last choice.
  const send = () => api.put(`${address}/options`, options());
  sending = sending.then(send, send);
  follow(sending);
}

form.elements.join_on.setAttribute("list", "join-keys");
form.addEventListener("change", readAgain);
form.addEventListener("submit", (event) => event.preventDefault());
byId("column-filter").addEventListener("input", drawColumns);
byId("reset").addEventListener("click", () => {
  form.reset();
  restore({});
  readAgain();
});
byId("cancel").addEventListener("click", () => {
  api.delete(address).finally(() => location.assign("/import"));
});
byId("store").addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(byId("save"), async () => {
    const { id } = await api.post(`${address}/dataset`, { reading, name: byId("name").value });
    location.replace(`/datasets/${id}`);
  });
});

follow(
  api.get(address).then((state) => {
    offerChoices(state);
    restore(state.options);
    return state;
  }),
);
