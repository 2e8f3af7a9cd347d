/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../../shared/translation.js";

/** @type {(values: {count: string | number}) => string} */
export const AND_MORE = (values) => tr("and {count} more", values);
/** @type {Record<string, string>} */
export const ENTRANT_CAPTIONS = {
  time_left: tr("time left"),
  place: trContext("in the standings", "place"),
  points: tr("points"),
  streak: tr("in a row"),
  best: tr("best time"),
  rows: tr("most rows"),
};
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
/** @type {(values: {number: string | number}) => string} */
export const GROUP_TITLE = (values) => tr("Group {number}", values);
/** @type {Record<string, string>} */
export const PLACE_NOTES = {
  still_in: tr("still in"),
  bye: tr("bye"),
  through: trContext("to the next stage", "through"),
  yet_to_play: tr("yet to play"),
  absent: tr("did not play"),
};
/** @type {(values: {ready: string | number, total: string | number}) => string} */
export const READY_COUNT = (values) => tr("{ready} of {total} ready", values);
/** @type {Record<string, string>} */
export const SITUATIONS = {
  open: tr("Open for entries"),
  unstarted: tr("It has not started"),
  running: tr("Under way"),
  held: tr("Held by the organiser"),
  no_champion: tr("It is over, and nobody won"),
  shared: tr("It is over, and first place is shared"),
  entered: tr("You have entered"),
  champion: tr("You won the tournament!"),
  joint_champion: tr("You share first place!"),
  absent: tr("It is over, and you did not play"),
  withdrawn: tr("You are no longer in this tournament"),
  out: tr("You are out"),
  time_up: tr("Time is up"),
  done: tr("You have played your last set"),
  bye: tr("You have a bye"),
  missed: tr("You missed a set, so you are resting"),
  resting: tr("You are resting"),
  trying: tr("How fast can you go?"),
  pairing: tr("Finding you an opponent"),
  waiting: tr("Waiting for your next opponent"),
};
/** @type {(values: {names: string | number}) => string} */
export const WAITING_FOR_NAMES = (values) => tr("Waiting for {names}", values);
/** @type {(values: {names: string | number}) => string} */
export const WAITING_FOR_NAMES_NOTE = (values) => tr("waiting for {names}", values);
