/** A line over the well that tells a newcomer what to do, until they clear their first row. */

import { h, setText } from "../dom.js";
import { local } from "../storage.js";

const HAS_CLEARED = "tetris.has-cleared";
/** The controls are explained for this many pieces, and after that the goal. */
const FIRST_PIECES = 2;

/** @type {Record<string, string>} */
const HOW_TO_MOVE = {
  buttons: "Move and turn the piece with the buttons, then press Drop.",
  gestures: "Drag to move the piece, and tap to turn it. Flick down to drop it.",
  keys: "Move and turn the piece with the keys below, then drop it.",
};
const GOAL = "Fill a row from side to side to clear it. Stay below the top!";

/** @param {import("../net/client-match.js").ClientMatch} match */
export function firstTips(match) {
  const element = h("p.tip");
  let isDone = match.seat === null || local.read(HAS_CLEARED) === true;

  return {
    /**
     * @param {HTMLElement} well
     * @param {string} input What the player plays with, or "none" once they are out.
     */
    update(well, input) {
      if (isDone) return;
      const status = match.confirmed(match.seat ?? 0)?.status;
      if (status?.lines) local.write(HAS_CLEARED, true);
      isDone = Boolean(status?.lines || status?.outcome) || input === "none";
      if (isDone || match.phase === "paused") {
        element.remove();
        return;
      }
      if (element.parentNode !== well) well.append(element);
      setText(element, (status?.pieces ?? 0) < FIRST_PIECES ? HOW_TO_MOVE[input] : GOAL);
    },
  };
}
