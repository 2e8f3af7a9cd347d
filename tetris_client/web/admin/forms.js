// The console's forms, and fields that hold their value until the form is sent.

import { h, redraw } from "../shared/dom.js";
import { tr } from "../shared/translation.js";
import { choice, form, inputOf, newId, TextField } from "../shared/ui/controls.js";
import { rulesName } from "../shared/words.js";
import { errorMessage } from "./api.js";

/** @typedef {import("../shared/dom.js").Child} Child */
/** @typedef {import("../shared/catalog.js").Catalog} Catalog */

/**
 * The view of a form that shows a refusal, and keeps what was typed. Make it outside any view.
 * @param {string} verb
 * @param {() => Promise<unknown>} submit
 * @param {() => Child} fields
 * @param {() => boolean} isReady Whether it may be sent yet.
 */
export function requestForm(verb, submit, fields, isReady = () => true) {
  let problem = "";
  let isSending = false;
  async function send() {
    if (isSending) return;
    isSending = true;
    problem = "";
    await submit().catch((error) => {
      problem = errorMessage(error);
    });
    isSending = false;
    redraw();
  }
  const sendButton = () => h("button.primary.small", { disabled: !isReady() }, verb);
  return () => form(send, fields(), sendButton(), h("p.problem", { role: "alert" }, problem));
}

/**
 * A `requestForm` of one text field, which is emptied once the server has agreed.
 * @param {string} verb
 * @param {TextField} field
 * @param {(text: string) => Promise<unknown>} submit
 */
export function textForm(verb, field, submit) {
  const send = async () => {
    await submit(field.value);
    field.value = "";
  };
  return requestForm(verb, send, () => field.view());
}

/**
 * @template T
 * @param {string} label
 * @param {readonly T[]} values
 * @param {(value: T) => string} text
 * @param {T} value
 */
export function choiceField(label, values, text, value, help = "") {
  /** @param {T} chosen */
  const choose = (chosen) => {
    field.value = chosen;
  };
  /** @type {{value: T, view: () => Child}} */
  const field = { value, view: () => choice(label, values, text, field.value, choose, { help }) };
  return field;
}

/**
 * A whole number from 0. Nothing typed is 0, and the server says if the number is too large.
 * @param {string} label
 * @param {number} value
 */
export function numberField(label, value) {
  const field = new TextField(label, {
    type: "number",
    min: "0",
    inputMode: "numeric",
    value: String(value),
    onfocus: (event) => inputOf(event).select(),
  });
  return {
    view: () => field.view(),
    get value() {
      return Math.max(0, Math.round(Number(field.value)) || 0);
    },
  };
}

/**
 * Choices that each need a line of explanation.
 * @template T
 * @param {string} name No other group on the page may have it.
 * @param {{value: T, label: string, help: string}[]} options
 * @param {T} chosen
 * @param {(value: T) => void} onChange
 */
export function radioList(name, options, chosen, onChange) {
  const labels = options.map(({ value, label, help }) => {
    const onchange = () => onChange(value);
    const radio = h("input", { type: "radio", name, checked: value === chosen, onchange });
    return h("label.option", null, radio, h("span", null, label, h("small", null, help)));
  });
  return h("div", { role: "radiogroup", "aria-label": name }, labels);
}

/**
 * A box for several lines of text.
 * @param {string} label
 */
export function linesField(label, value = "") {
  const id = newId();
  /** @param {Event} event */
  const oninput = (event) => {
    field.value = inputOf(event).value;
  };
  const box = () =>
    h("textarea", { id, rows: 7, dir: "auto", spellcheck: false, value: field.value, oninput });
  /** @type {{value: string, view: () => Child}} */
  const field = {
    value,
    view: () => h("div.field", null, h("label", { htmlFor: id }, label), box()),
  };
  return field;
}

/** @param {Catalog} catalog */
export function nameField({ limits }, label = tr("Name")) {
  // The server counts characters, but `maxLength` counts a rare character as two.
  return new TextField(label, { maxLength: 2 * limits.name });
}

/** @param {Catalog} catalog */
export function rulesField({ rule_sets }) {
  const names = rule_sets.map(({ name }) => name);
  return choiceField(tr("Rules"), names, rulesName, "modern");
}
