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
