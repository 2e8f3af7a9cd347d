/** A match as one client sees it: every board, the clock, and the player's own inputs. */

import { check } from "../engine/schema.js";
import { MAX_TICKS_AHEAD, QUIET_SECONDS } from "../generated/constants.js";
import { Prediction } from "./prediction.js";
import { tickAt, timeOf } from "./timeline.js";
import { checkSnapshot, checkStart } from "./validation.js";

/** @typedef {import("../engine/well.js").BoardView} BoardView */
/** @typedef {import("./timeline.js").Timeline} Timeline */
/** @typedef {"countdown" | "running" | "paused" | "over"} Phase */

/** Call `update` with the time, in seconds, before reading it. Each action does so for itself. */
export class ClientMatch {
  /**
   * The latest that the server has sent.
   * @type {import("../generated/events.js").Clock | null}
   */
  serverClock = null;
  /**
   * Whether it counts for this player.
   * @type {import("../generated/events.js").Eligibility | null}
   */
  eligibility = null;
  /** @type {import("../generated/events.js").End | null} */
  end = null;
  /** @type {import("../generated/events.js").Saved | null} */
  saved = null;
  /** @type {import("../generated/events.js").BossView | null} */
  boss = null;
  /**
   * The player's earlier ones.
   * @type {import("../generated/events.js").Climbs | null}
   */
  climbs = null;
  /** @type {import("../generated/events.js").Stars | null} */
  stars = null;
  /** @type {import("../generated/events.js").Rated | null} */
  rated = null;
  /** False once the server has said that its disk has failed. */
  recorded = true;
  /** @type {Phase} */
  phase = "countdown";
  /** The server's time, as of the last `update`. */
  time = 0;
  heardAt = 0;
  /** @type {import("../generated/requests.js").Aim} */
  aim = "random";
  /** @type {number | null} */
  nextTarget = null;
  #aimSeq = 0;
  #seq = 0;
  /** @type {(BoardView | null)[]} */
  #boards;
  #clock;
  #send;
  /**
   * A pause or resume that has taken effect here and that the server has yet to answer.
   * @type {{seq: number, timeline: Timeline} | null}
   */
  #asked = null;

  /**
   * @param {import("../generated/events.js").Start} start
   * @param {import("./clock.js").ServerClock} clock
   * @param {(request: import("../generated/requests.js").Request) => void} send
   */
  constructor(start, clock, send) {
    this.ruleData = checkStart(start);
    this.start = start;
    this.id = start.match;
    this.setup = start.setup;
    this.seat = start.seat;
    this.names = start.players;
    this.prediction = new Prediction(this.ruleData);
    this.#boards = start.players.map(() => null);
    this.#clock = clock;
    this.#send = send;
  }

  // What it shows

  /** Whether it is a solo game. A room's party mode is not, even with one seat. */
  get isSolo() {
    return this.setup.seats === 1 && !this.ruleData.mode.party;
  }

  /** Whether no other person plays in it: a solo game, or a duel of the ladder. */
  get isAlone() {
    return this.isSolo || this.start.bot_level > 0;
  }

  /** The player's own game, as predicted. Do not change it. */
  get game() {
    return this.prediction.game;
  }

  get tick() {
    return this.end ? this.end.result.ticks : this.prediction.tick;
  }

  get corrections() {
    return this.prediction.corrections;
  }

  get timeline() {
    return (this.#asked ?? this.serverClock)?.timeline ?? null;
  }

  /** The seat that paused it. Null if it is not paused, or if a watching host did that. */
  get pausedBy() {
    if (this.phase !== "paused") return null;
    return this.#asked || !this.serverClock ? this.seat : this.serverClock.paused_by;
  }

  /**
   * A board as the server last sent it.
   * @param {number} seat
   */
  confirmed(seat) {
    return this.#boards[seat];
  }

  /** Every board, with the player's own as predicted. */
  views() {
    const game = this.end ? null : this.game;
    return this.#boards.map((board, seat) =>
      board && game && seat === this.seat
        ? { ...board, well: game.well, status: game.status() }
        : board,
    );
  }

  /** @param {number} now */
  update(now) {
    this.time = this.#clock.read(now);
    const { timeline } = this;
    if (this.end) {
      this.phase = "over";
    } else if (timeline && this.#clock.isMeasured) {
      const quietFor = Math.max(0, now - this.heardAt - QUIET_SECONDS);
      this.prediction.advanceTo(tickAt(timeline, this.time - quietFor));
      if (timeline.until !== null) this.phase = "paused";
      else this.phase = this.time >= timeline.at ? "running" : "countdown";
    }
  }

  // What the player does

