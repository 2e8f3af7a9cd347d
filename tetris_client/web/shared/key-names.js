/** The window's names for keys. A key goes by its place, so that Shift or a layout moves none. */

import { tr, trContext } from "./translation.js";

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

/** @type {Record<string, string>} */
const LABELS = {
  Left: trContext("a key", "Left"),
  Right: trContext("a key", "Right"),
  Up: trContext("a key", "Up"),
  Down: trContext("a key", "Down"),
  Space: trContext("a key", "Space"),
  Enter: trContext("a key", "Enter"),
  Esc: trContext("a key", "Esc"),
  Tab: trContext("a key", "Tab"),
  Backspace: trContext("a key", "Backspace"),
  Delete: trContext("a key", "Delete"),
  Insert: trContext("a key", "Insert"),
  Home: trContext("a key", "Home"),
  End: trContext("a key", "End"),
  "Page Up": trContext("a key", "Page Up"),
  "Page Down": trContext("a key", "Page Down"),
  Shift: trContext("a key", "Shift"),
  Ctrl: trContext("a key", "Ctrl"),
  Alt: trContext("a key", "Alt"),
  Meta: trContext("a key", "Meta"),
  "Caps Lock": trContext("a key", "Caps Lock"),
  Pause: trContext("a key", "Pause"),
  Start: trContext("a key", "Start"),
  Back: trContext("a key", "Back"),
};

/**
 * Null for a key that has no place, as on some on-screen keyboards.
 * @param {{code: string}} event
 * @returns {string | null}
 */
export function keyName({ code }) {
  if (!code || code === "Unidentified") return null;
  const name = code
    .replace(/^(Key|Digit|Arrow)/, "")
    .replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, "$1");
  return NAMES[name] ?? name.replace(/^Numpad/, "Num ");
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
  if (name in LABELS) return LABELS[name];
  const [, group, rest] = name.match(/^(Pad|Num) (.+)$/) ?? [];
  if (group === "Pad") return tr("Pad {button}", { button: keyLabel(rest) });
  return group ? tr("Num {key}", { key: keyLabel(rest) }) : name;
}
