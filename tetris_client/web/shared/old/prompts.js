// Small dialogs that say one thing, or ask for one.

import { form, textField } from "./controls.js";
import { button, h } from "./dom.js";

/** @typedef {import("../../play/app.js").App} App */
/** @typedef {import("./dialogs.js").DialogView} DialogView */

/**
 * @param {string} title
 * @param {string} text
 * @returns {DialogView}
 */
export function messageDialog(title, text) {
  const done = h("button.primary.closes", { autofocus: true }, "OK");
  return { title, element: h("div.stack", null, h("p", { role: "alert" }, text), done) };
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @param {() => void} act
 * @returns {DialogView}
 */
export function confirmDialog(title, text, verb, act) {
  const cancel = h("button.closes", { autofocus: true }, "Cancel");
  const choices = h("div.row", null, cancel, button(verb, act, "closes danger"));
  return { title, element: h("div.stack", null, h("p", null, text), choices) };
}

/**
 * @param {string} title
 * @param {ReturnType<typeof textField>} field
 * @param {string} verb
 * @param {(text: string) => string | void} submit It may return what is wrong with the text.
 * @returns {DialogView}
 */
export function promptDialog(title, field, verb, submit) {
  let isDone = false;
  field.input.autofocus = true;
  const check = () => {
    const problem = submit(field.input.value) || "";
    field.showProblem(problem);
    isDone = !problem;
  };
  const element = form(check, field.element, h("button.primary", null, verb));
  return { title, element, isOver: () => isDone };
}

/**
 * @param {App} app
 * @param {import("../net/requests.js").Join} entry
 * @param {string} refusal
 */
export function passwordDialog(app, entry, refusal) {
  const field = textField("The room's password", {
    type: "password",
    maxLength: app.catalog.limits.password,
  });
  if (entry.password) field.showProblem(refusal);
  return promptDialog(entry.room ?? "", field, "Join", (password) =>
    app.enter({ ...entry, password }),
  );
}
