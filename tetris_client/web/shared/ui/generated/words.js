/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../translation.js";

/** @type {Array<string>} */
export const BOSS_NAMES = [tr("Stomper"), tr("Gloop"), tr("Horns"), tr("King Block")];
/** @type {string} */
export const CHANGE_PASSWORD = tr("Change the password");
/** @type {(values: {seconds: string | number}) => string} */
export const NEXT_ROUND_IN = (values) => tr("Next round in {seconds}", values);
/** @type {string} */
export const NO_PASSWORD_HINT = tr("Leave it empty for none");
/** @type {string} */
export const RESET_OPTIONS = tr("Reset the options");
/** @type {string} */
export const ROOM_PASSWORD = tr("The room's password");
/** @type {string} */
export const SET_PASSWORD = tr("Set a password");
/** @type {(values: {speed: string | number}) => string} */
export const SPEED_A_SECOND = (values) => tr("{speed} a second", values);
/** @type {(values: {seconds: string | number}) => string} */
export const STARTING_IN = (values) => tr("Starting in {seconds}", values);
/** @type {string} */
export const WAITING_FOR_RECONNECTION = tr("Waiting for a player to reconnect…");
/** @type {string} */
export const WIN_BY_TWO = tr("Win by two");
