/** The window's names for keys. A key goes by its place, so that Shift or a layout moves none. */

import { KEY_LABELS } from "./generated/words.js";
import { tr } from "./translation.js";

/** @type {Record<string, string>} */
const NAMES = {
  Escape: "Esc",
  PageUp: "Page Up",
  PageDown: "Page Down",
  CapsLock: "Caps Lock",
  Control: "Ctrl",
  NumpadEnter: "Num Enter",
  NumpadAdd: "Num +",
  NumpadSubtract: "Num -",
  NumpadMultiply: "Num *",
  NumpadDivide: "Num /",
  NumpadDecimal: "Num .",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backquote: "`",
};

/**
 * Null for a key that has no place, as on some on-screen keyboards.
 * @param {{code: string}} event
 * @returns {string | null}
 */
export function keyName({ code }) {
  if (!code || code === "Unidentified") return null;
  const [, modifier, side] = code.match(/^(Shift|Control|Alt|Meta)(Left|Right)$/) ?? [];
  if (side) return `${side} ${NAMES[modifier] ?? modifier}`;
  const name = code.replace(/^(Key|Digit|Arrow)/, "");
  return NAMES[name] ?? name.replace(/^Numpad/, "Num ");
}

/**
 * `Shift` for `Left Shift` and `Right Shift`, and so on. Other names stay as they are.
 * @param {string} name
 */
export function eitherSide(name) {
  return name.replace(/^(Left|Right) /, "");
}

/** @param {string} name */
export function isGamepad(name) {
  return name.startsWith("Pad ");
}

/**
 * A key's name as it is shown. What is stored is the name, in every language.
 * @param {string} name
 * @returns {string}
 */
export function keyLabel(name) {
  if (name in KEY_LABELS) return KEY_LABELS[name];
  const [, group, rest] = name.match(/^(Pad|Num|Left|Right) (.+)$/) ?? [];
  if (group === "Pad") return tr("Pad {button}", { button: keyLabel(rest) });
  if (group === "Left") return tr("Left {key}", { key: keyLabel(rest) });
  if (group === "Right") return tr("Right {key}", { key: keyLabel(rest) });
  return group ? tr("Num {key}", { key: keyLabel(rest) }) : name;
}