  /**
   * Play a keystroke at once, and send it. Returns whether it was sent.
   * @param {import("../generated/requests.js").Key} key
   * @param {number} now
   */
  press(key, now, repeat = false) {
    this.update(now);
    if (this.phase !== "running" || !this.game || this.#isOut()) return false;
    // More keys like the one that is refused would keep the clock from being reset.
    if (this.#awaitsRefusal()) return false;
    return this.#submit({ type: "press", key, ...this.#stamp(), piece: this.game.pieces, repeat });
  }

  /**
   * @param {number} speed
   * @param {number} now
   */
  setSpeed(speed, now) {
    this.update(now);
    if (this.game && this.game.speed !== speed && !this.end && this.isSolo) {
      this.#submit({ type: "set_speed", speed, ...this.#stamp() });
    }
  }

  /**
   * @param {import("../generated/requests.js").Aim} aim
   * @param {number} now
   */
  setAim(aim, now) {
    this.update(now);
    if (this.end || this.#isOut()) return;
    this.#submit({ type: "set_aim", aim, ...this.#stamp() });
    this.aim = aim;
    this.#aimSeq = this.#seq;
  }

  /**
   * As a spectator, have one board sent at the full rate.
   * @param {number | null} seat
   */
  follow(seat) {
    this.#send({ type: "follow", seat, match: this.id });
  }

  /** @param {number} now */
  pause(now) {
    this.update(now);
    const { timeline } = this;
    if (!timeline || this.phase === "paused" || this.phase === "over") return;
    const stamp = this.#stamp();
    if (this.#isSureToPause()) {
      const until = Math.max(stamp.tick, timeline.tick);
      this.#asked = { seq: stamp.seq, timeline: { ...timeline, until } };
    }
    this.#send({ type: "pause", ...stamp });
    this.update(now);
  }

  /** @param {number} now */
  resume(now) {
    this.update(now);
    const { timeline } = this;
    if (this.phase !== "paused" || !timeline || timeline.until === null) return;
    const { seq, match } = this.#stamp();
    if (this.isSolo) {
      const at = Math.max(this.time, timeOf(timeline, timeline.until));
      this.#asked = { seq, timeline: { tick: timeline.until, at, until: null } };
    }
    this.#send({ type: "resume", seq, at: this.time, match });
    this.update(now);
  }

  #stamp() {
    this.#seq += 1;
    return { seq: this.#seq, tick: this.tick, match: this.id };
  }

  /** In a crowd, a party mode or from a spectator, the server takes only the host's pause. */
  #isSureToPause() {
    const hasOneLeft = this.serverClock !== null && this.serverClock.pauses_left !== 0;
    const isFew = this.setup.seats <= 2 && !this.ruleData.mode.party;
    return hasOneLeft && this.seat !== null && isFew;
  }

  /** Whether an input is on its way with a stamp too far ahead, as after a server's stall. */
  #awaitsRefusal() {
    const open = this.timeline ? tickAt(this.timeline, this.time) : 0;
    return this.prediction.lastStamp > open + MAX_TICKS_AHEAD;
  }

  #isOut() {
    const own = this.seat === null ? null : this.#boards[this.seat];
    return !own || own.status.outcome !== null;
  }

  /** @param {import("./messages.js").Input} input */
  #submit(input) {
    const sending = this.prediction.apply(input);
    if (sending) this.#send(input);
    return sending;
  }

  // What the server says

  /** @param {import("../generated/events.js").Renamed} renamed */
  onRenamed({ seat, name }) {
    check(seat < this.setup.seats, "no such seat");
    this.names = this.names.map((old, index) => (index === seat ? name : old));
    this.start = { ...this.start, players: this.names };
  }

  /** @param {import("../generated/events.js").Seated} seated */
  onSeated({ name, badge, team }) {
    const { start, setup } = this;
    const teams = team === null ? setup.teams : [...setup.teams, team];
    const badges = [...this.names.map((_, seat) => start.badges[seat] ?? ""), badge];
    const grown = { ...setup, seats: setup.seats + 1, latecomers: setup.latecomers + 1, teams };
    const next = { ...start, setup: grown, players: [...this.names, name], badges };
    check(checkStart(next).mode.party, "this match takes no latecomers");
    this.start = next;
    this.setup = grown;
    this.names = next.players;
    this.#boards.push(null);
  }

  /** @param {import("../generated/events.js").Clock} clock */
  onClock(clock) {
    check((clock.paused_by ?? 0) < this.setup.seats, "no such seat");
    this.serverClock = clock;
    if (this.#asked && clock.ack >= this.#asked.seq) this.#asked = null;
  }

  /** @param {import("../generated/events.js").Snapshot} snapshot */
  onSnapshot(snapshot) {
    checkSnapshot(snapshot, this.setup.seats, this.ruleData);
    const { seat, status, counts, target, knocked_out_by } = snapshot;
    const well = snapshot.well ?? this.#boards[seat]?.well;
    check(well, "a board came without its well");
    this.#boards[seat] = { well, status, counts, target, knocked_out_by };
    if (snapshot.private && seat === this.seat) {
      this.prediction.confirm(well, status, snapshot.private, snapshot.ack);
      this.nextTarget = snapshot.next_target;
      if (snapshot.ack >= this.#aimSeq) this.aim = snapshot.aim;
    }
    if (snapshot.early !== null) this.#clock.onEarly(snapshot.early);
  }

  /**
   * @param {number} seq
   * @param {string} code
   */
  onRefusal(seq, code) {
    if (this.#asked?.seq === seq) this.#asked = null;
    this.prediction.withdraw(seq);
    if (code === "too_early") {
      this.#clock.reset();
      this.prediction.rewind();
    }
  }
}
