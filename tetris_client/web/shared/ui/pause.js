/** Who may pause a live match, and what is said while it is paused. */

import { isolated } from "../dom.js";
import { PAUSED_BY_HOST, PAUSED_BY_ORGANISER, SECONDS_LEFT } from "../generated/words.js";
import { trContext } from "../translation.js";

/** @typedef {import("../net/session.js").Session} Session */
/** @typedef {import("../net/client-match.js").ClientMatch} ClientMatch */

/**
 * Whether to offer a pause. The server has the last word, and counts the pauses.
 * @type {(session: Session, match: ClientMatch) => boolean}
 */
export function mayPause({ room, name }, match) {
  if (!room) return match.seat !== null;
  if (match.isSolo) return true;
  const isInDuel = match.setup.seats === 2 && match.seat !== null && !match.ruleData.mode.party;
  return room.pauses && (isInDuel || room.host === name);
}

/** @type {(session: Session, match: ClientMatch) => boolean} */
export function mayResume({ room, name }, match) {
  if (match.serverClock?.paused_by_host) return room?.host === name;
  return match.seat !== null && match.pausedBy === match.seat;
}

/**
 * A pause must give no time to plan, unless the server says that the game does not count.
 * @param {ClientMatch} match
 */
export function hidesBoards(match) {
  return match.phase === "paused" && match.eligibility?.ranked !== false;
}

/**
 * Who paused a versus match, and for how much longer.
 * @type {(session: Session, match: ClientMatch) => string}
 */
export function describePause({ room }, match) {
  const clock = match.serverClock;
  if (!clock || match.isAlone) return "";
  if (clock.paused_by_organiser) return PAUSED_BY_ORGANISER;
  const { pausedBy } = match;
  // Translators: these stand under the heading "Paused".
  const who =
    pausedBy === null
      ? PAUSED_BY_HOST({ name: isolated(room?.host ?? "") })
      : trContext("who paused", "by {name}", { name: isolated(match.names[pausedBy]) });
  if (!clock.resumes_at) return who;
  const seconds = Math.max(0, Math.ceil(clock.resumes_at - match.time));
  return `${who}\n${SECONDS_LEFT({ seconds })}`;
}
