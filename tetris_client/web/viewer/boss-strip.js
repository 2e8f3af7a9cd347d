/** The boss over the boards: its picture, its health and its warnings, at any tick. */

import { create, h } from "../shared/dom.js";
import { pixelRatio } from "../shared/draw/tiles.js";
import { TICKS_PER_SECOND } from "../shared/generated/constants.js";
import { FULL_BAR } from "../shared/generated/party.js";
import { BOSS_NAMES } from "../shared/generated/words.js";
import { drawBoss, MOOD_SECONDS } from "../shared/party/boss.js";
import { tr } from "../shared/translation.js";
import { ATTACK_WARNINGS } from "./generated/words.js";
import { timeLeft } from "./party.js";
import { countUpTo } from "./track.js";

/** @typedef {import("./frames.js").Frames} Frames */

/** A class hits it all the time, so it flinches at most once in this many ticks. */
const FLINCH_TICKS = 1.5 * TICKS_PER_SECOND;

export class BossStrip {
  #canvas = create("canvas", { "aria-hidden": "true" });
  #frames;
  #ticks;
  /** Each of the boss's views, with what its pose needs from those before. */
  #moments;
  /** The time at which it was first drawn beaten. The replay's own clock has stopped by then. */
  #beatenAt = 0;

  /** @param {Frames} frames */
  constructor(frames) {
    this.#frames = frames;
    this.#ticks = frames.boss.map(([tick]) => tick);
    let [hitAt, warnedAt, lastAttack] = [-Infinity, 0, ""];
    let before = frames.boss[0][1];
    this.#moments = frames.boss.map(([tick, view]) => {
      if (view.bar < before.bar && tick >= hitAt + FLINCH_TICKS) hitAt = tick;
      if (view.strikes_at !== before.strikes_at) warnedAt = tick;
      lastAttack = view.attack ?? lastAttack;
      before = view;
      return { ...view, hitAt, warnedAt, lastAttack };
    });
  }

  /** @param {number} tick */
  at(tick) {
    return this.#moments[countUpTo(this.#ticks, tick) - 1];
  }

  /** @param {number} tick */
  view(tick) {
    const { bar, attack, strikes_at } = this.at(tick);
    const name = BOSS_NAMES[this.#frames.setup.boss];
    const health = {
      role: "meter",
      "aria-label": tr("Health"),
      "aria-valuenow": `${Math.ceil((100 * bar) / FULL_BAR)}`,
    };
    const seconds = Math.ceil((strikes_at - tick) / TICKS_PER_SECOND);
    const warns = attack && tick < this.#frames.ticks;
    return [
      this.#canvas,
      h(
        "div",
        null,
        h("p", null, h("b", null, name), timeLeft(this.#frames, tick)),
        h("div.health", health, h("i", { style: { width: `${(100 * bar) / FULL_BAR}%` } })),
        h(
          "p.warning",
          null,
          warns && [h("b", null, ATTACK_WARNINGS[attack]), h("b", null, `${seconds}`)],
        ),
      ),
    ];
  }

  /**
   * @param {number} tick
   * @param {number} now In seconds.
   * @param {import("../shared/draw/board.js").Look} look
   */
  draw(tick, now, { palette, reducedMotion }) {
    const canvas = this.#canvas;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(
      (it) => it * pixelRatio(),
    );
    Object.assign(canvas, { width, height });
    const { bar, lastAttack: attack } = this.at(tick);
    const time = tick / TICKS_PER_SECOND;
    const pose = { palette, reducedMotion, bar, attack, time, ...this.#mood(tick, now) };
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    drawBoss(context, this.#frames.setup.boss, { x: 0, y: 0, width, height }, pose);
  }

  /** @type {(tick: number, now: number) => {mood: import("../shared/party/boss.js").Mood, since: number}} */
  #mood(tick, now) {
    const { bar, attack, strikes_at, hitAt, warnedAt } = this.at(tick);
    const since = (/** @type {number} */ then) => (tick - then) / TICKS_PER_SECOND;
    this.#beatenAt = bar ? 0 : this.#beatenAt || now;
    if (!bar) return { mood: "beaten", since: now - this.#beatenAt };
    if (attack) return { mood: "winding", since: since(warnedAt) };
    if (strikes_at && since(strikes_at) < MOOD_SECONDS.striking)
      return { mood: "striking", since: since(strikes_at) };
    return { mood: since(hitAt) < MOOD_SECONDS.hit ? "hit" : "idle", since: since(hitAt) };
  }
}
