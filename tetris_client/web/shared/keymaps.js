// Looking up keys and actions in a keymap.

import { eitherSide, isGamepad } from "./key-names.js";

/** @typedef {Record<string, string[]>} Keymap From each action to the names of its keys. */

/**
 * Of several actions the first wins, and `Left Shift` comes before `Shift`. Esc opens the menu if it
 * does nothing else, so that there is always a way out.
 * @param {Keymap} keymap
 * @param {string} key
 */
export function actionOf(keymap, key) {
  const owner = (/** @type {string} */ name) =>
    Object.keys(keymap).find((each) => keymap[each].includes(name));
  return owner(key) ?? owner(eitherSide(key)) ?? (key === "Esc" ? "menu" : null);
}

/**
 * The key to name in a hint. Empty if the keyboard has none.
 * @param {Keymap} keymap
 * @param {string} action
 */
export function firstKey(keymap, action) {
  return keymap[action]?.find((key) => !isGamepad(key)) ?? "";
}
