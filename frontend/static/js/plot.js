// Plotly in the house style. The library is large, so it loads only when a plot is first drawn.

import { ApiError } from "./api.js";

const tokens = getComputedStyle(document.documentElement);

/** A token of base.css: "hit", "false-alarm", "miss", "rest", "accent", "ink", "muted"… */
export const colour = (name) => tokens.getPropertyValue(`--${name}`).trim();

let library;

export function loadPlotly() {
  library ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL("../plotly.min.js", import.meta.url);
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      library = undefined;
      reject(new ApiError("The plots could not be loaded. Is Scenthound still running?", 0));
    };
    // After the next paint, so that the page's text never waits for it.
    requestAnimationFrame(() => setTimeout(() => document.head.append(script)));
  });
  return library;
}

// Plotly reads tags in any string that it draws, so all are escaped; "\n" breaks a line. The
// exceptions are templates, which are ours and must never have a user's text pasted into them.
function asText(value, key = "") {
  if (typeof value === "string") {
    if (key.endsWith("template")) return value;
    return value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\n", "<br>");
  }
  if (Array.isArray(value)) return value.map((item) => asText(item, key));
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, asText(item, name)]),
  );
}

function houseStyle() {
  const axis = {
    automargin: true,
    fixedrange: true,
    gridcolor: colour("sunken"),
    linecolor: colour("line"),
    zeroline: false,
    title: { standoff: 6, font: { size: 11 } },
  };
  return {
    font: { family: colour("sans"), size: 11, color: colour("muted") },
    colorway: ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#14302f"],
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    margin: { l: 8, r: 12, t: 8, b: 8 },
    hovermode: "closest",
    hoverlabel: { align: "left", bgcolor: colour("ink"), font: { color: "#fff", size: 12 } },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    xaxis: { ...axis, showline: true },
    yaxis: axis,
  };
}

/**
 * Draws or updates a plot in `element`, which needs a height (class "plot"). Use SVG traces: the
 * WebGL ones need eval. `onClick` gets the point clicked; `label` describes the plot in words.
 */
export async function plot(element, traces, layout = {}, { label, onClick } = {}) {
  const Plotly = await loadPlotly();
  if (!element.querySelector(".plot-container")) {
    Plotly.purge(element);
    element.replaceChildren();
  }
  if (label) Object.assign(element, { role: "img", ariaLabel: label });
  await Plotly.react(
    element,
    asText(traces),
    { showlegend: false, ...asText(layout), template: { layout: houseStyle() } },
    { displayModeBar: false, showSendToCloud: false, responsive: true },
  );
  element.removeAllListeners("plotly_click");
  if (onClick) element.on("plotly_click", (event) => onClick(event.points[0]));
}

/** Replaces the traces from the `first` on, and parts of the layout. The rest is not redrawn. */
export async function redraw(element, first, traces, layout) {
  const Plotly = await loadPlotly();
  const frame = { data: asText(traces), traces: traces.map((_, place) => first + place) };
  const atOnce = {
    mode: "immediate",
    transition: { duration: 0 },
    frame: { duration: 0, redraw: false },
  };
  await Plotly.relayout(element, asText(layout));
  await Plotly.animate(element, frame, atOnce);
}
