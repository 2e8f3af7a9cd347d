/* Generated from the Python by `make generate`. Do not edit. */

import { between, count, either, flag, integer, label, list, mapOf, matching, maybe, nested, oneOf, or, real, struct, tag } from "../engine/schema.js";
/** @typedef {ReturnType<typeof phrase>} Phrase */
/** @type {(value: unknown) => import("../translation.js").Phrase} */
export const phrase = struct({
  code: label,
  text: label,
  values: or(mapOf(either({ string: label, number: integer, object: nested(() => phrase) })), {}),
});
/** @typedef {ReturnType<typeof drillRecord>} DrillRecord */
export const drillRecord = struct({
  key: label,
  label: phrase,
  value: count,
});
/** @typedef {ReturnType<typeof learning>} Learning */
export const learning = struct({
  stars: list(between(0, 3), 0, 10),
  next_level: count,
  lesson_done: flag,
  mistakes_fixed: count,
  drills: list(drillRecord),
});
/** @typedef {ReturnType<typeof point>} Point */
export const point = struct({
  date: label,
  value: real,
});
/** @typedef {ReturnType<typeof rankingEntry>} RankingEntry */
export const rankingEntry = struct({
  match: label,
  date: label,
  name: label,
  rules: label,
  mode: label,
  seats: count,
  place: count,
  won: flag,
  outcome: label,
  score: count,
  lines: count,
  ticks: count,
  bot: or(flag, false),
  rival: maybe(label),
  rival_bot: or(flag, false),
  rating: maybe(real),
  games: or(count, 0),
  wins: or(count, 0),
  provisional: or(flag, false),
  abandoned: or(flag, false),
  height: or(count, 0),
  teammates: or(count, 0),
});
/** @typedef {ReturnType<typeof trend>} Trend */
export const trend = struct({
  measure: oneOf("height", "rating", "score", "speed", "survival", "time"),
  rules: label,
  mode: label,
  value: real,
  points: list(point, 0, 24),
  games: count,
  versus: or(flag, false),
  ticks: or(between(0, 1296000), 0),
  best: maybe(rankingEntry),
  wins: or(count, 0),
  provisional: or(flag, false),
});
/** @typedef {ReturnType<typeof rivalry>} Rivalry */
export const rivalry = struct({
  name: label,
  won: count,
  lost: count,
  bot: or(flag, false),
  badge: or(matching(/^([IOTSZJL]{2})?$/), ""),
});
/** @typedef {ReturnType<typeof figures>} Figures */
export const figures = struct({
  rules: label,
  mode: label,
  versus: flag,
  games: count,
  pps: real,
  kpp: real,
  finesse: real,
  apm: maybe(real),
});
/** @typedef {ReturnType<typeof playerPage>} PlayerPage */
export const playerPage = struct({
  type: tag("player_page"),
  asked: label,
  name: label,
  badge: or(matching(/^([IOTSZJL]{2})?$/), ""),
  own: or(flag, false),
  learning: maybe(learning),
  games: or(count, 0),
  has_older: or(flag, false),
  wins: or(count, 0),
  rows: or(count, 0),
  bests: or(list(trend), []),
  climbs: or(list(trend), []),
  speeds: or(list(trend), []),
  ratings: or(list(trend), []),
  rivals: or(list(rivalry), []),
  figures: or(list(figures), []),
  history: or(list(rankingEntry), []),
});
/** @typedef {ReturnType<(typeof READERS)[keyof typeof READERS]>} ServerEvent */
export const READERS = {
  player_page: playerPage,
};
