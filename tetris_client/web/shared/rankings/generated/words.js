/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../translation.js";

/** @type {(values: {games: string | number, wins: string | number}) => string} */
export const GAMES_WON = (values) => tr("won {wins} of {games}", values);
/** @type {(values: {height: string | number}) => string} */
export const METRES = (values) => tr("{height} m", values);
