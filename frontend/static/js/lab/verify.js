// Runs a session's log again, and says whether that gives what was stored.

import { api, whileBusy } from "../api.js";
import { byId, fill, pageData } from "../dom.js";
import { count } from "../format.js";

function verdict({ identical, frames: stored, first_difference: first, same_engine: sameEngine }) {
  if (identical)
    return `Identical: run again, the log gives all ${count(stored, "stored screen")}.`;
  const cause = sameEngine
    ? "It was recorded on another platform, or its log has been altered."
    : "Another version of the search recorded it.";
  return `Different, first at step ${first.step}, after entry ${first.seq}. ${cause} The replay shows what was stored.`;
}

byId("verify").addEventListener("click", ({ currentTarget }) =>
  whileBusy(currentTarget, async () => {
    const notice = fill(
      byId("verdict"),
      "Running the log again, which takes as long as the search did…",
    );
    Object.assign(notice, { className: "notice", hidden: false });
    const answer = await api.post(`/api/sessions/${pageData().id}/verify`).catch((error) => {
      notice.hidden = true;
      throw error;
    });
    fill(notice, verdict(answer)).classList.add(answer.identical ? "good" : "warning");
  }),
);
