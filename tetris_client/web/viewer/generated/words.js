/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../../shared/translation.js";

/** @type {Record<string, string>} */
export const ATTACK_WARNINGS = {
  stamp: tr("It is about to stamp!"),
  spit: tr("It is about to spit!"),
  charge: tr("It is about to charge!"),
};
/** @type {string} */
export const BLOCKED = tr("Blocked!");
/** @type {(values: {boss: string | number}) => string} */
export const BOSS_BEATEN = (values) => tr("{boss} is beaten!", values);
/** @type {(values: {boss: string | number}) => string} */
export const BOSS_GOT_AWAY = (values) => tr("{boss} got away", values);
/** @type {string} */
export const CHANGE_SPEED = tr("Faster or slower");
/** @type {Record<string, string>} */
export const CUSTOM_RULES_TITLES = {
  classic: tr("Custom classic"),
  bricks: tr("Custom bricks"),
  centered: tr("Custom centered"),
  modern: tr("Custom modern"),
  league: tr("Custom league"),
};
/** @type {Record<string, (values: {rows: string | number, rules: string | number}) => string>} */
export const GAME_TITLES = {
  endless: (values) => tr("{rules} endless", values),
  marathon: (values) => tr("{rules} marathon", values),
  sprint: (values) => tr("{rules} sprint {rows}", values),
  ultra: (values) => tr("{rules} ultra", values),
  dig: (values) => tr("{rules} dig {rows}", values),
  survival: (values) => tr("{rules} survival", values),
  zen: (values) => tr("{rules} zen", values),
  race: (values) => tr("{rules} race", values),
  climb: (values) => tr("{rules} climb", values),
  boss: (values) => tr("{rules} boss", values),
};
/** @type {string} */
export const GO_TO_GAME = tr("Go to the game");
/** @type {Record<string, string>} */
export const HEADINGS = {
  pps: tr("PPS"),
  apm: tr("APM"),
  app: tr("APP"),
  kpp: tr("KPP"),
  finesse: tr("Finesse"),
  finesse_faults: tr("Finesse faults"),
  b2b: tr("B2B"),
  longest_streak: tr("Longest streak"),
  place: trContext("in the standings", "Place"),
  team: tr("Team"),
  height: tr("Height"),
  damage: tr("Damage"),
  falls: tr("Falls"),
  time: tr("Time"),
  score: tr("Score"),
  rows: tr("Rows"),
  pieces: tr("Pieces"),
  longest_combo: tr("Longest combo"),
  surge: tr("Surge"),
  attack: tr("Attack"),
  received: tr("Received"),
  knockouts: tr("Knock-outs"),
  single: tr("Single"),
  double: tr("Double"),
  triple: tr("Triple"),
  quad: tr("Quad"),
  t_spin_mini: tr("T-spin mini"),
  t_spin_mini_single: tr("T-spin mini single"),
  t_spin_mini_double: tr("T-spin mini double"),
  t_spin: tr("T-spin"),
  t_spin_single: tr("T-spin single"),
  t_spin_double: tr("T-spin double"),
  t_spin_triple: tr("T-spin triple"),
  all_clear: tr("All clear"),
  other_spin: tr("Other spin"),
  other_spin_single: tr("Other spin single"),
  other_spin_double: tr("Other spin double"),
  other_spin_triple: tr("Other spin triple"),
  other_spin_quad: tr("Other spin quad"),
};
/** @type {string} */
export const JUMP_TO_TENTH = tr("The start, the end, or a tenth");
/** @type {string} */
export const NOT_HERE_YET = tr("Not here yet");
/** @type {string} */
export const PLAY_FROM_START = tr("Play from the start");
/** @type {string} */
export const PLAY_OR_PAUSE = tr("Play or pause");
/** @type {Record<string, string>} */
export const STATISTIC_MEANINGS = {
  pps: tr("pieces placed a second"),
  apm: tr("rows of garbage made a minute"),
  app: tr("rows of garbage made a piece"),
  kpp: tr("keys pressed a piece"),
  finesse: tr("pieces placed with no key wasted"),
};
/** @type {string} */
export const STEP_MISTAKE = tr("The next or previous mistake");
/** @type {string} */
export const STEP_PIECE = tr("A piece back or on");
/** @type {(values: {seconds: string | number}) => string} */
export const STEP_SECONDS = (values) => tr("{seconds} seconds back or on", values);
/** @type {string} */
export const STEP_TICK = tr("A tick back or on");
/** @type {(values: {height: string | number}) => string} */
export const TOGETHER = (values) => tr("Together: {height} m", values);
/** @type {string} */
export const TOGGLE_REVIEW = tr("Open or close the review");
/** @type {(values: {first: string | number, second: string | number}) => string} */
export const VERSUS = (values) => tr("{first} vs {second}", values);
/** @type {Array<string>} */
export const ZONE_NAMES = [tr("Base camp"), tr("Meadow"), tr("Forest"), tr("Waterfall"), tr("Cliffs"), tr("Clouds"), tr("Peak"), tr("Sky"), tr("Stars"), tr("Moon")];
