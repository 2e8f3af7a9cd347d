/** The clock of an arena or a sprint, and the way in for as long as anyone can still enter. */

import { h, redrawIn } from "../shared/dom.js";
import { TICKS_PER_SECOND } from "../shared/generated/constants.js";
import { clockText } from "../shared/words.js";
import { ENTRANT_CAPTIONS, SITUATIONS } from "./generated/words.js";
import { linkView } from "./invitation.js";

/** The server's figure is rounded and a little old. Following it closely would skip seconds. */
const SLACK_SECONDS = 2;

/** @param {import("./spectator.js").Spectator} spectator */
export function timePanel(spectator) {
  let endsAt = -Infinity;
  /** @type {import("./state.js").Scoreboard | null} */
  let followed = null;

  /** @type {(scoreboard: import("./state.js").Scoreboard, now: number) => number} */
  function secondsLeft(scoreboard, now) {
    const told = scoreboard.seconds_left ?? 0;
    if (scoreboard.held || !told) return told;
    if (scoreboard !== followed && Math.abs(now + told - endsAt) > SLACK_SECONDS) {
      endsAt = now + told;
    }
    followed = scoreboard;
    const left = Math.max(0, endsAt - now);
    redrawIn(left % 1 || 1);
    return Math.ceil(left);
  }

  /** @type {(scoreboard: import("./state.js").Scoreboard, now: number) => import("../shared/dom.js").Child} */
  return (scoreboard, now) =>
    h(
      "aside.invitation",
      null,
      h("time", null, clockText(secondsLeft(scoreboard, now) * TICKS_PER_SECOND)),
      h("p", null, scoreboard.seconds_left ? ENTRANT_CAPTIONS.time_left : SITUATIONS.time_up),
      scoreboard.may_enter && spectator.invitation && linkView(spectator.invitation),
    );
}
