// Keeps a keyboard user's place. When the focused control is redrawn, hidden or disabled, the
// focus goes to whatever now stands there, or else to the nearest control around it.

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex]";

/** From the body down to the focused control: each element, and its place among its siblings. */
let trail = [];

function remember(control) {
  trail = [];
  for (let element = control; element !== document.body; element = element.parentElement) {
    trail.unshift({ element, place: [...element.parentElement.children].indexOf(element) });
  }
}

const isGone = (element) =>
  !element.isConnected || element.matches(":disabled") || element.closest("[hidden], [inert]");

function takesFocus(control) {
  if (control.tabIndex >= 0) control.focus();
  return control === document.activeElement;
}

function refocus() {
  let heir = document.body;
  for (const { element, place } of trail.splice(0)) {
    if (element.isConnected) heir = element;
    else heir = heir.children[place] ?? heir.lastElementChild ?? heir;
  }
  for (; heir; heir = heir.parentElement) {
    const controls = [heir, ...heir.querySelectorAll(CONTROLS)];
    if (controls.some((control) => control.matches(CONTROLS) && takesFocus(control))) return;
  }
}

addEventListener("focusin", ({ target }) =>
  remember(target.matches(":focus-visible") ? target : document.body),
);
addEventListener("pointerdown", () => remember(document.body));
new MutationObserver(() => trail.length && isGone(trail.at(-1).element) && refocus()).observe(
  document.body,
  { subtree: true, childList: true, attributeFilter: ["hidden", "inert", "disabled"] },
);
