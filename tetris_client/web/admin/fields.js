// Form fields that hold their value until the form is sent.

import { choice, textField } from "../shared/old/controls.js";

/**
 * @template T
 * @param {string} label
 * @param {readonly T[]} values
 * @param {(value: T) => string} text
 * @param {T} value
 */
export function choiceField(label, values, text, value, help = "") {
  const control = choice(
    label,
    values,
    text,
    (chosen) => Object.assign(field, { value: chosen }),
    help,
  );
  const field = { element: control.element, value };
  control.set(value);
  return field;
}

/**
 * A whole number from 0. Nothing typed is 0, and the server says if it is too large.
 * @param {string} label
 * @param {number} value
 */
export function numberField(label, value) {
  const properties = { type: "number", min: "0", inputMode: "numeric", value: String(value) };
  const { element, input } = textField(label, properties);
  input.onfocus = () => input.select();
  return {
    element,
    get value() {
      return Math.max(0, Math.round(input.valueAsNumber) || 0);
    },
  };
}

/** @param {import("../shared/catalog.js").Catalog} catalog */
export function nameField({ limits }, label = "Name") {
  // A name's limit is in characters, and this one is in halves of the rarer ones.
  return textField(label, { maxLength: 2 * limits.name });
}
