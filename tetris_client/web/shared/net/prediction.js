/**
 * The player's own board, ahead of the server.
 *
 * It is always the latest snapshot with the unacknowledged inputs played on top. Nothing predicted
 * outlives the next snapshot, so the server always decides.
 */

import { Game } from "../engine/game.js";
import { sameWell } from "../engine/well.js";
import { MAX_TICKS } from "../generated/constants.js";

/** @typedef {import("./messages.js").Input} Input */
/** @typedef {import("../engine/well.js").Well} Well */

/** Each snapshot plays them all again, so a server that takes none must not make that endless. */
const MAX_UNACKNOWLEDGED = 600;

export class Prediction {
  /**
   * Null until the first snapshot.
   * @type {Game | null}
   */
  game = null;
  tick = 0;
  /** How often the server's well differed from the one predicted. */
  corrections = 0;
  #data;
  /** @type {(() => Game) | null} */
  #restore = null;
  /** @type {Input[]} */
  #unacknowledged = [];
  /**
   * As first predicted, by the count of pieces locked.
   * @type {Map<number, Well>}
   */
  #wells = new Map();

  /** @param {import("../generated/events.js").RuleData} data */
  constructor(data) {
    this.#data = data;
  }

  /** The tick of the newest input that is on its way, or 0. */
  get lastStamp() {
    return this.#unacknowledged.at(-1)?.tick ?? 0;
  }

  /**
   * Time never runs backwards here: a client that is too far ahead waits.
   * @param {number} tick
   */
  advanceTo(tick) {
    this.tick = Math.min(Math.max(this.tick, tick), MAX_TICKS);
    if (this.game) this.#runTo(this.game, this.tick);
  }

  /**
   * Play an input that is stamped with `tick`. Returns whether it is worth sending: a press always
   * is, and a repeat only if it changes the game.
   * @param {Input} input
   */
  apply(input) {
    if (!this.game || this.#unacknowledged.length >= MAX_UNACKNOWLEDGED) return false;
    if (!this.#play(this.game, input) && input.type === "press" && input.repeat) return false;
    this.#unacknowledged.push(input);
    return true;
  }

  /**
   * @param {Well} well
   * @param {import("../generated/events.js").Status} status
   * @param {import("../generated/events.js").Private} hidden
   * @param {number} ack
   */
  confirm(well, status, hidden, ack) {
    this.advanceTo(status.tick);
    this.#restore = () => new Game(this.#data, well, status, hidden);
    this.#unacknowledged = this.#unacknowledged.filter((input) => input.seq > ack);
    const isEmptied = status.back_at || (status.falls && !well.length); // That takes no lock.
    if (!sameWell(this.#wells.get(status.pieces) ?? well, well) && !isEmptied) {
      this.corrections += 1;
      this.#wells.clear();
    }
    this.#wells = new Map([...this.#wells].filter(([pieces]) => pieces > status.pieces));
    this.#rebuild();
  }

  /**
   * Forget an input that the server refused.
   * @param {number} seq
   */
  withdraw(seq) {
    this.#unacknowledged = this.#unacknowledged.filter((input) => input.seq !== seq);
    this.#rebuild();
  }

  /** Go back as far as the latest snapshot and the inputs on their way allow. */
  rewind() {
    this.tick = 0;
    this.#rebuild();
  }

  #rebuild() {
    if (!this.#restore) return;
    const game = this.#restore();
    this.game = game;
    for (const input of this.#unacknowledged) {
      this.#runTo(game, input.tick);
      this.#play(game, input);
    }
    this.advanceTo(game.tick);
  }

  /**
   * @param {Game} game
   * @param {number} tick
   */
  #runTo(game, tick) {
    game.advance(tick - game.tick);
    this.#noteWell(game);
  }

  /**
   * @param {Game} game
   * @param {Input} input
   */
  #play(game, input) {
    if (input.type === "set_speed") game.speed = input.speed;
    if (input.type !== "press") return true;
    const changed = input.piece === game.pieces && game.press(input.key);
    this.#noteWell(game);
    return changed;
  }

  /** @param {Game} game */
  #noteWell(game) {
    if (!this.#wells.has(game.pieces)) this.#wells.set(game.pieces, game.well);
  }
}
