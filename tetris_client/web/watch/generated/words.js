/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../shared/translation.js";

/** @type {(values: {count: string | number}) => string} */
export const AND_MORE = (values) => tr("and {count} more", values);
/** @type {(values: {wins: string | number}) => string} */
export const FIRST_TO_NOTE = (values) => tr("first to {wins}", values);
/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  knockout: tr("Knockout"),
  double: tr("Double elimination"),
  round_robin: tr("Round robin"),
  swiss: tr("Swiss"),
  arena: tr("Arena"),
  sprint: tr("Timed sprint"),
};
/** @type {(values: {ready: string | number, total: string | number}) => string} */
export const READY_COUNT = (values) => tr("{ready} of {total} ready", values);
/** @type {(values: {names: string | number}) => string} */
export const WAITING_FOR_NAMES = (values) => tr("Waiting for {names}", values);
/** @type {(values: {names: string | number}) => string} */
export const WAITING_FOR_NAMES_NOTE = (values) => tr("waiting for {names}", values);
