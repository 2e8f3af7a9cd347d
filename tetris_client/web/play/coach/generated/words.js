/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

/** @type {string} */
export const COMING_BACK = tr("What was tricky will come back another day.");
/** @type {string} */
export const FIND_BETTER = tr("Can you find a better place?");
/** @type {string} */
export const IN_YOUR_GAME = tr("In your game");
/** @type {(values: {fixed: string | number, total: string | number}) => string} */
export const MOVES_FIXED = (values) => tr("You fixed {fixed} of {total}!", values);
/** @type {Record<string, string>} */
export const NEW_MOVE_CAPTIONS = {
  missed: tr("Your try"),
  fixed: tr("Your new move"),
  shown: tr("The coach"),
};
/** @type {string} */
export const NONE_FIXED = tr("Those were hard ones");
/** @type {string} */
export const NOTHING_TO_FIX = tr("The coach found nothing to fix. Well played!");
/** @type {(values: {fault: string | number}) => string} */
export const PIECE_WENT_HERE = (values) => tr("Your piece went here. {fault}", values);
/** @type {Record<string, string>} */
export const VERDICTS = {
  failed: tr("No puzzles just now"),
  missed: tr("Not yet"),
  fixed: tr("Fixed!"),
  shown: tr("Here is a better move"),
};
