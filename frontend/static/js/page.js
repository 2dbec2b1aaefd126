// What every page does.

import { ApiError } from "./api.js";
import "./calls.js";
import { toast } from "./dom.js";
import "./focus.js";
import { moment } from "./format.js";

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof ApiError)) return;
  event.preventDefault();
  toast(event.reason.message, "error");
});

for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = moment(time.dateTime);
}
