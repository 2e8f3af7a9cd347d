// How a keystroke is shown: as the button or the key that makes it for this player.

import { h } from "../../shared/dom.js";
import { KEYSTROKE_ACTIONS } from "../../shared/generated/practice.js";
import { keyLabel } from "../../shared/key-names.js";
import { firstKey } from "../../shared/keymaps.js";
import { say, tr } from "../../shared/translation.js";
import { buttonFace } from "../input/touch-buttons.js";

/** @typedef {import("./panels.js").Practice} Practice */

/** @type {Record<string, string>} */
const ARROWS = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

/** @type {(practice: Practice, keystroke: string) => string} */
export function keyFace({ controls }, keystroke) {
  const key = firstKey(controls.keymap, KEYSTROKE_ACTIONS[keystroke]);
  return key ? (ARROWS[key] ?? keyLabel(key)) : tr("no key");
}

/**
 * The keys that lead to the outline.
 * @param {Practice} practice
 */
export function keySteps(practice) {
  const input = practice.input();
  /** @param {string} key */
  const face = (key) =>
    input === "keys" ? keyFace(practice, key) : buttonFace(KEYSTROKE_ACTIONS[key]);
  const steps = practice.remote.state.keys.map(({ key, words }) =>
    h("li", { "data-key": key }, input !== "gestures" && h("kbd", null, face(key)), say(words)),
  );
  return steps.length > 0 && h("ol.steps", null, steps);
}
