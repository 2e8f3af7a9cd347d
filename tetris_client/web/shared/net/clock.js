/**
 * The client's idea of the server's time. All times are in seconds.
 *
 * What a client needs to know is the server's time at which a message sent now will arrive. A ping
 * measures exactly that: the server's clock on arrival, less ours on sending. On top goes a margin
 * for jitter, which grows when the server reports a late keystroke and shrinks when it does not.
 */

import {
  EXTRA_DECAY,
  EXTRA_STEP,
  MARGIN,
  MAX_EXTRA_MARGIN,
  MAX_JITTER,
  ROUND_TRIPS,
  SAMPLES,
  SLEW,
  SLOW_FIRST_PING,
  TICKS_PER_SECOND,
} from "../generated/constants.js";

/** @param {number[]} numbers */
function sorted(numbers) {
  return [...numbers].sort((one, other) => one - other);
}

export class ServerClock {
  /** @type {number[]} */
  #offsets = [];
  /** @type {number[]} */
  #roundTrips = [];
  #pongAt = -Infinity;
  #measured = 0;
  #extra = 0;
  #offset = 0;
  /** @type {number | null} */
  #readAt = null;

  /** The median round trip, or null before the first. */
  get ping() {
    const trips = sorted(this.#roundTrips);
    return trips.length ? (trips[(trips.length - 1) >> 1] + trips[trips.length >> 1]) / 2 : null;
  }

  get isMeasured() {
    return this.#roundTrips.length > 0;
  }

  /**
   * @param {import("../generated/events.js").Pong} pong
   * @param {number} now
   */
  onPong({ stamp, time, held }, now) {
    // A pong cannot come before it was sent. One that seems to shows that this clock has stood
    // still, as a browser's does while the device sleeps, so what was measured is of no more use.
    const first = !this.isMeasured || time - now > this.#measured + MAX_JITTER;
    const queued = stamp < this.#pongAt;
    this.#pongAt = now;
    if (first) this.#offsets = [];
    else if (queued) return; // It would only measure the stall of the ping before it again.
    const roundTrip = Math.max(0, now - stamp - held);
    this.#roundTrips = [...this.#roundTrips, roundTrip].slice(-ROUND_TRIPS);
    if (first && now - stamp > SLOW_FIRST_PING) {
      // Until the next, go by when the pong came. A clock that is behind only makes keys late.
      this.#measured = time - now;
      this.reset();
      return;
    }
    this.#offsets = [...this.#offsets, time - stamp].slice(-SAMPLES);
    const offsets = sorted(this.#offsets);
    const usual = offsets[(offsets.length - 1) >> 1];
    this.#measured = Math.max(...offsets.filter((offset) => offset <= usual + MAX_JITTER));
    if (offsets.length === 1) this.reset();
  }

  /**
   * The server says that an input came with this many ticks to spare.
   * @param {number} ticks
   */
  onEarly(ticks) {
    if (ticks >= 0) return;
    const step = Math.min(-ticks / TICKS_PER_SECOND, EXTRA_STEP);
    this.#extra = Math.min(MAX_EXTRA_MARGIN, this.#extra + step);
  }

  /** Jump to the best estimate, even backwards. For when no game is being shown. */
  reset() {
    this.#offset = this.#measured + MARGIN + this.#extra;
  }

  /**
   * A server time that what is sent now should just beat.
   * @param {number} now
   */
  read(now) {
    const passed = Math.max(0, now - (this.#readAt ?? now));
    this.#readAt = Math.max(now, this.#readAt ?? now);
    this.#extra = Math.max(0, this.#extra - EXTRA_DECAY * passed);
    const error = this.#measured + MARGIN + this.#extra - this.#offset;
    this.#offset += Math.max(-SLEW * passed, Math.min(SLEW * passed, error));
    return now + this.#offset;
  }
}
