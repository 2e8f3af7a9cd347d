/** The projector's own phrases. */

import { trPlural } from "../shared/translation.js";
import {
  clockText,
  describeSet,
  dotted,
  firstAndOthers,
  listed,
  rulesName,
} from "../shared/words.js";
import { FIRST_TO_NOTE, FORMAT_NAMES } from "./generated/words.js";
import { withUpperScores } from "./upper-places.js";

const MOST_LISTED = 3;

/** @param {readonly string[]} names */
export function shortList(names) {
  return names.length <= MOST_LISTED ? listed(names) : firstAndOthers(names, MOST_LISTED - 1);
}

/**
 * A set's score, as far as the projector may show it.
 * @param {import("./spectator.js").Spectator} spectator
 * @param {import("../shared/generated/events.js").RoomState | null} room
 */
export function describeScore({ showsLowerPlaces }, room) {
  return room ? describeSet(showsLowerPlaces ? room : withUpperScores(room)) : "";
}

/** @param {number} rows */
const rowCount = (rows) => trPlural("{count} row", "{count} rows", rows);

/**
 * How long a set or a try is.
 * @param {import("./state.js").Scoreboard} scoreboard
 */
export function describeLength({ format, rows, first_to }) {
  return format === "sprint" ? rowCount(rows) : FIRST_TO_NOTE({ wins: first_to });
}

/** @param {import("./state.js").Scoreboard} scoreboard */
export function describeTerms(scoreboard) {
  const { format, rules } = scoreboard;
  return dotted(FORMAT_NAMES[format], rulesName(rules), describeLength(scoreboard));
}

/**
 * The figure that an entrant is placed by.
 * @type {(scoreboard: import("./state.js").Scoreboard, rank: import("./state.js").Rank) => string}
 */
export function describeResult({ format }, { points, best, sets_won, sets_lost }) {
  if (format !== "sprint") return points === null ? `${sets_won}–${sets_lost}` : `${points}`;
  if (!best) return "";
  return best.ticks === null ? rowCount(best.rows) : clockText(best.ticks, true);
}
