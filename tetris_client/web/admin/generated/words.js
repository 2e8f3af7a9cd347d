/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../../shared/translation.js";

/** @type {string} */
export const ADD_BOT = tr("Add bot");
/** @type {string} */
export const ANOTHER_ROOM_COUNTS = tr("another room counts instead");
/** @type {(values: {level: string | number}) => string} */
export const BOT_LEVEL = (values) => tr("Level {level}", values);
/** @type {Array<string>} */
export const BOT_TRAITS = [tr("Still learning"), tr("Slow and muddled"), tr("Keeps things tidy"), tr("Thinks ahead"), tr("Loves four rows at once"), tr("Saves pieces for later"), tr("Spins into tight spots"), tr("Quick and clever"), tr("Hardly ever slips"), tr("The champion")];
/** @type {string} */
export const CLEAR_HANDICAPS = tr("No handicaps");
/** @type {string} */
export const CODE_EXPIRED = tr("That code is too old now.");
/** @type {(values: {date: string | number}) => string} */
export const DEVICE_LAST_USED = (values) => tr("Last used {date}", values);
/** @type {(values: {wins: string | number}) => string} */
export const FIRST_TO_NOTE = (values) => tr("first to {wins}", values);
/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  knockout: tr("Knockout"),
  double: tr("Double elimination"),
  round_robin: tr("Round robin"),
  swiss: tr("Swiss"),
  arena: tr("Arena"),
  sprint: tr("Timed sprint"),
};
/** @type {string} */
export const IS_THAT_YOU = tr("Is that you?");
/** @type {string} */
export const NO_POINTS_YET = tr("Nobody has points yet.");
/** @type {(values: {place: string | number, players: string | number}) => string} */
export const PLACE_AMONG = (values) => tr("{place} of {players}", values);
/** @type {Record<string, string>} */
export const PLACE_NOTES = {
  still_in: tr("still in"),
  bye: tr("bye"),
  through: trContext("to the next stage", "through"),
  yet_to_play: tr("yet to play"),
  absent: tr("did not play"),
};
/** @type {(values: {names: string | number}) => string} */
export const POINTS_TO_COME = (values) => tr("Points are still to come from {names}.", values);
/** @type {string} */
export const REMOVE_DEVICE = tr("Remove this device?");
/** @type {(values: {number: string | number}) => string} */
export const SEASON_NUMBER = (values) => tr("Season {number}", values);
/** @type {(values: {date: string | number, number: string | number}) => string} */
export const SEASON_SINCE = (values) => tr("Season {number}, since {date}", values);
/** @type {string} */
export const SUGGEST_HANDICAPS = tr("Suggest handicaps");
/** @type {(values: {height: string | number}) => string} */
export const TOGETHER = (values) => tr("Together: {height} m", values);
/** @type {string} */
export const UNKNOWN_DEVICE = tr("Unknown device");
/** @type {string} */
export const UNNAMED_ROOM = tr("A room");
/** @type {string} */
export const YOUR_CODE = tr("Your code");
