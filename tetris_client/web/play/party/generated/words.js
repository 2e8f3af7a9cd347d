/* Generated from the Python by `make generate`. Do not edit. */

import { tr } from "../../../shared/translation.js";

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
/** @type {string} */
export const DAMAGE = tr("Damage");
/** @type {string} */
export const FELL = tr("Oops! Back in a moment");
/** @type {string} */
export const JOINING = tr("Get ready!");
/** @type {(values: {height: string | number}) => string} */
export const METRES = (values) => tr("{height} m", values);
/** @type {(values: {zone: string | number}) => string} */
export const NEW_ZONE = (values) => tr("New zone: {zone}", values);
/** @type {(values: {boss: string | number}) => string} */
export const NEXT_BOSS = (values) => tr("Next boss: {boss}", values);
/** @type {(values: {place: string | number, players: string | number}) => string} */
export const PLACE_AMONG = (values) => tr("{place} of {players}", values);
/** @type {string} */
export const SOMEONE_ELSES_TURN = tr("Someone else's turn");
/** @type {(values: {height: string | number}) => string} */
export const TOGETHER = (values) => tr("Together: {height} m", values);
/** @type {(values: {best: string | number}) => string} */
export const YOUR_BEST = (values) => tr("Your best: {best} m", values);
/** @type {Array<string>} */
export const ZONE_NAMES = [tr("Base camp"), tr("Meadow"), tr("Forest"), tr("Waterfall"), tr("Cliffs"), tr("Clouds"), tr("Peak"), tr("Sky"), tr("Stars"), tr("Moon")];
