/** Where in a replay the viewer is, and every way to move from there. It touches no page. */

import { TICKS_PER_SECOND } from "../shared/generated/constants.js";
import { countUpTo } from "./track.js";

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** The most seconds that a frame plays, so that a stall or a hidden tab skips nothing. */
const LONGEST_FRAME = 0.25;

export class Playhead {
  playing = true;
  speed = 1;
  /** @type {number | null} With null, every board is shown alike. */
  follow = null;
  /** Grows whenever what is shown does not follow from what was shown before. */
  jumps = 0;
  #frames;
  #position;

  /** @param {import("./frames.js").Overview} frames */
  constructor(frames) {
    this.#frames = frames;
    this.#position = frames.first;
  }

  /** The tick is always one that was sampled, so the clock and the boards agree. */
  get tick() {
    const { first, last, every } = this.#frames;
    return this.atEnd ? last : first + Math.floor((this.#position - first) / every) * every;
  }

  get atEnd() {
    return this.#position >= this.#frames.last;
  }

  /** @param {number} seconds Since the last frame. */
  advance(seconds) {
    if (!this.playing) return;
    this.#position += Math.min(LONGEST_FRAME, seconds) * TICKS_PER_SECOND * this.speed;
    if (this.atEnd) [this.playing, this.#position] = [false, this.#frames.last];
  }

  /** At the end, this plays from the start. */
  toggle() {
    if (this.atEnd) this.restart();
    else this.playing = !this.playing;
  }

  restart() {
    this.seek(0);
    this.playing = true;
  }

  /** @param {number} tick */
  seek(tick) {
    this.#position = Math.max(this.#frames.first, Math.min(tick, this.#frames.last));
    this.jumps += 1;
  }

  /** @param {number} share From 0 to 1. */
  seekShare(share) {
    const { first, last } = this.#frames;
    this.seek(first + Math.round((last - first) * share));
  }

  /** @param {number} seconds */
  skip(seconds) {
    this.seek(this.#position + seconds * TICKS_PER_SECOND);
  }

  /** @param {1 | -1} by */
  stepTick(by) {
    this.playing = false;
    this.seek(this.tick + (by > 0 ? this.#frames.every : -1));
  }

  /**
   * To the next lock or the one before: the followed seat's, or anyone's if none is followed.
   * @param {1 | -1} by
   */
  stepPiece(by) {
    const { seats, first, last } = this.#frames;
    const ticks = (this.follow === null ? seats : [seats[this.follow]]).map(({ locks }) =>
      by > 0
        ? (locks[countUpTo(locks, this.tick)] ?? last)
        : (locks[countUpTo(locks, this.tick - 1) - 1] ?? first),
    );
    this.playing = false;
    this.seek(by > 0 ? Math.min(...ticks) : Math.max(...ticks));
  }

  /** @param {1 | -1} by */
  changeSpeed(by) {
    const others = SPEEDS.filter((speed) => (speed - this.speed) * by > 0);
    this.speed = others.at(by > 0 ? 0 : -1) ?? this.speed;
  }

  /** @param {1 | -1} by */
  followNext(by) {
    const seats = this.#frames.seats.length;
    this.follow = ((this.follow ?? (by > 0 ? -1 : 0)) + by + seats) % seats;
  }
}
