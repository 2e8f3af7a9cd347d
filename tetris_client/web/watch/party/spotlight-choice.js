/**
 * Whose board is in the spotlight.
 *
 * A player's claim is how long they have waited, in rounds of the whole room, plus the worth of a
 * fresh moment. So good moments come first among those who are due, and nobody is left out for long.
 */

/** @typedef {import("./moments.js").Moment} Moment */
/** @typedef {{name: string, stack: number, isPlaying: boolean}} Player The stack is in rows. */
/** @typedef {{seat: number, moment: Moment | null, since: number}} Feature */

export const TURN_SECONDS = 4.5;
const FRESH_SECONDS = 5;
/** Stacks, in rows: too high to turn to, and so high that the spotlight leaves before the fall. */
const [RISKY_STACK, FALLING_STACK] = [14, 17];
/** The claim of someone who has never been shown. Waiting alone never quite reaches it. */
const MOST_WAIT = 2;

export class SpotlightChoice {
  /** @type {Feature | null} */
  feature = null;
  /** @type {Map<number, {moment: Moment, at: number}>} */
  #moments = new Map();
  #shownAt;

  /** @param {Map<string, number>} shownAt By name. A large room's turns run on into its next match. */
  constructor(shownAt) {
    this.#shownAt = shownAt;
  }

  /** @type {(seat: number, moment: Moment, now: number) => void} */
  note(seat, moment, now) {
    if (this.feature?.seat === seat) this.feature = { ...this.feature, moment };
    else this.#moments.set(seat, { moment, at: now });
  }

  /** @type {(players: readonly Player[], now: number) => Feature | null} */
  update(players, now) {
    const current = this.feature && players[this.feature.seat];
    const isSafe = current?.isPlaying && current.stack < FALLING_STACK;
    if (this.feature && isSafe && now < this.feature.since + TURN_SECONDS) return this.feature;
    const fresh = (/** @type {number} */ seat) => {
      const found = this.#moments.get(seat);
      return found && now < found.at + FRESH_SECONDS ? found.moment : null;
    };
    const claims = players.map(({ name, stack, isPlaying }, seat) => {
      if (!isPlaying || stack >= (seat === this.feature?.seat ? FALLING_STACK : RISKY_STACK))
        return -1;
      const rounds =
        (now - (this.#shownAt.get(name) ?? -Infinity)) / (players.length * TURN_SECONDS);
      return MOST_WAIT * (1 - 1 / (1 + rounds)) + (fresh(seat)?.worth ?? 0);
    });
    const best = Math.max(-1, ...claims);
    const seat = claims.indexOf(best);
    this.feature = best < 0 ? null : { seat, moment: fresh(seat), since: now };
    if (this.feature) {
      this.#shownAt.set(players[seat].name, now);
      this.#moments.delete(seat);
    }
    return this.feature;
  }
}
