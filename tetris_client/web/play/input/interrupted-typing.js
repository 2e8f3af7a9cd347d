/** The rest of a sentence whose field has gone, as in `controls/interrupted_typing.py`. */

import {
  TYPING_MOST_SECONDS,
  TYPING_PAUSE_SECONDS,
  VERSUS_COUNTDOWN,
} from "../../shared/generated/constants.js";

/** Whether the player has typed into a field, and has done nothing since to finish. */
let isUnfinished = false;
addEventListener("input", (event) => (isUnfinished = "inputType" in event), true);
addEventListener("pointerdown", () => (isUnfinished = false), true);
addEventListener("keydown", ({ key }) => (isUnfinished &&= !/^(Enter|Tab|Esc)/.test(key)), true);

/**
 * Call it as a game takes over the keyboard.
 * @param {number} at
 * @returns {(key: string, now: number) => boolean} Whether a press is part of the sentence.
 */
export function interruptedTyping(at) {
  let until = isUnfinished ? at + VERSUS_COUNTDOWN : -Infinity;
  isUnfinished = false;
  return (key, now) => {
    const takes = now < until && !/^(Left|Right|Up|Down|Esc)$/.test(key);
    const next = Math.min(at + TYPING_MOST_SECONDS, Math.max(until, now + TYPING_PAUSE_SECONDS));
    until = takes && !key.endsWith("Enter") ? next : -Infinity;
    return takes;
  };
}
