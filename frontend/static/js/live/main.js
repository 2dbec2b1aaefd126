// The live view of a mining session.

import { byId, pageData } from "../dom.js";
import { setUpTabs } from "../tabs.js";
import { setUpChance } from "./chance.js";
import { isOver, setUpControls } from "./controls.js";
import { setUpInsight } from "./insight.js";
import { Inspector } from "./inspector.js";
import { setUpKeys } from "./keys.js";
import { drawProgress, drawRules } from "./overview.js";
import { setUpRounds } from "./rounds.js";
import { LiveSession } from "./session.js";
import { setUpSteering } from "./steering.js";
import { setUpTests } from "./tests.js";
import { View } from "./view.js";

// Drawing a plot blocks the page, so a running search is drawn less often than its frames come.
const REDRAW_MS = 700;

const session = new LiveSession(pageData());
session.connect();

const view = new View(session);
const inspector = new Inspector(session, view);
const drawInsight = setUpInsight(session, view);
const refreshTests = setUpTests(session);
setUpSteering(session, view);
setUpRounds(session, view);

const selectTab = setUpTabs(byId("tabs"), () => {
  byId("legend").hidden = !view.board;
  view.release();
  if (view.board?.cards.size) view.laidOut(view.board);
  drawInsight();
  refreshTests();
});
if (!session.settings.guided) selectTab("rules");

const controls = setUpControls(session, () => {
  if (!view.board && session.settings.guided) selectTab("proposals");
  view.release();
});
setUpKeys(view, controls);
session.watchChanges(isOver, (frame) => isOver(frame) && selectTab("rules"));

let pending = null;

function drawSide() {
  clearTimeout(pending);
  pending = null;
  if (!session.frame.step) return;
  inspector.show();
  drawRules(session, view);
  drawProgress(session);
}

function drawSideSoon() {
  if (session.frame.state !== "running") {
    clearTimeout(pending);
    pending = setTimeout(drawSide, 30);
  }
  pending ??= setTimeout(drawSide, REDRAW_MS);
}

setUpChance(session, view, drawSideSoon);
session.watch(drawSideSoon);
view.addEventListener("choice", drawSideSoon);
