// Tabs that work by pointer and by arrow keys.

import { byId } from "./dom.js";

/** `list` holds role="tab" buttons whose aria-controls name panels. Returns select(panelId). */
export function setUpTabs(list, onSelect = () => {}) {
  const tabs = [...list.querySelectorAll("[role=tab]")];
  const panelOf = (tab) => tab.getAttribute("aria-controls");

  function select(panel) {
    for (const tab of tabs) {
      const chosen = panelOf(tab) === panel;
      tab.ariaSelected = String(chosen);
      tab.tabIndex = chosen ? 0 : -1;
      byId(panelOf(tab)).hidden = !chosen;
    }
    onSelect(panel);
  }

  for (const tab of tabs) tab.addEventListener("click", () => select(panelOf(tab)));
  list.addEventListener("keydown", (event) => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    event.stopPropagation();
    const shown = tabs.filter((tab) => !tab.hidden);
    const next = shown.at((shown.indexOf(event.target) + move) % shown.length);
    next.focus();
    select(panelOf(next));
  });
  select(panelOf(tabs.find((tab) => tab.ariaSelected === "true") ?? tabs[0]));
  return select;
}
