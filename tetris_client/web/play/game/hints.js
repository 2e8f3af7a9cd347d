/** The line along the bottom of a game that says how it is played. */

import { h } from "../../shared/dom.js";
import { keyLabel } from "../../shared/key-names.js";
import { firstKey } from "../../shared/keymaps.js";
import { tr, trContext } from "../../shared/translation.js";
import { ACTION_NAMES } from "../generated/words.js";

/** @type {Record<string, string>} */
const SYMBOLS = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

const HINTS = [
  [tr("move"), "left", "right"],
  [trContext("rotating a piece", "turn"), "turn_left", "turn_right"],
  [tr("180°"), "half_turn"],
  [ACTION_NAMES.soft_drop, "soft_drop"],
  [ACTION_NAMES.hard_drop, "hard_drop"],
  [ACTION_NAMES.hold, "hold"],
  [tr("target"), "aim"],
  [ACTION_NAMES.pause, "pause"],
  [ACTION_NAMES.new_game, "new_game"],
  [ACTION_NAMES.menu, "menu"],
];

/**
 * @param {import("../../shared/keymaps.js").Keymap} keymap
 * @param {(action: string) => boolean} offered
 */
export function keyHints(keymap, offered) {
  return HINTS.map(([label, ...actions]) => {
    const keys = actions.filter(offered).map((action) => firstKey(keymap, action));
    const caps = keys.filter(Boolean).map((key) => h("kbd", null, SYMBOLS[key] ?? keyLabel(key)));
    return caps.length > 0 && h("span", null, ...caps, label);
  });
}

/** @param {boolean} holds */
export function gestureHints(holds) {
  const hints = [
    tr("Drag to move"),
    tr("Tap to turn"),
    tr("Flick down to drop"),
    holds && tr("Swipe up to hold"),
  ];
  return hints.map((hint) => hint && h("span", null, hint));
}
