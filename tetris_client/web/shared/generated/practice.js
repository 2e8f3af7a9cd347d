/* Generated from the Python by `make generate`. Do not edit. */

/** @type {Record<string, string[]>} */
export const TOOL_KEYS = {
  undo: ["U", "Backspace", "Pad LT"],
  redo: ["Y", "Pad RT"],
  hint: ["H", "Pad LS"],
  again: ["R"],
  gravity: ["G"],
  queue: ["Q"],
  clear: ["E"],
};

/** @type {Record<string, string>} */
export const KEYSTROKE_ACTIONS = {
  left: "left",
  right: "right",
  left_wall: "left",
  right_wall: "right",
  down: "soft_drop",
  floor: "soft_drop",
  cw: "turn_right",
  ccw: "turn_left",
  flip: "half_turn",
  hold: "hold",
  drop: "hard_drop",
};

export const GARBAGE_ROWS = [1, 2, 4, 8];

export const AUTOMATIC = "auto";

export const BRUSHES = ["auto", "X", "I", "O", "T", "S", "Z", "J", "L"];

export const LONGEST_QUEUE = 200;

export const MAX_STROKE_CELLS = 12;

export const MAX_FUMEN_BYTES = 3996;
