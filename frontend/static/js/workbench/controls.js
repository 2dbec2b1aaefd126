// The controls of one condition: handles and fields for bounds, ticks for a category's values.

import { el, fill } from "../dom.js";

/** Turns a bound into a place on the histogram's axis, and back into a number with few digits. */
function scaleOf({ edges, discrete }) {
  const [first, last] = [edges[0], edges.at(-1)];
  const step = discrete ? 1 : 10 ** Math.floor(Math.log10((last - first) / 100));
  // A whole number's handle stands beside its bar, not on it.
  const offset = { min: discrete ? -0.5 : 0, max: discrete ? 0.5 : 0 };
  const steps = Math.round((last - first) / step);
  const open = { min: 0, max: steps };
  return {
    steps,
    place: (side, bound) =>
      bound === null ? open[side] : ((bound + offset[side] - first) / (last - first)) * steps,
    bound(side, place) {
      if (place === open[side]) return null;
      const value = first + (place / steps) * (last - first) - offset[side];
      return Number((Math.round(value / step) * step).toPrecision(15));
    },
  };
}

export function boundControls(column, change) {
  let bounds, scale;
  const sides = { min: "Lowest", max: "Highest" };

  function move(side, bound, how) {
    const other = bounds[side === "min" ? "max" : "min"];
    const crossed =
      bound !== null && other !== null && (side === "min" ? bound > other : bound < other);
    // A handle stops at the other one; a typed bound takes the other along.
    const moved =
      crossed && how === "bound" ? { min: bound, max: bound } : { [side]: crossed ? other : bound };
    change({ column, ...bounds, ...moved }, how);
  }

  const parts = Object.entries(sides).map(([side, word]) => {
    let unfinished = false;
    const drag = (how) => {
      unfinished = !how;
      move(side, scale.bound(side, handle.valueAsNumber), how);
    };
    // A drag that ends where it began fires no change, though it has rounded the bound.
    const finish = () => unfinished && drag("drag");
    const handle = el(`input.${side}`, {
      type: "range",
      hidden: true,
      "aria-label": `Drag the ${word.toLowerCase()} ${column}`,
      oninput: () => drag(null),
      onchange: finish,
      onpointerup: finish,
    });
    const field = el("input", {
      type: "number",
      step: "any",
      placeholder: "any",
      "aria-label": `${word} ${column}`,
      onchange() {
        if (field.reportValidity()) move(side, field.value ? field.valueAsNumber : null, "bound");
      },
    });
    return { side, handle, field };
  });

  function show({ min = null, max = null }, histogram) {
    bounds = { min, max };
    scale = histogram && scaleOf(histogram);
    for (const { side, handle, field } of parts) {
      field.value = bounds[side] ?? "";
      handle.hidden = !scale;
      if (!scale) continue;
      handle.max = scale.steps;
      handle.value = Math.round(scale.place(side, bounds[side]));
      handle.ariaValueText = String(bounds[side] ?? "no bound");
    }
  }

  return {
    handles: parts.map((part) => part.handle),
    fields: el("p.bounds", "from", parts[0].field, "to", parts[1].field),
    show,
  };
}

export function valueControls(column, change) {
  const fields = el("div.row.small", { role: "group", "aria-label": `Values of ${column}` });

  function show(condition, histogram) {
    const key = condition.in ? "in" : "not_in";
    const listed = condition[key];
    const tick = (value) => {
      const toggled = listed.includes(value)
        ? listed.filter((v) => v !== value)
        : [...listed, value];
      const onchange = () => change(toggled.length ? { column, [key]: toggled } : null, "values");
      const box = el("input", { type: "checkbox", value, onchange });
      box.checked = listed.includes(value) === (key === "in");
      return el("label.check", box, value);
    };
    fill(fields, [...new Set([...(histogram?.choices ?? []), ...listed])].map(tick));
  }

  return { handles: null, fields, show };
}
