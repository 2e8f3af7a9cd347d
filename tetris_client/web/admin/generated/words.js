/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../shared/translation.js";

/** @type {(values: {wins: string | number}) => string} */
export const FIRST_TO_NOTE = (values) => tr("first to {wins}", values);
/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  knockout: tr("Knockout"),
  double: tr("Double elimination"),
  round_robin: tr("Round robin"),
  swiss: tr("Swiss"),
};
