/**
 * One player's game, played on from a snapshot by the numbers of the rule data.
 *
 * Keystrokes act at once, between ticks. A tick is gravity and then locking. It has no seed, so it
 * waits once the pieces or holes that the snapshot told of have run out. Every number is whole and
 * far below 2 ** 53, so the arithmetic is exactly the server's.
 */

import { ANTICLOCKWISE, CLOCKWISE, Falling, HALF_TURN } from "./falling.js";
import { pending, rise, scaled, without } from "./garbage.js";
import { gainOf, levelOf } from "./gravity.js";
import { lastTick } from "./rule-data.js";
import { award } from "./scoring.js";
import { garbageRows, placeAndClear, raised, trimmed } from "./well.js";

/** @typedef {import("../generated/events.js").Status} Status */
/** @typedef {import("../generated/events.js").Private} Private */

export class Game {
  /** @type {Falling | null} */
  #falling;
  #queue;
  #garbage;
  #digHoles;
  #feedAt;
  #feedHoles;
  /** Clearing locks in a row, which is the combo number of the next. */
  #clears;

  /**
   * Throws `Invalid` if the piece could not be where it is.
   * @param {import("../generated/events.js").RuleData} data
   * @param {import("./well.js").Well} well
   * @param {Status} status
   * @param {Private} hidden
   */
  constructor(data, well, status, hidden) {
    this.data = data;
    this.well = well;
    this.tick = status.tick;
    this.score = status.score;
    this.lines = status.lines;
    this.pieces = status.pieces;
    /** The speed slider: gravity's floor, in rows a second. */
    this.speed = status.speed;
    this.hold = status.hold;
    this.holdUsed = status.hold_used;
    this.lastLock = status.last_lock;
    this.outcome = status.outcome;
    this.streak = status.streak;
    this.rowsSent = status.rows_sent;
    this.falls = status.falls;
    /** While a fallen or joining player waits, the tick on which they get a piece. */
    this.backAt = status.back_at;
    this.lines_at_fall = status.lines_at_fall;
    this.gravity_percent = status.gravity_percent;
    this.#falling = status.piece && Falling.restored(data, well, status.piece, hidden);
    this.#queue = status.previews + hidden.upcoming;
    this.#garbage = hidden.garbage;
    this.#digHoles = hidden.dig_holes;
    this.#feedAt = hidden.feed_at;
    this.#feedHoles = hidden.feed_holes;
    this.#clears = hidden.clears;
  }

  /** Whether a piece is in play. A game stops when it has used all that it knows. */
  get active() {
    return this.#falling !== null;
  }

  /** @returns {Status} */
  status() {
    const piece = this.#falling;
    return {
      tick: this.tick,
      piece: piece && { kind: piece.kind, rotation: piece.rotation, cells: piece.cells },
      previews: this.#queue.slice(0, this.data.rules.previews),
      score: this.score,
      lines: this.lines,
      pieces: this.pieces,
      speed: this.speed,
      hold: this.hold,
      hold_used: this.holdUsed,
      garbage: this.#garbage.map((batch) => [batch.rows, batch.ready_at]),
      dig_left: this.data.mode.dig_rows ? this.#digHoles.length + garbageRows(this.well) : 0,
      last_lock: this.lastLock,
      outcome: this.outcome,
      streak: this.streak,
      rows_sent: this.rowsSent,
      falls: this.falls,
      back_at: this.backAt,
      lines_at_fall: this.lines_at_fall,
      gravity_percent: this.gravity_percent,
    };
  }

  /** @returns {Private | null} The rest of its state, while it is active. */
  private() {
    const piece = this.#falling;
    if (!piece) return null;
    return {
      upcoming: this.#queue.slice(this.data.rules.previews),
      garbage: this.#garbage,
      dig_holes: this.#digHoles,
      fall: piece.fall,
      last_move: piece.lastMove,
      clears: this.#clears,
      back_to_back: this.streak > 0,
      lowest: piece.lowest,
      waited: piece.waited,
      resets: piece.resets,
      touched: piece.touched,
      rested: piece.rested,
      feed_at: this.#feedAt,
      feed_holes: this.#feedHoles,
    };
  }

