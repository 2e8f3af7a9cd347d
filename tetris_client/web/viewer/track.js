/** One seat's views, from the blocks of changes that `tetris_core/replay/tracks.py` writes. */

import { counts, status } from "../shared/generated/events.js";

/** @typedef {import("../shared/engine/well.js").BoardView} View */
/** @typedef {{tick: number, values: Record<string, any>, view?: View}} Frame */

/**
 * How many of some rising ticks are at or before one.
 * @param {readonly number[]} ticks
 * @param {number} tick
 */
export function countUpTo(ticks, tick) {
  let [low, high] = [0, ticks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ticks[middle] <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Only the block in use is parsed, so a long replay takes little more memory than its text. */
export class Track {
  #fields;
  #starts;
  #blocks;
  #open = -1;
  /** @type {Frame[]} */
  #frames = [];
  /** @type {number[]} */
  #ticks = [];

  /**
   * @param {readonly string[]} fields
   * @param {readonly number[]} starts
   * @param {readonly string[]} blocks
   */
  constructor(fields, starts, blocks) {
    this.#fields = fields;
    this.#starts = starts;
    this.#blocks = blocks;
  }

  /**
   * @param {number} tick
   * @returns {View}
   */
  at(tick) {
    const block = countUpTo(this.#starts, tick) - 1;
    if (block !== this.#open) this.#parse(block);
    const frame = this.#frames[countUpTo(this.#ticks, tick) - 1];
    frame.view ??= viewOf(frame);
    const { view } = frame;
    return view.status.outcome ? view : { ...view, status: { ...view.status, tick } };
  }

  /** @param {number} block */
  #parse(block) {
    /** @type {Frame} */
    let frame = { tick: this.#starts[block], values: { well: [] } };
    /** @type {any[][]} */
    const changes = JSON.parse(this.#blocks[block]);
    this.#frames = changes.map((change) => {
      const values = { ...frame.values };
      for (let at = 1; at < change.length; at += 2) {
        const [name, value] = [this.#fields[change[at]], change[at + 1]];
        values[name] = name === "well" ? changedWell(values.well, value) : value;
      }
      frame = { tick: frame.tick + change[0], values };
      return frame;
    });
    this.#ticks = this.#frames.map(({ tick }) => tick);
    this.#open = block;
  }
}

/** @type {(well: string[], change: [number, ...string[]]) => string[]} */
function changedWell(well, [kept, ...rows]) {
  return [...rows, ...well.slice(well.length - kept)];
}

/** @type {(frame: Frame) => View} */
function viewOf({ tick, values }) {
  /** @type {[string, number, number[][]] | null} */
  const shape = values.shape;
  const piece = shape && {
    kind: shape[0],
    rotation: shape[1],
    cells: shape[2].map(([row, column]) => [row + values.row, column + values.column]),
  };
  return {
    well: values.well,
    status: status({ ...values, piece, tick: values.ended ?? tick }),
    counts: counts(values.counts),
    target: values.target,
  };
}
