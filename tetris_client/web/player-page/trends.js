// What a trend is called, and how its numbers are written.

import { grouped, tr } from "../shared/translation.js";
import { clockText, dotted, modeName, rulesName } from "../shared/words.js";
import {
  AGAINST_OTHERS,
  DOWN_FROM,
  GAMES_WON,
  METRES,
  PIECES_A_MINUTE,
  RULES_BATTLE,
  UP_FROM,
} from "./generated/words.js";

/** @typedef {import("../shared/generated/player-page.js").Trend} Trend */

/** @param {{rules: string, mode: string, versus: boolean}} kind */
export function kindName({ rules, mode, versus }) {
  if (versus && mode === "endless") return RULES_BATTLE({ rules: rulesName(rules) });
  const game = dotted(modeName(mode), rulesName(rules));
  return versus ? AGAINST_OTHERS({ game }) : game;
}

/** @param {Trend} trend */
export function trendName(trend) {
  if (trend.measure === "rating") return rulesName(trend.rules);
  return dotted(kindName(trend), trend.ticks && clockText(trend.ticks));
}

/** @type {Record<Trend["measure"], (value: number) => string>} */
export const FORMATS = {
  score: grouped,
  time: (ticks) => clockText(ticks, true),
  survival: (ticks) => clockText(ticks, true),
  height: (height) => METRES({ height }),
  speed: grouped,
  rating: (rating) => rating.toFixed(1),
};

/** @param {Trend} trend */
export function headline({ measure, value }) {
  return measure === "speed" ? PIECES_A_MINUTE({ count: value }) : FORMATS[measure](value);
}

/** @param {Trend} trend */
export function trendNote({ measure, wins, games, provisional }) {
  if (measure !== "rating") return "";
  return dotted(GAMES_WON({ wins, games }), provisional && tr("provisional"));
}

/** @param {Trend} trend Nothing is said of one that has not got better. */
export function goodNews({ measure, value, points }) {
  if (points.length < 2) return "";
  const first = points[0].value;
  const values = { value: FORMATS[measure](first) };
  if (measure === "time") return value < first ? DOWN_FROM(values) : "";
  return value > first ? UP_FROM(values) : "";
}
