/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

/** @type {string} */
export const FIND_ANOTHER = tr("Find another match");
/** @type {(values: {change: string | number, rating: string | number}) => string} */
export const NEW_PROVISIONAL_RATING = (values) => tr("Rating {rating} ({change}), provisional", values);
/** @type {(values: {change: string | number, rating: string | number}) => string} */
export const NEW_RATING = (values) => tr("Rating {rating} ({change})", values);
/** @type {string} */
export const NO_KEY_WASTED = tr("no key wasted");
/** @type {(values: {best: string | number, name: string | number}) => string} */
export const SERVER_BEST_IS = (values) => tr("The server's best is {best}, by {name}.", values);
/** @type {(values: {best: string | number, name: string | number}) => string} */
export const SERVER_BEST_WAS = (values) => tr("The server's best was {best}, by {name}.", values);
/** @type {string} */
export const SOMEONE_ELSES_TURN = tr("Someone else's turn");
/** @type {(values: {place: string | number}) => string} */
export const YOU_CAME = (values) => tr("You came {place}", values);
