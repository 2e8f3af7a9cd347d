/**
 * The game that the server runs for a practising player, as this page predicts it.
 *
 * The page keeps the game's clock, and the server runs it as far as the latest stamp. So to pause is
 * just to stop counting.
 */

import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { Prediction } from "../../shared/net/prediction.js";

/** @typedef {import("../../shared/generated/events.js").PracticeState} State */
/** @typedef {import("../../shared/generated/events.js").RuleData} RuleData */
/** @typedef {import("../../shared/generated/requests.js").Request} Request */

/** While no key is pressed, the server is told the time after this many ticks. */
const TELL_EVERY = 15;
/** A frame that took longer counts as this long, so that no piece falls unseen. */
const LONGEST_FRAME = 0.25;
const NO_COUNTS = { attack: 0, presses: 0, faults: 0, judged: 0, clean: 0, knockouts: 0 };

/**
 * The same rules, but that a piece neither falls nor locks by itself.
 * @param {RuleData} data
 * @returns {RuleData}
 */
function withoutGravity({ rules, mode, ...rest }) {
  const lock_delay = rules.lock_delay && { ticks: Infinity, resets: Infinity };
  return { ...rest, rules: { ...rules, lock_delay }, mode: { ...mode, gravity: false } };
}

export class RemoteGame {
  /** Whether the clock runs. A key starts it. */
  running = false;
  state;
  #session;
  #prediction;
  #seq = 0;
  #lastPress = 0;
  #countedTo = 0;
  #told = { tick: 0, pieces: 0 };

  /** @param {import("../../shared/net/session.js").Session} session It must have a `practice`. */
  constructor(session) {
    this.#session = session;
    this.state = /** @type {State} */ (session.practice);
    this.#prediction = this.#beginBoard();
    this.#confirm();
  }

  get ruleData() {
    return /** @type {RuleData} */ (this.state.rule_data);
  }

  /** As `Controls` asks it of a match. There is never a countdown. */
  get phase() {
    return "running";
  }

  get game() {
    return /** @type {import("../../shared/engine/game.js").Game} */ (this.#prediction.game);
  }

  /** Whether the server's words are about the board on show, with no key on its way. */
  get isSettled() {
    return this.state.ack >= this.#lastPress && this.isSamePiece;
  }

  get isSamePiece() {
    return this.game.pieces === this.state.status.pieces;
  }

  /** The lesson has one piece for each try. */
  get #isPlayable() {
    return this.state.phase !== "off" && !(this.state.lesson && this.game.pieces);
  }

  /** @returns {import("../../shared/engine/well.js").BoardView} */
  view() {
    const { game, state } = this;
    const status = game.status();
    const piece = state.lesson && game.pieces ? null : status.piece;
    const rest = { counts: NO_COUNTS, target: null, knocked_out_by: null };
    return { well: game.well, status: { ...status, piece }, ...rest };
  }

  /** Take in what the server has said since this was last called. */
  catchUp() {
    const [before, latest] = [this.state, this.#session.practice];
    if (!latest || latest === before) return;
    this.state = latest;
    const waits = latest.phase === "waiting" && latest.ack >= this.#lastPress;
    if (latest.board !== before.board || latest.phase === "off" || waits) {
      this.#prediction = this.#beginBoard();
    }
    this.#confirm();
  }

  /** @param {number} now In seconds. */
  update(now) {
    this.catchUp();
    const ticks = Math.floor((now - this.#countedTo) * TICKS_PER_SECOND);
    if (ticks <= 0) return;
    this.#countedTo += ticks / TICKS_PER_SECOND;
    if (!this.running || !this.state.timed || !this.#isPlayable) return;
    const prediction = this.#prediction;
    prediction.advanceTo(prediction.tick + Math.min(ticks, LONGEST_FRAME * TICKS_PER_SECOND));
    const told = this.#told;
    if (prediction.tick - told.tick >= TELL_EVERY || this.game.pieces !== told.pieces) {
      this.#send({ type: "pass_time", tick: prediction.tick, match: this.state.board });
    }
  }

  /**
   * Play a keystroke at once, and send it. Returns whether it was sent.
   * @param {import("../../shared/generated/requests.js").Key} key
   * @param {number} now
   */
  press(key, now, repeat = false) {
    this.update(now);
    const { state, game } = this;
    if (!this.#isPlayable || !this.#session.practice || this.#session.interrupted) return false;
    if (key === "hold" && !state.allows_hold) return false;
    const stamp = { seq: ++this.#seq, tick: this.#prediction.tick, match: state.board };
    /** @type {import("../../shared/net/messages.js").Input} */
    const press = { type: "press", key, ...stamp, piece: game.pieces, repeat };
    if (!this.#prediction.apply(press)) return false;
    this.running ||= !repeat;
    this.#lastPress = stamp.seq;
    this.#send(press);
    return true;
  }

  /** @param {Request} request One with a stamp. */
  #send(request) {
    this.#told = { tick: this.#prediction.tick, pieces: this.game.pieces };
    this.#session.send(request);
  }

  #beginBoard() {
    const { gravity, status } = this.state;
    this.running = false;
    this.#lastPress = 0;
    this.#told = { tick: status.tick, pieces: status.pieces };
    return new Prediction(gravity ? this.ruleData : withoutGravity(this.ruleData));
  }

  #confirm() {
    const { well, status, private: hidden, ack } = this.state;
    this.#prediction.confirm(well, status, hidden, ack);
  }
}
