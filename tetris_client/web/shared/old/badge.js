import { create } from "../dom.js";
import { badge as described } from "../draw/badge.js";

/** @param {Parameters<typeof described>} parameters */
export function badge(...parameters) {
  return /** @type {HTMLCanvasElement} */ (
    create("div", null, described(...parameters)).firstChild
  );
}
