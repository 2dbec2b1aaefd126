// Starts the workbench: its tabs, its goal, and the rule that the address names.

import { byId, el, fill } from "../dom.js";
import { conclusionText } from "../rule-card.js";
import { setUpTabs } from "../tabs.js";
import "./apply.js";
import "./automatic.js";
import { announce, bench, goalKey, keepInAddress, on, page, setGoal } from "./bench.js";
import "./combine.js";
import { edit, inspect } from "./editor.js";
import "./log.js";
import { pick } from "./picked.js";
import { setTicked } from "./pool.js";
import { setUpReview } from "./review.js";
import "./rule-actions.js";
import "./saved.js";
import "./scatter.js";
import "./suggestions.js";
import "./surroundings.js";
import "./tests.js";

const query = new URLSearchParams(location.search);
const goalChoice = byId("goal");

on("goal", () => {
  const goals = new Map([...page.goals, bench.goal].map((goal) => [goalKey(goal), goal]));
  fill(
    goalChoice,
    [...goals].map(([value, goal]) => el("option", { value }, conclusionText(goal))),
  );
  goalChoice.value = goalKey(bench.goal);
});

goalChoice.addEventListener("change", () => {
  setGoal(JSON.parse(goalChoice.value));
  edit(bench.rule?.conditions ?? [], "retarget");
});

const selectTab = setUpTabs(byId("tabs"), (tab) => {
  bench.tab = tab;
  keepInAddress({ tab });
  announce("tab");
});
on("open", (tab) => {
  selectTab(tab);
  byId("tabs").querySelector("[aria-selected=true]").focus();
});

setUpReview();
inspect(page.start[0]);
if (page.start.length > 1) setTicked(page.start);
const tab = query.get("tab") ?? (page.start.length > 1 ? "combine" : "inspect");
if (byId(tab)?.role === "tabpanel") selectTab(tab);
if (query.has("row")) pick(Number(query.get("row")));
