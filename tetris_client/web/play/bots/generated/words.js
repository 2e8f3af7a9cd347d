/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

/** @type {string} */
export const ADD_BOT = tr("Add bot");
/** @type {(values: {level: string | number}) => string} */
export const BOT_LEVEL = (values) => tr("Level {level}", values);
/** @type {Array<string>} */
export const BOT_TRAITS = [tr("Still learning"), tr("Slow and muddled"), tr("Keeps things tidy"), tr("Thinks ahead"), tr("Loves four rows at once"), tr("Saves pieces for later"), tr("Spins into tight spots"), tr("Quick and clever"), tr("Hardly ever slips"), tr("The champion")];
/** @type {string} */
export const BOT_WON = tr("The bot won this time. Every game makes you better.");
/** @type {string} */
export const EASIER_LEVEL = tr("Easier level");
/** @type {(values: {time: string | number}) => string} */
export const FOR_NEXT_STAR = (values) => tr("Win within {time} for another star.", values);
/** @type {string} */
export const GOAL_WIN = tr("Win");
/** @type {(values: {time: string | number}) => string} */
export const GOAL_WIN_WITHIN = (values) => tr("Win within {time}", values);
/** @type {string} */
export const GOOD_TRY = tr("Good try!");
/** @type {string} */
export const HAS_EVERY_STAR = tr("You have every star of this level.");
/** @type {string} */
export const HOW_TO_BEAT = tr("Clear two or more rows at once to fill up the bot's board.");
/** @type {(values: {count: string | number}) => string} */
export const NEW_STARS = (values) => tr("New stars: {count}", values);
/** @type {string} */
export const NEXT_LEVEL = tr("Next level");
/** @type {string} */
export const PLAY_BOT_AGAIN = tr("Again");
/** @type {(values: {level: string | number}) => string} */
export const PLAY_LEVEL = (values) => tr("Play level {level}", values);
/** @type {(values: {count: string | number, total: string | number}) => string} */
export const STARS_EARNED = (values) => tr("{count} of {total} stars", values);
/** @type {(values: {time: string | number}) => string} */
export const YOUR_TIME = (values) => tr("Your time: {time}", values);
/** @type {(values: {level: string | number}) => string} */
export const YOU_BEAT_LEVEL = (values) => tr("You beat level {level}!", values);
