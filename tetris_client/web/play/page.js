// Parts that several pages are made of.

import { button, h } from "../shared/dom.js";
import { replayLink } from "../shared/links.js";
import { tr, trContext } from "../shared/translation.js";

/** @typedef {import("../shared/dom.js").Child} Child */

/**
 * @param {import("./app.js").App} app
 * @param {string} title
 * @param {Child[]} actions
 */
export function titleBar(app, title, ...actions) {
  return h(
    "header.bar",
    null,
    button(tr("Back"), () => app.back(), "small"),
    h("h1", null, title),
    ...actions,
  );
}

/**
 * The middle of a row in a list: a name, over a line of details.
 * @param {Child} title
 * @param {string} details
 */
export function rowWords(title, details) {
  return h("div.words", null, h("b", null, title), h("small", null, details));
}

/**
 * The replay opens in another tab, so that this one keeps its seat.
 * @param {string} match
 */
export function replayButton(match) {
  return h(
    "a.button",
    { href: replayLink(match), target: "_blank" },
    trContext("a noun", "Replay"),
  );
}
