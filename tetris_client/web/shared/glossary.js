// What the game's own words mean, for those who are new to the game.

import { tr } from "./translation.js";

/** By each figure's English short name. A test holds these equal to the window's. */
export const STATISTICS = {
  PPS: tr("pieces placed a second"),
  APM: tr("rows of garbage made a minute"),
  APP: tr("rows of garbage made a piece"),
  KPP: tr("keys pressed a piece"),
  Finesse: tr("pieces placed with no key wasted"),
  B2B: tr("quads and spins in a row"),
};

/** Each word, with its meaning. */
export const GLOSSARY = [
  [tr("Well"), tr("The box that the pieces fall into")],
  [tr("Soft drop"), tr("Make the piece fall faster")],
  [tr("Hard drop"), tr("Send the piece straight down, where it stays")],
  [tr("Hold"), tr("Put the piece aside for later")],
  [tr("Aim"), tr("Choose which rival gets your garbage")],
  [tr("KO"), tr("A rival who went out after your garbage")],
  [tr("Quad"), tr("Four rows cleared at once")],
  [tr("Combo"), tr("Clearing rows with one piece after another")],
  [tr("Bag"), tr("All seven pieces come before any comes again")],
  [tr("Wall kick"), tr("A piece with no room to turn is nudged to where it has")],
  [tr("Spin"), tr("Turning a piece into a tight gap. A T-spin is one with the T")],
  [tr("Surge"), tr("Extra garbage that is sent when a long B2B ends")],
  [tr("PPS"), tr("Pieces placed a second")],
  [tr("APM"), tr("Rows of garbage made a minute")],
  [tr("APP"), tr("Rows of garbage made a piece")],
  [tr("KPP"), tr("Keys pressed a piece")],
  [tr("Finesse"), tr("Pieces placed with no key wasted")],
  [tr("B2B"), tr("Quads and spins in a row")],
];
