// What the game's own words mean, for those who are new to the game.

import { RATE_NAMES } from "../../shared/generated/words.js";
import { tr } from "../../shared/translation.js";
import { ACTION_LABELS } from "./generated/words.js";

/** Each word, with its meaning. */
export const GLOSSARY = [
  [tr("Well"), tr("The box that the pieces fall into")],
  [ACTION_LABELS.soft_drop, tr("Make the piece fall faster")],
  [ACTION_LABELS.hard_drop, tr("Send the piece straight down, where it stays")],
  [ACTION_LABELS.hold, tr("Put the piece aside for later")],
  [tr("Aim"), tr("Choose which rival gets your garbage")],
  [tr("KO"), tr("A rival who went out after your garbage")],
  [tr("Quad"), tr("Four rows cleared at once")],
  [tr("Combo"), tr("Clearing rows with one piece after another")],
  [tr("Bag"), tr("All seven pieces come before any comes again")],
  [tr("Wall kick"), tr("A piece with no room to turn is nudged to where it has")],
  [tr("Spin"), tr("Turning a piece into a tight gap. A T-spin is one with the T")],
  [tr("Surge"), tr("Extra garbage that is sent when a long B2B ends")],
  [RATE_NAMES.pps, tr("Pieces placed a second")],
  [RATE_NAMES.apm, tr("Rows of garbage made a minute")],
  [RATE_NAMES.app, tr("Rows of garbage made a piece")],
  [RATE_NAMES.kpp, tr("Keys pressed a piece")],
  [RATE_NAMES.finesse, tr("Pieces placed with no key wasted")],
  [tr("B2B"), tr("Quads and spins in a row")],
];
