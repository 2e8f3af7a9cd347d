// Which keys do what until a player changes them. A test holds them equal to the window's.

import { isGamepad } from "./key-names.js";

/** @typedef {Record<string, string[]>} Keymap From each action to the names of its keys. */

/** @type {Record<string, string>} */
export const ACTION_LABELS = {
  left: "Move left",
  right: "Move right",
  soft_drop: "Soft drop",
  hard_drop: "Hard drop",
  turn_left: "Turn left",
  turn_right: "Turn right",
  half_turn: "Half turn",
  hold: "Hold",
  aim: "Change target",
  slower: "Slower",
  faster: "Faster",
  pause: "Pause",
  new_game: "New game",
  menu: "Menu",
};

const MOVES = {
  left: ["Left", "Pad Left"],
  right: ["Right", "Pad Right"],
  soft_drop: ["Down", "Pad Down"],
};

/** @type {Record<string, Keymap>} By a rule set's `style`. */
export const DEFAULT_KEYMAPS = {
  classic: {
    ...MOVES,
    hard_drop: ["D", "Enter", "Pad Up"],
    turn_left: ["Up", "Z", "Pad A"],
    turn_right: ["X", "Pad B"],
    aim: ["T", "Pad X"],
    slower: ["-", "Pad LB"],
    faster: ["=", "+", "Pad RB"],
    pause: ["Space", "P"],
    new_game: ["N", "Pad Back"],
    menu: ["Esc", "Pad Start"],
  },
  modern: {
    ...MOVES,
    hard_drop: ["Space", "Pad Up"],
    turn_left: ["Z", "Ctrl", "Pad A"],
    turn_right: ["Up", "X", "Pad B"],
    half_turn: ["A", "Pad Y"],
    hold: ["C", "Shift", "Pad LB", "Pad RB"],
    aim: ["T", "Pad X"],
    pause: ["P"],
    new_game: ["N", "Pad Back"],
    menu: ["Esc", "Pad Start"],
  },
};

/**
 * Of several actions the first wins. Esc opens the menu if it does nothing else, so that there is
 * always a way out.
 * @param {Keymap} keymap
 * @param {string} key
 */
export function actionOf(keymap, key) {
  const action = Object.keys(keymap).find((each) => keymap[each].includes(key));
  return action ?? (key === "Esc" ? "menu" : null);
}

/**
 * The key to name in a hint. Empty if the keyboard has none.
 * @param {Keymap} keymap
 * @param {string} action
 */
export function firstKey(keymap, action) {
  return keymap[action]?.find((key) => !isGamepad(key)) ?? "";
}
