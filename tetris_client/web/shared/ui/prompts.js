// Small dialogs that say one thing, or ask for one.

import { button, h } from "../dom.js";
import { tr } from "../translation.js";
import { form } from "./controls.js";

/** @typedef {import("./dialogs.js").Dialog} Dialog */

/**
 * @param {string} title
 * @param {string} text
 * @returns {Dialog}
 */
export function messageDialog(title, text) {
  const done = h("button.primary.closes", { autofocus: true }, tr("OK"));
  return { title, view: () => h("div.stack", null, h("p", { role: "alert" }, text), done) };
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @param {() => void} act
 * @returns {Dialog}
 */
export function confirmDialog(title, text, verb, act) {
  const cancel = h("button.closes", { autofocus: true }, tr("Cancel"));
  const choices = h("div.row", null, cancel, button(verb, act, "closes danger"));
  return { title, view: () => h("div.stack", null, h("p", null, text), choices) };
}

/**
 * @param {string} title
 * @param {import("./controls.js").TextField} field
 * @param {string} verb
 * @param {(text: string) => string | void} submit It may return what is wrong with the text.
 * @returns {Dialog}
 */
export function promptDialog(title, field, verb, submit) {
  let isDone = false;
  const check = () => {
    field.problem = submit(field.value) || "";
    isDone = !field.problem;
  };
  const view = () => form(check, field.view({ autofocus: true }), h("button.primary", null, verb));
  return { title, view, isOver: () => isDone };
}
