// Builds elements. Text always enters as text nodes, so nothing a user wrote is ever markup.

const ICONS = new URL("../img/icons.svg", import.meta.url).pathname;
const SVG = "http://www.w3.org/2000/svg";

const isShown = (child) => child !== null && child !== undefined && child !== false;

/** Replaces the children of `parent`. Arrays are flattened; null and false are left out. */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(isShown));
  return parent;
}

/** el("button.button.small", {type: "button", onclick}, "Save"); the attributes are optional. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("aria-") && value === false) element.setAttribute(name, "false");
    else if (isShown(value)) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", "icon");
  picture.setAttribute("aria-hidden", "true");
  const use = picture.appendChild(document.createElementNS(SVG, "use"));
  use.setAttribute("href", `${ICONS}#${name}`);
  return picture;
}

/** button("quiet.small", onclick, icon("undo"), "Undo"); attributes may follow the handler. */
export function button(classes, onclick, ...children) {
  const element = el(classes ? `button.button.${classes}` : "button.button", ...children);
  element.type = "button";
  element.addEventListener("click", onclick);
  return element;
}

export const byId = (id) => document.getElementById(id);

/** What the template passed to the `page_data` macro. */
export const pageData = () => JSON.parse(byId("page-data").textContent);

export const loading = (text) => el("div.empty", el("p.loading", { role: "status" }, text));

export const empty = (heading, text) => el("div.empty", el("h3", heading), text && el("p", text));

export const errorNotice = (error) => el("p.notice.error", { role: "alert" }, error.message);

/** A message at the foot of the window. An error stays until it is dismissed or replaced. */
export function toast(message, kind = "good") {
  const dismiss = () => notice.remove();
  const notice = el(
    `div.notice.${kind}`,
    { role: kind === "error" ? "alert" : "status" },
    el("span", message),
    button("quiet.small", dismiss, { "aria-label": "Dismiss" }, icon("close")),
  );
  fill(byId("toasts"), notice);
  if (kind !== "error") setTimeout(dismiss, 5000);
}
