// A tool's button: a picture, a word, and its key for those who have a keyboard.

import { button, h } from "../../shared/dom.js";
import { TOOL_KEYS } from "../../shared/generated/practice.js";
import { pathIcon } from "../../shared/ui/icons.js";

/** @type {Record<string, string>} */
const PICTURES = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  again: "M5 5v14M19 5 9 12l10 7z",
  next: "M19 5v14M5 5l10 7-10 7z",
  paint: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  more: "M5 12h.1M12 12h.1M19 12h.1",
};

/**
 * A tool's key gives way to the player's own.
 * @type {(practice: import("./panels.js").Practice, tool: string) => string[]}
 */
export function keysOf({ controls }, tool) {
  return (TOOL_KEYS[tool] ?? []).filter((key) => !controls.actionOf(key));
}

/**
 * @param {import("./panels.js").Practice} practice
 * @param {string} tool
 * @param {string} label
 * @param {{act?: () => void, enabled?: boolean, isOn?: boolean}} [options]
 */
export function toolButton(practice, tool, label, { act, enabled = true, isOn } = {}) {
  const [key] = practice.input() === "keys" ? keysOf(practice, tool) : [];
  const cap = key && h("kbd", { "aria-hidden": "true" }, key);
  const face = [pathIcon(PICTURES[tool]), h("span", null, label), cap];
  return button(face, act ?? (() => practice.requests.use(tool)), "", {
    key: tool,
    name: tool,
    disabled: !enabled,
    "aria-pressed": isOn === undefined ? undefined : String(isOn),
  });
}
