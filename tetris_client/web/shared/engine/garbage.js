/** Garbage that has been sent and has not risen yet, oldest first. */

import { raised } from "./well.js";

/** @typedef {readonly import("../generated/events.js").Garbage[]} Waiting */
/** @typedef {import("../generated/events.js").RuleData} RuleData */

/** @param {Waiting} waiting */
export function pending(waiting) {
  return waiting.reduce((sum, batch) => sum + batch.rows, 0);
}

/**
 * An attack after the percentage and the growth, rounded down once.
 * @param {RuleData} data
 * @param {number} attack
 * @param {number} tick
 */
export function scaled(data, attack, tick) {
  const { growth, percent } = data.rules.garbage;
  let perMille = 1000;
  if (data.versus && growth && tick > growth.start) {
    perMille += Math.floor((tick - growth.start) / growth.every) * growth.per_mille;
  }
  return Math.floor((attack * percent * perMille) / 100_000);
}

/**
 * What still waits once up to `rows` of the oldest are taken away.
 * @param {Waiting} waiting
 * @param {number} rows
 * @returns {Waiting}
 */
export function without(waiting, rows) {
  let left = rows;
  return waiting.flatMap((batch) => {
    const taken = Math.min(left, batch.rows);
    left -= taken;
    return taken < batch.rows ? [{ ...batch, rows: batch.rows - taken }] : [];
  });
}

/**
 * Push the rows that are ready into the well, up to the cap.
 * @param {RuleData} data
 * @param {Waiting} waiting
 * @param {import("./well.js").Well} before
 * @param {number} tick
 */
export function rise(data, waiting, before, tick) {
  let well = before;
  let risen = 0;
  for (const batch of waiting) {
    if (batch.ready_at > tick) break;
    const rows = Math.min(data.rules.garbage.cap - risen, batch.rows);
    well = raised(well, rows, batch.hole, data);
    risen += rows;
  }
  return { well, waiting: without(waiting, risen) };
}
