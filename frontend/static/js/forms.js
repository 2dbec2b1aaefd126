// Reading forms, and sending them.

import { ApiError, whileBusy } from "./api.js";
import { errorNotice } from "./dom.js";

function typedValue(control) {
  const { type } = control.dataset;
  if (type === "boolean") return control.checked;
  if (type === "array") {
    const values =
      control.type === "fieldset"
        ? [...control.querySelectorAll(":checked")].map((box) => box.value)
        : control.value.split("\n").filter((line) => line.trim());
    return values.length ? values : undefined;
  }
  if (control.value === "" || (control.type === "radio" && !control.checked)) return undefined;
  return type === "string" ? control.value : Number(control.value);
}

/** The controls of forms.html as JSON, less the empty and disabled, so that defaults apply. */
export function readForm(form) {
  const controls = [...form.querySelectorAll("[data-type]:enabled")];
  const entries = controls.map((control) => [control.name, typedValue(control)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Calls `send(values, submitter)`. A refusal is shown at the foot of the form, which keeps its text. */
export function onSubmit(form, send) {
  let refusal = null;
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(event.submitter, async () => {
      refusal?.remove();
      try {
        await send(Object.fromEntries(new FormData(form)), event.submitter);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        refusal = form.appendChild(errorNotice(error));
      }
    });
  });
  return form;
}
