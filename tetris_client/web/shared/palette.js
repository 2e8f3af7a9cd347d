import { PALETTES as a, TEAM_COLOURS as b } from "./generated/tables.js";

/** @typedef {import("./generated/tables.js").Palette} Palette */

export const PALETTES = a;
export const TEAM_COLOURS = b;
