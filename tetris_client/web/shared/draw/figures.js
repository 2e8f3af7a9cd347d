/** The numbers that stand beside a well, as text. */

import { isolated } from "../dom.js";
import { levelOf, rowsPerSecond } from "../engine/gravity.js";
import { ratesOf } from "../engine/rates.js";
import { isTimed } from "../engine/rule-data.js";
import { surgeRows } from "../engine/scoring.js";
import { DAMAGE, METRES, RATE_NAMES } from "../generated/words.js";
import { grouped, tr, trContext } from "../translation.js";
import { clockText, fixed } from "../words.js";

/** @typedef {import("./board.js").View} View */
/** @typedef {import("../generated/events.js").RuleData} RuleData */
/** @typedef {{label: string, value: string, tone?: string, note?: string}} Figure */
/** @typedef {{rows: number, ticks: number, behind: number | null}} Split */
/** @typedef {{name: string, score: number, ticks: number}} BestGame The server's best game. */

/**
 * What a solo game's mode is about.
 * @param {RuleData} data
 * @param {View["status"]} status
 * @param {number} tick
 * @returns {Figure}
 */
export function mainFigure({ mode }, status, tick) {
  return isTimed(mode)
    ? { label: tr("Time"), value: clockText(tick, true), tone: "main" }
    : { label: tr("Score"), value: grouped(status.score), tone: "main" };
}

/**
 * How far along a solo game is, and the share of the way that this is.
 * @param {RuleData} data
 * @param {View["status"]} status
 * @param {number} tick
 * @returns {[Figure, number]}
 */
export function goal(data, status, tick) {
  const { lines, score, dig_left } = status;
  const { mode, ticks_per_second: second } = data;
  const { lines_per_level, points_per_level, last_level } = data.rules.gravity;
  /** @type {(label: string, value: string, share: number) => [Figure, number]} */
  const figure = (label, value, share) => [{ label, value }, share];
  if (mode.feed) {
    const share = mode.feed.halved_at / (mode.feed.halved_at + tick);
    const gap = Math.max(1, Math.floor(mode.feed.first_gap * share));
    return figure(
      tr("Row every"),
      tr("{seconds} s", { seconds: fixed(gap / second, 1) }),
      1 - share,
    );
  }
  if (mode.dig_rows) return figure(tr("To dig"), `${dig_left}`, 1 - dig_left / mode.dig_rows);
  if (mode.lines)
    return figure(tr("To go"), `${Math.max(0, mode.lines - lines)}`, lines / mode.lines);
  if (mode.ticks) {
    return figure(
      trContext("time left", "Left"),
      clockText(Math.max(0, mode.ticks - tick) + second - 1),
      tick / mode.ticks,
    );
  }
  if (!mode.gravity) return figure(tr("Gravity"), tr("None"), 1);
  if (lines_per_level) {
    const done = lines % lines_per_level;
    return figure(tr("Level up in"), `${lines_per_level - done}`, done / lines_per_level);
  }
  const level = levelOf(data, status);
  if (!points_per_level || level === last_level)
    return figure(trContext("of gravity", "Level"), trContext("the highest level", "Top"), 1);
  const share = (score % points_per_level) / points_per_level;
  return figure(tr("Faster at"), grouped((level + 1) * points_per_level), share);
}

/**
 * Seconds ahead of the best or behind it, or the time itself if there is no best.
 * @param {Split} split
 * @param {number} second In ticks.
 * @returns {Figure}
 */
function splitFigure({ rows, ticks, behind }, second) {
  const label = tr("At {rows}", { rows });
  if (behind === null) return { label, value: clockText(ticks, true).slice(0, -2) };
  const seconds = Math.abs(behind) / second;
  const value = (behind < 0 ? "–" : "+") + fixed(seconds, seconds < 10 ? 2 : 1);
  return { label, value, tone: behind <= 0 ? "good" : "danger" };
}

/**
 * The figures of a game's progress, the most needed first.
 * @param {RuleData} data
 * @param {View["status"]} status
 * @param {number} tick
 * @param {{alone: boolean, record?: BestGame | null, split?: Split | null}} extras
 * @returns {Figure[]}
 */
export function progress(data, status, tick, { alone, record, split }) {
  const { mode, rules } = data;
  const timed = alone && isTimed(mode);
  const classic = rules.style !== "modern";
  if (mode.party) {
    const height = status.lines + status.rows_sent;
    if (mode.party.boss) return [{ label: DAMAGE, value: `${height}`, tone: "main" }];
    return [{ label: tr("Height"), value: METRES({ height }), tone: "main" }];
  }
  const figures = [];
  if (split) figures.push(splitFigure(split, data.ticks_per_second));
  if (!alone && mode.lines) figures.push(goal(data, status, tick)[0]);
  // At a time limit, this is what places the survivors.
  if (data.versus && rules.time_limit)
    figures.push({ label: tr("Sent"), value: `${status.rows_sent}` });
  if (!alone && !classic) return figures;
  if (record && mode.ranked_by) {
    const beaten = !timed && status.score > record.score;
    const best = grouped(Math.max(status.score, record.score));
    figures.push({
      label: timed ? tr("Best time") : tr("High score"),
      value: timed ? clockText(record.ticks, true) : best,
      tone: "gold",
      note: beaten ? "" : tr("by {name}", { name: isolated(record.name) }),
    });
  }
  if (!classic && mode.gravity) {
    figures.push({ label: trContext("of gravity", "Level"), value: `${levelOf(data, status)}` });
  }
  figures.push({ label: tr("Rows"), value: `${status.lines}` });
  if (timed || !alone) figures.push({ label: tr("Score"), value: grouped(status.score) });
  if (!alone) figures.push({ label: tr("Speed"), value: fixed(rowsPerSecond(data, status), 1) });
  return figures;
}

/**
 * @param {View} view
 * @param {number} tick
 * @returns {Figure[]}
 */
export function rates({ counts, status }, tick) {
  const { pps, apm, app, kpp, finesse } = ratesOf(counts, status.pieces, tick);
  return [
    { label: RATE_NAMES.pps, value: fixed(pps, 2) },
    { label: RATE_NAMES.apm, value: fixed(apm, 1) },
    { label: RATE_NAMES.app, value: fixed(app, 2) },
    { label: RATE_NAMES.kpp, value: fixed(kpp, 2) },
    { label: RATE_NAMES.finesse, value: `${fixed(finesse * 100, 0)}%` },
  ];
}

/**
 * Fewer of the same for a narrow column, as on a phone, in words that a newcomer can read.
 * @param {RuleData} data
 * @param {View} view
 * @param {number} tick
 * @returns {Figure[]}
 */
export function plainRates({ versus }, { counts, status }, tick) {
  const { pps, apm, kpp } = ratesOf(counts, status.pieces, tick);
  return [
    { label: tr("Pieces/s"), value: fixed(pps, 2) },
    versus
      ? { label: tr("Attack/min"), value: fixed(apm, 1) }
      : { label: tr("Keys/piece"), value: fixed(kpp, 2) },
  ];
}

/**
 * The bonuses paid in a row, and the rows that ending them would send.
 * @param {RuleData} data
 * @param {View["status"]} status
 */
export function streakText({ rules }, { streak }) {
  if (streak < 2) return "";
  const surge = surgeRows(rules.scoring, streak);
  const bonuses = tr("B2B ×{count}", { count: streak - 1 });
  return surge ? `${bonuses}\n${tr("surge {rows}", { rows: surge })}` : bonuses;
}
