// The home page's way into the demo.

import { api, whileBusy } from "./api.js";
import { byId } from "./dom.js";

byId("open-demo").addEventListener("click", ({ currentTarget }) =>
  whileBusy(currentTarget, async () => {
    const demo = await api.post("/api/datasets/demo");
    location.assign(`/datasets/${demo.id}/search?target=musk`);
  }),
);
