/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

/** @type {string} */
export const ANOTHER_ROOM_COUNTS = tr("another room counts instead");
/** @type {string} */
export const EMPTY_LEADERBOARD = tr("Nobody is on this board yet.");
/** @type {string} */
export const MAKE_ROOM = tr("Make a room");
/** @type {string} */
export const NO_OWN_POINTS = tr("You have no points yet. Play with others to get some!");
/** @type {string} */
export const NO_POINTS_YET = tr("Nobody has points yet.");
/** @type {string} */
export const NO_ROOM_MATCHES = tr("No room matches.");
/** @type {string} */
export const NO_SUCH_PAGE = tr("No games under that name.");
/** @type {(values: {place: string | number, players: string | number}) => string} */
export const PLACE_AMONG = (values) => tr("{place} of {players}", values);
/** @type {string} */
export const PLAYER_NAME_HINT = tr("A player's name");
/** @type {(values: {names: string | number}) => string} */
export const POINTS_TO_COME = (values) => tr("Points are still to come from {names}.", values);
/** @type {string} */
export const PROVISIONAL_HELP = tr("A rating is provisional, and listed last, until five matches against three rivals.");
/** @type {(values: {number: string | number}) => string} */
export const SEASON_NUMBER = (values) => tr("Season {number}", values);
/** @type {(values: {date: string | number, number: string | number}) => string} */
export const SEASON_SINCE = (values) => tr("Season {number}, since {date}", values);
/** @type {(values: {count: string | number, seats: string | number}) => string} */
export const SEATS_TAKEN = (values) => tr("{count} of {seats}", values);
/** @type {string} */
export const UNNAMED_ROOM = tr("A room");
/** @type {string} */
export const YOUR_POINTS = tr("Your points");