  /**
   * Apply a keystroke now.
   * @param {import("../generated/requests.js").Key} key
   * @returns {boolean} Whether it changed anything.
   */
  press(key) {
    const piece = this.#falling;
    if (!piece) return false;
    switch (key) {
      case "left":
        return piece.shift(-1, 1);
      case "right":
        return piece.shift(1, 1);
      case "left_wall":
        return piece.shift(-1, Infinity);
      case "right_wall":
        return piece.shift(1, Infinity);
      case "cw":
        return piece.turn(CLOCKWISE);
      case "ccw":
        return piece.turn(ANTICLOCKWISE);
      case "flip":
        return piece.turn(HALF_TURN);
      case "down":
        if (piece.resting && !this.data.rules.lock_delay) return this.#lock(piece, false);
        return this.#softDrop(piece, 1);
      case "floor":
        return this.#softDrop(piece, Infinity);
      case "hold":
        return this.#swapHold(piece);
      case "drop":
        return this.#lock(piece, false);
    }
  }

  /**
   * Let time pass. It stands still once the game is neither active nor waiting after a fall.
   * @param {number} ticks
   */
  advance(ticks) {
    for (let run = 0; run < ticks && (this.#falling || this.backAt); run += 1) {
      if (this.#falling) this.#runPiece(this.#falling);
      else this.tick += 1;
      this.#runTimers();
    }
  }

  /**
   * @param {Falling} piece
   * @param {number} most
   */
  #softDrop(piece, most) {
    const rows = piece.descend(most);
    this.score += rows * this.data.rules.scoring.points.soft_drop;
    return rows > 0;
  }

  /** @param {Falling} piece */
  #swapHold(piece) {
    if (!this.data.rules.hold || this.holdUsed) return false;
    this.#queue = (this.hold ?? "") + this.#queue;
    this.hold = piece.kind;
    this.holdUsed = true;
    this.#deal();
    return true;
  }

