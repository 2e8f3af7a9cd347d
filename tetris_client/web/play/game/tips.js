/**
 * A line over the well. It tells a newcomer what to do until they clear their first row, and anyone
 * who drags on the well in vain how to play that way.
 */

import { h, setText } from "../../shared/old/dom.js";
import { local } from "../../shared/storage.js";

const HAS_CLEARED = "tetris.has-cleared";
/** The controls are explained for this many pieces, and after that the goal. */
const FIRST_PIECES = 2;
const DRAG_TIP_SECONDS = 5;

/** @type {Record<string, string>} */
const HOW_TO_MOVE = {
  buttons: "Move and turn the piece with the buttons, then press Drop.",
  gestures: "Drag to move the piece, and tap to turn it. Flick down to drop it.",
  keys: "Move and turn the piece with the keys below, then drop it.",
};
const GOAL = "Fill a row from side to side to clear it. Stay below the top!";
const HOW_TO_DRAG = "Use the buttons, or open the menu and choose Play by dragging.";

export function isNewcomer() {
  return local.read(HAS_CLEARED) !== true;
}

/** @param {import("../../shared/net/client-match.js").ClientMatch} match */
export function wellTips(match) {
  const element = h("p.tip");
  let isLearning = match.seat !== null && isNewcomer();
  let draggedAt = -Infinity;

  /** @type {(input: string, now: number) => string} */
  function tipFor(input, now) {
    const status = match.confirmed(match.seat ?? 0)?.status;
    if (isLearning && status?.lines) {
      local.write(HAS_CLEARED, true);
      isLearning = false;
    }
    if (status?.outcome || input === "none" || match.phase === "paused") return "";
    if (input === "buttons" && now < draggedAt + DRAG_TIP_SECONDS) return HOW_TO_DRAG;
    if (!isLearning) return "";
    return (status?.pieces ?? 0) < FIRST_PIECES ? HOW_TO_MOVE[input] : GOAL;
  }

  return {
    /** @param {number} now */
    onDrag(now) {
      draggedAt = now;
    },
    /**
     * @param {HTMLElement} well
     * @param {string} input What the player plays with, or "none" once they are out.
     * @param {number} now
     */
    update(well, input, now) {
      const tip = tipFor(input, now);
      if (!tip) element.remove();
      else if (element.parentNode !== well) well.append(element);
      setText(element, tip);
    },
  };
}
