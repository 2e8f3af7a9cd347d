/** The coach's review, in an exported page or from a server. This touches no page. */

import { Track } from "./track.js";

/** @typedef {import("../shared/generated/events.js").Cells} Cells */
/** @typedef {import("../shared/translation.js").Phrase} Phrase */
/**
 * @typedef {object} Mistake
 * @property {number} piece How many had locked before it.
 * @property {number} tick When it appeared.
 * @property {number} locked_at
 * @property {number} loss
 * @property {"mistake" | "blunder"} grade
 * @property {Phrase} reason
 * @property {Cells} played
 * @property {Cells} better
 * @property {string} kind The better placement's piece.
 * @property {Phrase[]} steps Its keys, in words.
 * @property {string} block A track of one frame: the board as the piece appeared.
 */
/**
 * Null if an export left the seat out. Only a server's has more than a summary and mistakes.
 * @typedef {{summary?: Phrase, mistakes: Mistake[], isWorking?: boolean, judged?: number,
 *   pieces?: number | null, problem?: string} | null} SeatReview
 */
/** @typedef {{seats: SeatReview[], want?: (seat: number | null) => void}} Reviews */

export class Review {
  open = false;
  #reviews;
  #fields;
  #playhead;
  /** @type {{mistake: Mistake, seat: number, jumps: number} | null} */
  #chosen = null;
  /** @type {Mistake | undefined} The last that `stepWorst` went to. */
  #ranked;
  /** @type {{jumps: number, seat: number | null} | null} Where a step found no mistake as yet. */
  #waiting = null;

  /**
   * @param {Reviews} reviews
   * @param {readonly string[]} fields
   * @param {import("./playhead.js").Playhead} playhead
   */
  constructor(reviews, fields, playhead) {
    this.#reviews = reviews;
    this.#fields = fields;
    this.#playhead = playhead;
  }

  /** The review of the followed seat. */
  get seat() {
    const { follow } = this.#playhead;
    return follow === null ? null : this.#reviews.seats[follow];
  }

  get mistakes() {
    return this.seat?.mistakes ?? [];
  }

  /** The mistake that was gone to, until the playhead moves. */
  get chosen() {
    const { jumps, follow, playing } = this.#playhead;
    const chosen = this.#chosen;
    const stays = this.open && !playing && chosen?.jumps === jumps && chosen.seat === follow;
    return stays ? chosen.mistake : null;
  }

  /** The mistake whose piece is in play. */
  get current() {
    if (!this.open) return null;
    const { tick } = this.#playhead;
    return (
      this.chosen ?? this.mistakes.find((it) => it.tick <= tick && tick < it.locked_at) ?? null
    );
  }

  /** @param {Mistake} mistake */
  viewOf(mistake) {
    return new Track(this.#fields, [mistake.tick], [mistake.block]).at(mistake.tick);
  }

  /** Call this at each frame. It goes to the first mistake to come, unless the viewer has moved. */
  update() {
    const { follow, jumps, playing } = this.#playhead;
    this.#reviews.want?.(this.open ? follow : null);
    const waiting = this.#waiting;
    const stays = this.open && !playing && waiting?.jumps === jumps && waiting.seat === follow;
    if (!stays) this.#waiting = null;
    else if (this.mistakes.length) this.stepWorst();
  }

  toggle() {
    if (this.open) this.open = false;
    else this.step(1);
  }

  /**
   * To the next mistake or the one before. It wraps around.
   * @param {1 | -1} by
   */
  step(by) {
    const { current } = this;
    this.#begin();
    const { mistakes } = this;
    const before = mistakes.filter((it) => it.locked_at <= this.#playhead.tick).length;
    const at = current ? mistakes.indexOf(current) + by : before - Number(by < 0);
    this.goTo(mistakes.at(at % mistakes.length));
  }

  /** To the greatest loss; or from one that was gone to, to the next greatest. */
  stepWorst() {
    const { chosen } = this;
    this.#begin();
    const ranked = [...this.mistakes].sort((one, other) => other.loss - one.loss);
    const at = chosen && chosen === this.#ranked ? ranked.indexOf(chosen) + 1 : 0;
    this.#ranked = ranked[at % ranked.length];
    this.goTo(this.#ranked);
  }

  /** @param {Mistake | undefined} mistake */
  goTo(mistake) {
    const playhead = this.#playhead;
    if (mistake || this.seat?.isWorking) playhead.playing = false;
    this.#waiting = mistake ? null : { jumps: playhead.jumps, seat: playhead.follow };
    if (!mistake) return;
    playhead.seek(mistake.tick);
    this.#chosen = { mistake, seat: playhead.follow ?? 0, jumps: playhead.jumps };
  }

  #begin() {
    this.open = true;
    this.#playhead.follow ??= this.#reviews.seats.findIndex(Boolean);
  }
}
