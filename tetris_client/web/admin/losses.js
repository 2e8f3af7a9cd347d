// Actions that may lose a score or replay a set. The server says what, and the console asks first.

import { button, h } from "../shared/dom.js";
import { say, tr } from "../shared/translation.js";
import { call } from "./api.js";
import { showRefusal } from "./organiser.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} verb
 * @property {string} [text] What the action does. With this, it is asked even if nothing is lost.
 */

/**
 * Preview a request, ask if it would lose anything, and then send it. Throws ApiError.
 * @param {import("./organiser.js").Organiser} organiser
 * @param {Question} question
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<boolean>} Whether it was sent.
 */
export async function sendAfterAsking(organiser, question, method, path, body) {
  /** @type {{losses: {phrase: Parameters<typeof say>[0]}[]}} */
  const { losses } = await call(method, `${path}?preview=1`, body);
  const sentences = losses.map(({ phrase }) => say(phrase));
  if ((question.text || losses.length) && !(await agrees(organiser, question, sentences))) {
    return false;
  }
  await organiser.send(method, path, body);
  return true;
}

/**
 * As `sendAfterAsking`, but a refusal is shown in a toast.
 * @param {Parameters<typeof sendAfterAsking>} request
 */
export function actAfterAsking(...request) {
  sendAfterAsking(...request).catch(showRefusal);
}

/**
 * @param {import("./organiser.js").Organiser} organiser
 * @param {Question} question
 * @param {string[]} sentences
 * @returns {Promise<boolean>}
 */
function agrees(organiser, { title, verb, text }, sentences) {
  return new Promise((resolve) => {
    const cancel = h("button.closes", { autofocus: true }, tr("Cancel"));
    const agree = button(verb, () => resolve(true), "closes danger");
    const lines = [...(text ? [text] : []), ...sentences].map((line) => h("p", null, line));
    const view = () => h("div.stack", null, lines, h("div.row", null, cancel, agree));
    organiser.dialogs.open({ title, view, close: () => resolve(false) });
  });
}