  /** @param {Falling} piece */
  #runPiece(piece) {
    const { rules } = this.data;
    const delay = rules.lock_delay;
    const gained = piece.fall + gainOf(this.data, this);
    const rows = Math.floor(gained / rules.gravity.row);
    piece.fall = gained % rules.gravity.row;
    this.tick += 1;
    if (delay && piece.resting) piece.waited += 1;
    const blocked = piece.descend(rows) < rows;
    const locks = delay
      ? piece.waited >= delay.ticks || (piece.rested && piece.resets >= delay.resets)
      : blocked;
    if (locks) this.#lock(piece, true);
    else piece.rested = piece.resting;
  }

  #runTimers() {
    const { mode } = this.data;
    if (this.tick === lastTick(this.data)) {
      this.#end(this.tick === mode.ticks || mode.party ? "finished" : "survived");
    }
    if (this.tick === this.backAt) {
      this.well = [];
      this.backAt = 0;
      this.#deal();
    }
    if (this.#feedAt && this.#feedAt <= this.tick && this.active) this.#feed();
  }

  /** Send the game the next row of its mode's feed. */
  #feed() {
    const { feed } = this.data.mode;
    if (!feed || !this.#feedHoles.length) {
      this.#falling = null;
      return;
    }
    const ready_at = this.tick + this.data.rules.garbage.delay;
    this.#garbage = [...this.#garbage, { rows: 1, hole: this.#feedHoles[0], ready_at }];
    this.#feedHoles = this.#feedHoles.slice(1);
    const gap = Math.floor((feed.first_gap * feed.halved_at) / (feed.halved_at + this.tick));
    this.#feedAt = this.tick + Math.max(1, gap);
  }

  /**
   * Drop, judge the spin, place, clear, work out the attack, cancel, raise garbage, deal.
   * @param {Falling} piece
   * @param {boolean} byItself Whether time locked it, rather than a key.
   */
  #lock(piece, byItself) {
    const { data } = this;
    const fallen = piece.descend(Infinity);
    const dropped = byItself ? 0 : fallen;
    this.score += dropped * data.rules.scoring.points.hard_drop;
    const { kind, cells } = piece;
    const spin = piece.spin();
    const { well, cleared, hadGarbage } = placeAndClear(this.well, cells, kind, data);
    const earned = this.#earn({ rows: cleared.length, spin, perfect: !well.length, hadGarbage });
    this.lastLock = { kind, cells, cleared, spin, ...earned, dropped, by_itself: byItself };
    this.well = well;
    this.holdUsed = false;
    this.pieces += 1;

    if (!cleared.length) {
      const risen = rise(data, this.#garbage, well, this.tick);
      this.well = risen.well;
      this.#garbage = risen.waiting;
    }
    while (this.#digHoles.length && garbageRows(this.well) < data.mode.dig_rows_at_once) {
      this.well = raised(this.well, 1, this.#digHoles[0], data);
      this.#digHoles = this.#digHoles.slice(1);
    }

    const height = data.visible_rows + data.hidden_rows;
    if (this.well.length > height || (piece.bottom < 0 && data.rules.lock_out && !cleared.length)) {
      this.well = trimmed(this.well.slice(-height));
      this.#topOut();
    } else if (this.#reachedGoal()) {
      this.#end("finished");
    } else {
      this.#deal();
    }
    return true;
  }

  /**
   * Count a lock's points, rows and attack. Returns them as a `Lock` has them.
   * @param {import("./scoring.js").Clear} clear
   */
  #earn(clear) {
    const { data } = this;
    const { scoring } = data.rules;
    const combo = clear.rows ? this.#clears : 0;
    const earned = award(scoring, clear, combo, this.streak);
    const points = earned.points * (scoring.points.times_level ? levelOf(data, this) : 1);
    const attack = scaled(data, earned.attack, this.tick);
    const surge = scaled(data, earned.surge, this.tick);
    const sent = this.#cancel(attack);
    this.score += points;
    this.lines += clear.rows;
    this.rowsSent += sent;
    this.streak = earned.streak;
    this.#clears = clear.rows ? combo + 1 : 0;
    return {
      points,
      attack,
      sent,
      combo,
      back_to_back: earned.bonus,
      perfect: clear.perfect,
      surge,
    };
  }

  /**
   * Spend an attack on the rows that wait. Returns what is left to send.
   * @param {number} attack
   */
  #cancel(attack) {
    const { opener } = this.data.rules.garbage;
    const waiting = pending(this.#garbage);
    const isBehind = opener && this.pieces < opener.pieces && waiting >= this.rowsSent;
    this.#garbage = without(this.#garbage, isBehind ? attack * opener.factor : attack);
    return Math.max(0, attack - waiting);
  }

  #reachedGoal() {
    const { dig_rows, lines } = this.data.mode;
    return dig_rows ? !garbageRows(this.well) : lines !== null && this.lines >= lines;
  }

  /** Bring the first of the queue into play. */
  #deal() {
    const kind = this.#queue[0];
    this.#queue = this.#queue.slice(1);
    this.#falling = kind ? Falling.spawned(this.data, this.well, kind, this.#clears > 0) : null;
    if (kind && !this.#falling) this.#topOut();
  }

  #topOut() {
    const { party } = this.data.mode;
    if (!party) return this.#end("topped_out");
    this.falls += 1;
    this.backAt = this.tick + party.fall_ticks;
    this.lines_at_fall = this.lines;
    this.holdUsed = false;
    this.streak = this.#clears = 0;
    this.#garbage = [];
    this.#falling = null;
  }

  /** @param {import("../generated/events.js").Outcome} outcome */
  #end(outcome) {
    this.outcome ??= outcome;
    this.backAt = 0;
    this.#falling = null;
  }
}
