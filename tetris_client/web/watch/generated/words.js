/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../../shared/translation.js";

/** @type {(values: {count: string | number}) => string} */
export const AND_MORE = (values) => tr("and {count} more", values);
/** @type {Record<string, string>} */
export const ATTACK_WARNINGS = {
  stamp: tr("It is about to stamp!"),
  spit: tr("It is about to spit!"),
  charge: tr("It is about to charge!"),
};
/** @type {Record<string, (values: {value: string | number}) => string>} */
export const AWARD_DETAILS = {
  improved: (values) => tr("{value} m higher than ever before", values),
  final_blow: (values) => tr("Struck the last hit", values),
  big_clear: (values) => tr("Rows at once: {value}", values),
  combo: (values) => tr("Clears in a row: {value}", values),
  blocks: (values) => tr("Attacks blocked: {value}", values),
  no_fall: (values) => tr("Rows with no fall: {value}", values),
  came_back: (values) => tr("Comebacks: {value}", values),
  rows: (values) => tr("Rows cleared: {value}", values),
  pieces: (values) => tr("Pieces placed: {value}", values),
};
/** @type {Record<string, string>} */
export const AWARD_TITLES = {
  improved: tr("Most improved"),
  final_blow: tr("Final blow"),
  big_clear: tr("Big clear"),
  combo: tr("Combo"),
  blocks: tr("Shield"),
  no_fall: tr("Steady"),
  came_back: tr("Never gave up"),
  rows: tr("Row clearer"),
  pieces: tr("Builder"),
};
/** @type {string} */
export const BLOCKED = tr("Blocked!");
/** @type {(values: {boss: string | number}) => string} */
export const BOSS_BEATEN = (values) => tr("{boss} is beaten!", values);
/** @type {(values: {boss: string | number}) => string} */
export const BOSS_GOT_AWAY = (values) => tr("{boss} got away", values);
/** @type {Array<string>} */
export const BOSS_NAMES = [tr("Stomper"), tr("Gloop"), tr("Horns"), tr("King Block")];
/** @type {string} */
export const CLEAR_TO_BLOCK = tr("Clear a row to block");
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
/** @type {string} */
export const JUMP_IN = tr("Jump in");
/** @type {(values: {height: string | number}) => string} */
export const METRES = (values) => tr("{height} m", values);
/** @type {(values: {zone: string | number}) => string} */
export const NEW_ZONE = (values) => tr("New zone: {zone}", values);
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
/** @type {(values: {height: string | number}) => string} */
export const TOGETHER = (values) => tr("Together: {height} m", values);
/** @type {(values: {names: string | number}) => string} */
export const WAITING_FOR_NAMES = (values) => tr("Waiting for {names}", values);
/** @type {(values: {names: string | number}) => string} */
export const WAITING_FOR_NAMES_NOTE = (values) => tr("waiting for {names}", values);
/** @type {Array<string>} */
export const ZONE_NAMES = [tr("Base camp"), tr("Meadow"), tr("Forest"), tr("Waterfall"), tr("Cliffs"), tr("Clouds"), tr("Peak"), tr("Sky"), tr("Stars"), tr("Moon")];
