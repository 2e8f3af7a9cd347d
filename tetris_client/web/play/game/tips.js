/**
 * The line over the well that tells a newcomer what to do until they clear their first row, and anyone
 * who drags on the well in vain how to play that way.
 */

import { local } from "../../shared/storage.js";
import { tr } from "../../shared/translation.js";

const HAS_CLEARED = "tetris.has-cleared";
/** The controls are explained for this many pieces, and after that the goal. */
const FIRST_PIECES = 2;
const DRAG_TIP_SECONDS = 5;

/** @type {Record<string, string>} */
const HOW_TO_MOVE = {
  buttons: tr("Move and turn the piece with the buttons, then press Drop."),
  gestures: tr("Drag to move the piece, and tap to turn it. Flick down to drop it."),
  keys: tr("Move and turn the piece with the keys below, then drop it."),
};
const GOAL = tr("Fill a row from side to side to clear it. Stay below the top!");
const HOW_TO_DRAG = tr("Use the buttons, or open the menu and choose Play by dragging.");

export function isNewcomer() {
  return local.read(HAS_CLEARED) !== true;
}

/** @param {import("../../shared/net/client-match.js").ClientMatch} match */
export function wellTips(match) {
  let isLearning = match.seat !== null && isNewcomer();
  let draggedAt = -Infinity;

  /**
   * @param {string} input What the player plays with, or "none" once they are out.
   * @param {number} now
   */
  function tipFor(input, now) {
    const status = match.confirmed(match.seat ?? 0)?.status;
    if (isLearning && status?.lines) {
      local.write(HAS_CLEARED, true);
      isLearning = false;
    }
    if (status?.outcome || status?.back_at || input === "none" || match.phase === "paused")
      return "";
    if (input === "buttons" && now < draggedAt + DRAG_TIP_SECONDS) return HOW_TO_DRAG;
    if (!isLearning) return "";
    return (status?.pieces ?? 0) < FIRST_PIECES ? HOW_TO_MOVE[input] : GOAL;
  }

  return {
    /** @param {number} now */
    onDrag(now) {
      draggedAt = now;
    },
    tipFor,
  };
}
