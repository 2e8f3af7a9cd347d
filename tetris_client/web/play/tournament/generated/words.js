/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  knockout: tr("Knockout"),
  double: tr("Double elimination"),
  round_robin: tr("Round robin"),
  swiss: tr("Swiss"),
  arena: tr("Arena"),
  sprint: tr("Timed sprint"),
};
/** @type {string} */
export const SOMEONE_ELSES_TURN = tr("Someone else's turn");
/** @type {(values: {place: string | number}) => string} */
export const YOU_CAME = (values) => tr("You came {place}", values);
