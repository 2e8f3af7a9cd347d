/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../shared/translation.js";

/** @type {string} */
export const CODE_EXPIRED = tr("That code is too old now.");
/** @type {(values: {date: string | number}) => string} */
export const DEVICE_LAST_USED = (values) => tr("Last used {date}", values);
/** @type {(values: {wins: string | number}) => string} */
export const FIRST_TO_NOTE = (values) => tr("first to {wins}", values);
/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  knockout: tr("Knockout"),
  double: tr("Double elimination"),
  round_robin: tr("Round robin"),
  swiss: tr("Swiss"),
};
/** @type {string} */
export const IS_THAT_YOU = tr("Is that you?");
/** @type {string} */
export const REMOVE_DEVICE = tr("Remove this device?");
/** @type {string} */
export const UNKNOWN_DEVICE = tr("Unknown device");
/** @type {string} */
export const YOUR_CODE = tr("Your code");
