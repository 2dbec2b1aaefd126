// Reads the controls that the macros of forms.html make.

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

/** The form as JSON. Empty and disabled controls are left out, so that defaults apply. */
export function readForm(form) {
  const controls = [...form.querySelectorAll("[data-type]:enabled")];
  const entries = controls.map((control) => [control.name, typedValue(control)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
