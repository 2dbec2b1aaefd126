// The filter of an admin's pages, and the import of a session.

import { api, whileBusy } from "../api.js";
import { byId } from "../dom.js";

// Times are shown in the reader's zone, so days are meant in it too.
const { elements } = byId("filter");
byId("filter").addEventListener("submit", () => {
  const day = elements.since.valueAsDate ?? elements.until.valueAsDate ?? new Date();
  elements.utc_offset.value = -day.getTimezoneOffset();
});

const [opener, chooser] = [byId("import"), byId("bundle")];
opener?.addEventListener("click", () => chooser.click());
chooser?.addEventListener("change", () =>
  whileBusy(opener, async () => {
    const body = new FormData();
    body.append("file", chooser.files[0]);
    chooser.value = "";
    const { id } = await api.post("/api/admin/sessions/import", body);
    location.assign(`/admin/sessions/${id}`);
  }),
);
