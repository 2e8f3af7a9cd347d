/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../../../shared/translation.js";

/** @type {string} */
export const CLEAR_THE_BOARD = tr("Clear the board");
/** @type {Record<string, string>} */
export const EXERCISE_TITLES = {
  free_play: trContext("exercise_free_play", "Free play"),
  finesse: trContext("exercise_finesse", "Finesse"),
  perfect_clear: trContext("exercise_perfect_clear", "Perfect clear"),
  dig: trContext("exercise_dig", "Dig"),
};
/** @type {string} */
export const LESSON_ENDING = tr("Fill rows to make room. The game ends when your pile reaches the top.");
/** @type {(values: {number: string | number, total: string | number}) => string} */
export const LESSON_STEP = (values) => tr("Step {number} of {total}", values);
/** @type {string} */
export const PRESS_THE_LIT_KEY = tr("Press the key that is lit.");
/** @type {string} */
export const QUEUE_HELP = tr("The first piece is in play, and random ones follow the last.");
/** @type {string} */
export const QUEUE_HELP_WITH_HOLD = tr("The first piece is in play, and random ones follow the last. [S]TILJ also puts an S in hold.");
/** @type {string} */
export const SET_THE_QUEUE = tr("Set the queue");
/** @type {string} */
export const TYPE_A_QUEUE = tr("Type a queue");
/** @type {string} */
export const YOU_CAN_PLAY = tr("You can play!");
