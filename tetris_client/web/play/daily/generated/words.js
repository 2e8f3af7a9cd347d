/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../../../shared/translation.js";

/** @type {(values: {hours: string | number, minutes: string | number}) => string} */
export const DAILY_ENDS_IN = (values) => tr("New pieces in {hours} h {minutes} min", values);
/** @type {string} */
export const DAILY_GOAL = tr("Score all you can in 2 minutes. Everyone gets the same pieces.");
/** @type {string} */
export const DAILY_NOBODY = tr("Nobody has a score yet. Be the first!");
/** @type {string} */
export const DAILY_NO_SCORE = tr("Your first try has no score. You get a new one tomorrow.");
/** @type {(values: {place: string | number, players: string | number, score: string | number}) => string} */
export const DAILY_PLACE = (values) => tr("Your first try is {place} of {players} today, with a score of {score}.", values);
/** @type {string} */
export const DAILY_REPLAYS_LATER = tr("You can watch these games after your own try.");
/** @type {string} */
export const DAILY_TABLE = tr("Today's table");
/** @type {string} */
export const DAILY_TITLE = tr("Today's challenge");
/** @type {string} */
export const END_FIRST_TRY = tr("End your first try?");
/** @type {string} */
export const END_FIRST_TRY_COST = tr("The score that you have now goes into today's table. Later tries are just for fun.");
/** @type {string} */
export const FIRST_TRY_COUNTS = tr("Only your first try counts, so start when you are ready.");
/** @type {string} */
export const PLAY_FIRST_TRY = tr("Play my first try");
/** @type {string} */
export const PLAY_FOR_FUN = tr("Play again for fun");
/** @type {string} */
export const RACE_OWN_TRY = tr("First try");
/** @type {string} */
export const RACE_YOU = trContext("in a race with the leader", "You");
