/** A replay, as `tetris_core/replay/frames.py` writes it. */

import { bossView, ruleData } from "../shared/generated/events.js";
import { tr } from "../shared/translation.js";
import { Track } from "./track.js";

/**
 * @typedef {Record<"seat" | "ticks" | "score" | "lines" | "pieces" | "attack" | "garbage_received"
 *   | "knockouts" | "pps" | "apm" | "app" | "kpp" | "finesse" | "finesse_faults" | "longest_combo"
 *   | "longest_streak" | "surge" | "height" | "falls", number> & {name: string, team: number | null,
 *   place: number | null, outcome: string | null, clears: Record<string, number>}} Statistics
 */
/**
 * @typedef {object} SeatOverview
 * @property {Statistics} statistics
 * @property {number[]} blocks
 * @property {number[]} locks
 * @property {number[]} heights
 * @property {number[]} clears
 * @property {number[]} garbage
 * @property {number | null} knocked_out
 * @property {number[]} falls
 */
/**
 * @typedef {object} Overview
 * @property {import("../shared/generated/events.js").Setup} setup
 * @property {import("../shared/generated/events.js").RuleData} rule_data
 * @property {import("../shared/translation.js").Phrase[]} options
 * @property {string} date
 * @property {"ok" | "incomplete" | "mismatch"} status
 * @property {import("../shared/translation.js").Phrase | null} reason Null if the status is "ok".
 * @property {import("../shared/generated/events.js").Result | null} result
 * @property {number} ticks
 * @property {number} first
 * @property {number} last
 * @property {number} every
 * @property {string[]} fields
 * @property {SeatOverview[]} seats
 * @property {number[]} hidden The seats whose names are hidden.
 * @property {[number, import("../shared/generated/events.js").BossView][]} boss
 */
/** @typedef {Overview & {names: string[], tracks: Track[]}} Frames */

/** @param {Blob} gzipped */
export function unzipped(gzipped) {
  return new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/**
 * @param {Blob} gzipped
 * @returns {Promise<Frames>}
 */
export async function readFrames(gzipped) {
  const lines = (await unzipped(gzipped)).split("\n");
  /** @type {Overview} */
  const overview = JSON.parse(lines.splice(0, 1)[0]);
  const { seats, fields, hidden } = overview;
  return {
    ...overview,
    rule_data: ruleData(overview.rule_data),
    boss: overview.boss.map(([tick, view]) => [tick, bossView(view)]),
    names: seats.map(({ statistics }, seat) =>
      hidden.includes(seat) ? tr("Player {number}", { number: seat + 1 }) : statistics.name,
    ),
    tracks: seats.map(({ blocks }) => new Track(fields, blocks, lines.splice(0, blocks.length))),
  };
}
