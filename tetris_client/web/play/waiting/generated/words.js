/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

/** @type {string} */
export const CALLED_BACK = tr("You will be called back for the next match");
/** @type {string} */
export const JUMP_IN = tr("Jump in");
/** @type {string} */
export const NO_FREE_SEAT = tr("No seat is free");
/** @type {string} */
export const PLAY_WHILE_WAITING = tr("Play while you wait");
/** @type {(values: {ready: string | number, total: string | number}) => string} */
export const READY_COUNT = (values) => tr("{ready} of {total} ready", values);
/** @type {(values: {count: string | number}) => string} */
export const STILL_IN = (values) => tr("Still in: {count}", values);
/** @type {string} */
export const TAKE_SEAT = tr("Take a seat");
/** @type {string} */
export const YOU_PLAY_NEXT = tr("You play in the next match");
