// The atlas's page: starts and stops the work, and shows each label as it is finished.

import { api, whileBusy } from "./api.js";
import { byId, pageData } from "./dom.js";

const POLL_MS = 1000;
const page = pageData();
let timer;

// The server draws the tables, as it does for the report.
async function redraw() {
  const text = await (await fetch(location.href)).text();
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("atlas");
  if (fresh) byId("atlas").replaceWith(fresh);
}

async function follow() {
  clearTimeout(timer);
  const { state, done } = await api.get(`${page.api}?${page.query}`);
  const shown = byId("atlas").dataset;
  if (shown.state !== state || shown.done !== String(done)) await redraw();
  if (["waiting", "running"].includes(state)) timer = setTimeout(follow, POLL_MS);
}

byId("options").addEventListener("submit", (event) => {
  event.preventDefault();
  const query = new URLSearchParams(new FormData(event.target));
  whileBusy(event.submitter, async () => {
    if (page.mayMine) await api.post(`${page.api}?${query}`);
    location.assign(`?${query}`);
  });
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.post) whileBusy(target, () => api.post(target.dataset.post).then(follow));
});

if (["waiting", "running"].includes(byId("atlas").dataset.state)) follow();
