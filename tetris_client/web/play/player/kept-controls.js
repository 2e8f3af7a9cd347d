// Between the settings' flat names, such as `keys.modern.hold`, and the controls that a server keeps.

import { DEFAULT_KEYMAPS, DEFAULT_NUMBERS } from "../../shared/generated/tables.js";
import { allows, HANDLING } from "../../shared/settings.js";

/** @typedef {import("../../shared/generated/events.js").Controls} Controls */
/** @typedef {Record<string, unknown>} Flat */

export const CONTROLS_VERSION = 1;

/**
 * The settings check each value as they use it, just as they do a stored one.
 * @param {Controls} controls
 * @returns {Flat}
 */
export function flattened({ handling, keys }) {
  const bindings = Object.entries(keys).flatMap(([style, actions]) =>
    Object.entries(actions).map(([action, names]) => [`keys.${style}.${action}`, names]),
  );
  const numbers = Object.entries(handling).filter(([name]) => HANDLING.includes(name));
  return Object.fromEntries([...numbers, ...bindings]);
}

/**
 * @param {Flat} flat
 * @param {Controls | null} earlier Handling that only another client knows is taken over from it.
 * @returns {Controls}
 */
export function toKeep(flat, earlier) {
  const numbers = Object.entries(earlier?.handling ?? {});
  const handling = new Map(numbers.filter(([name]) => !HANDLING.includes(name)));
  /** @type {Map<string, Record<string, string[]>>} */
  const keys = new Map();
  for (const [name, value] of Object.entries(flat)) {
    const [, style, action] = name.split(".");
    if (!action) {
      const usual = /** @type {Flat} */ (DEFAULT_NUMBERS)[name];
      if (allows(name, value) && value !== usual) handling.set(name, Number(value));
    } else if (Array.isArray(value) && value.every((key) => typeof key === "string")) {
      const isUsual = JSON.stringify(value) === JSON.stringify(DEFAULT_KEYMAPS[style]?.[action]);
      if (!isUsual) keys.set(style, { ...keys.get(style), [action]: value });
    }
  }
  const version = CONTROLS_VERSION;
  return { version, handling: Object.fromEntries(handling), keys: Object.fromEntries(keys) };
}
