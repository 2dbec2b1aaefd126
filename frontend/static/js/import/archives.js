// Public atlases: the terms first, and the data only once they are accepted.

import { api, loadInto, whileBusy } from "../api.js";
import { button, byId, el, fill, icon } from "../dom.js";

const terms = byId("terms");

function show({ name, citation, remarks, licence }) {
  const download = async () => {
    const { id } = await api.post("/api/archives/import", { name });
    location.assign(`/import/${id}`);
  };
  const accept = button(
    "primary",
    () => whileBusy(accept, download),
    icon("download"),
    "Accept and download",
  );
  fill(
    terms,
    el(
      "div.card.stack",
      el("h3", `The terms of ${name}`),
      el("p", el("strong", "Cite: "), citation),
      remarks && el("p.hint", remarks),
      licence
        ? el("pre.licence", { tabindex: 0, role: "document", "aria-label": "Licence" }, licence)
        : el("p.notice.warning", "This archive states no licence. Ask its authors before reuse."),
      el("p", accept),
    ),
  );
}

async function ask(name) {
  await loadInto(fill(terms), api.post("/api/archives/terms", { name }), show, "Asking Pyrfume…");
  terms.scrollIntoView({ block: "nearest" });
}

for (const each of document.querySelectorAll("[data-archive]")) {
  each.addEventListener("click", () => ask(each.dataset.archive));
}
byId("archives").addEventListener("submit", (event) => {
  event.preventDefault();
  ask(byId("archive").value.trim());
});
