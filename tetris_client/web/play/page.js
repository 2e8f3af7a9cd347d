// Parts that several pages are made of.

import { replayLink } from "../shared/links.js";
import { button, h } from "../shared/old/dom.js";

/** @typedef {import("../shared/old/dom.js").Child} Child */

/**
 * @param {import("./app.js").App} app
 * @param {string} title
 * @param {Child[]} actions
 */
export function titleBar(app, title, ...actions) {
  return h(
    "header.bar",
    null,
    button("Back", () => app.back(), "small"),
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
 * It opens in another tab, so that this one keeps its seat.
 * @param {string} match
 */
export function replayButton(match) {
  return h("a.button", { href: replayLink(match), target: "_blank" }, "Replay");
}
