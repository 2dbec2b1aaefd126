// The settings of a new search.

import { api, loadInto, whileBusy } from "./api.js";
import { byId, errorNotice, fill, pageData } from "./dom.js";
import { score } from "./format.js";
import { readForm } from "./forms.js";
import { colour, plot } from "./plot.js";

const { datasetId, numericTargets } = pageData();
const form = byId("settings");
const { target, algorithm } = form.elements;
const shortcuts = form.querySelectorAll("[data-target]");

/** A setting that has no bearing on the chosen search is neither shown nor sent. */
function offer(part, applies) {
  if (!part) return;
  part.hidden = !applies;
  for (const control of part.querySelectorAll("[data-type]")) control.disabled = !applies;
}

// With the same key, a second press of Start leads to the same session.
let requestKey;

function reflectChoices() {
  requestKey = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const field = (name) => form.querySelector(`[data-field=${name}]`);
  const numeric = numericTargets.includes(target.value);
  for (const chip of shortcuts) chip.ariaPressed = String(chip.dataset.target === target.value);
  offer(field("direction"), numeric);
  offer(field("max_labels"), !numeric);
  offer(byId("beta"), !numeric);
  offer(field("beam_width"), algorithm.value === "beam");
  offer(field("max_conditions"), algorithm.value !== "relevant");
  for (const name of ["trees", "node_cap"]) offer(field(name), algorithm.value === "mcts");
  offer(byId("policies"), algorithm.value === "mcts");
}

function drawBeta({ x_beta, l_beta, curve, labels }) {
  form.elements.x_beta.placeholder = x_beta === null ? "automatic" : `automatic: ${score(x_beta)}`;
  form.elements.l_beta.placeholder = `automatic: ${score(l_beta)}`;
  const points = (list) => ({ x: list.map((at) => at.support), y: list.map((at) => at.beta) });
  const traces = [
    { ...points(curve), mode: "lines", hoverinfo: "skip", line: { color: colour("rest") } },
    {
      ...points(labels),
      mode: "markers",
      text: labels.map((label) => label.name),
      marker: { color: colour("hit"), size: 8, opacity: 0.75 },
      hovertemplate: "%{text}: %{x} rows, β = %{y:.2f}<extra></extra>",
    },
  ];
  const layout = {
    xaxis: { title: { text: "rows that have the label" }, rangemode: "tozero" },
    yaxis: { title: { text: "β" }, range: [-0.06, 1.06] },
  };
  return plot(byId("beta-plot"), traces, layout, { label: "β against the support of a label" });
}

function showBeta() {
  const { x_beta, l_beta } = readForm(form);
  const request = api.post(`/api/datasets/${datasetId}/beta`, { x_beta, l_beta });
  loadInto(byId("beta-plot"), request, drawBeta);
}

async function start() {
  fill(byId("refusal"));
  try {
    const session = await api.post("/api/sessions", {
      dataset_id: datasetId,
      settings: readForm(form),
      key: requestKey,
      use_prior: byId("use-prior").checked,
    });
    location.assign(`/sessions/${session.id}`);
  } catch (error) {
    fill(byId("refusal"), errorNotice(error));
  }
}

async function watchCompiling() {
  const { compiling } = await api.get("/api/status");
  byId("compiling").hidden = !compiling;
  if (compiling) setTimeout(watchCompiling, 2000);
}

for (const chip of shortcuts) {
  chip.addEventListener("click", () => {
    target.value = chip.dataset.target;
    reflectChoices();
  });
}
form.addEventListener("change", reflectChoices);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(byId("start"), start);
});
// The browser cannot point at a faulty field while it is folded away.
form.addEventListener(
  "invalid",
  (event) => event.target.closest("details")?.setAttribute("open", ""),
  true,
);
byId("beta")?.addEventListener("toggle", showBeta);
byId("beta")?.addEventListener("change", showBeta);
// Also after Back, when the browser has put the earlier choices into the form.
addEventListener("pageshow", reflectChoices);
reflectChoices();
if (!byId("compiling").hidden) watchCompiling();
