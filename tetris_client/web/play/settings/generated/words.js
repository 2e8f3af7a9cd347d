/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

/** @type {Record<string, string>} */
export const ACTION_LABELS = {
  left: tr("Move left"),
  right: tr("Move right"),
  soft_drop: tr("Soft drop"),
  hard_drop: tr("Hard drop"),
  turn_left: tr("Turn left"),
  turn_right: tr("Turn right"),
  half_turn: tr("Half turn"),
  hold: tr("Hold"),
  aim: tr("Change target"),
  slower: tr("Slower"),
  faster: tr("Faster"),
  pause: tr("Pause"),
  new_game: tr("New game"),
  menu: tr("Menu"),
};
/** @type {Record<string, string>} */
export const HANDLING_LABELS = {
  das: tr("DAS"),
  arr: tr("ARR"),
  soft_drop: tr("Soft drop"),
  das_cut: tr("DAS cut"),
  drop_guard: tr("Drop guard"),
};
/** @type {string} */
export const IMPORT_TTC = tr("Import from TETR.IO");
/** @type {string} */
export const LOOK_AND_SOUND = tr("Look and sound");
/** @type {Record<string, string>} */
export const PALETTE_NAMES = {
  standard: tr("Standard"),
  "colour-blind": tr("Colour-blind"),
};
/** @type {Record<string, string>} */
export const SKIN_NAMES = {
  soft: tr("Soft"),
  flat: tr("Flat"),
  retro: tr("Retro"),
  gem: tr("Gems"),
  jelly: tr("Jelly"),
};
/** @type {string} */
export const TTC_KEYS_ARE_FOR = tr("The keys are for the Modern and League rules.");
/** @type {string} */
export const TTC_LEFT_OUT = tr("Not taken");
/** @type {string} */
export const TTC_TAKEN = tr("Taken from the file");
/** @type {string} */
export const TTC_UNREADABLE = tr("That file is not there, or cannot be opened.");
