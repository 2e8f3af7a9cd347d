/** The line along the bottom of a game that says how it is played. */

import { firstKey } from "../../shared/keymaps.js";
import { h } from "../../shared/old/dom.js";

/** @type {Record<string, string>} */
const SYMBOLS = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

const HINTS = [
  ["move", "left", "right"],
  ["turn", "turn_left", "turn_right"],
  ["180°", "half_turn"],
  ["soft drop", "soft_drop"],
  ["hard drop", "hard_drop"],
  ["hold", "hold"],
  ["target", "aim"],
  ["pause", "pause"],
  ["new game", "new_game"],
  ["menu", "menu"],
];

/**
 * @param {import("../../shared/keymaps.js").Keymap} keymap
 * @param {(action: string) => boolean} offered
 */
export function keyHints(keymap, offered) {
  return HINTS.map(([label, ...actions]) => {
    const keys = actions.filter(offered).map((action) => firstKey(keymap, action));
    const caps = keys.filter(Boolean).map((key) => h("kbd", null, SYMBOLS[key] ?? key));
    return caps.length > 0 && h("span", null, ...caps, label);
  });
}

/** @param {boolean} holds */
export function gestureHints(holds) {
  const hints = ["Drag to move", "Tap to turn", "Flick down to drop", holds && "Swipe up to hold"];
  return hints.map((hint) => hint && h("span", null, hint));
}
