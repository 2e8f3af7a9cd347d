// Counts of seconds in a view. Each has the view drawn again at its next second.

import { redrawIn } from "../dom.js";
import { now } from "../net/link.js";
import { NEXT_ROUND_IN, STARTING_IN, WAITING_FOR_RECONNECTION } from "./generated/words.js";

/** @typedef {import("../net/session.js").Session} Session */

/**
 * Rounded up, and 0 once the deadline has passed.
 * @param {number} deadline By the server's clock.
 * @param {Session["clock"]} clock
 */
export function secondsUntil(deadline, clock) {
  const left = Math.max(0, deadline - clock.read(now()));
  // The clock is set by a pong, which causes no redraw.
  redrawIn(clock.isMeasured ? left % 1 || 1 : 0.25);
  return Math.ceil(left);
}

/**
 * The count to a set's next round or to the automatic start. Empty if there is none.
 * @param {Pick<Session, "room" | "clock">} session
 * @param {typeof STARTING_IN} nextRound What the count to a round is called.
 */
export function roomCount({ room, clock }, nextRound = NEXT_ROUND_IN) {
  if (!room) return "";
  if (room.next_round !== null) {
    const seconds = secondsUntil(room.next_round, clock);
    return seconds ? nextRound({ seconds }) : WAITING_FOR_RECONNECTION;
  }
  if (room.starts_at === null) return "";
  return STARTING_IN({ seconds: Math.max(1, secondsUntil(room.starts_at, clock)) });
}
