/** The timeline: a slider over a chart of the stack's height, with marks. */

import { h, redraw } from "../shared/dom.js";
import { VISIBLE_ROWS } from "../shared/draw/well.js";
import { tr, trContext } from "../shared/translation.js";
import { clockText } from "../shared/words.js";
import { countUpTo } from "./track.js";

/** @typedef {{tick: number, kind: string}} TimelineMark `kind` is a class, which gives its look. */

/** The chart has this many bars, and no two marks of a kind are closer than one of them. */
const SLICES = 160;

export const REVIEW_MARK_NAMES = { mistake: tr("Mistake"), blunder: tr("Blunder") };

/**
 * The marks that a replay's timeline can have, by kind.
 * @param {import("./frames.js").Overview} frames
 */
export function markNames({ rule_data: { mode } }) {
  return {
    clear: tr("Big clear"),
    garbage: tr("Garbage"),
    ...(mode.party ? { fall: trContext("a full well", "Fall") } : { "knock-out": tr("Knock-out") }),
    ...(mode.party?.boss && { strike: tr("The boss strikes") }),
  };
}

/**
 * The followed seat's big clears, garbage and falls; and everyone's knock-outs, or the boss's
 * strikes. With no seat followed, the falls are everyone's.
 * @param {import("./frames.js").Overview} frames
 * @param {number | null} follow
 * @returns {TimelineMark[]}
 */
function marksOf({ seats, boss, rule_data }, follow) {
  const own = follow === null ? { clears: [], garbage: [] } : seats[follow];
  const falls = (follow === null ? seats : [seats[follow]]).flatMap((it) => it.falls);
  const outs = rule_data.mode.party ? [] : seats.flatMap((it) => it.knocked_out ?? []);
  const strikes = boss.filter(([, it], at) => it.bar && !it.attack && boss[at - 1]?.[1].attack);
  return [
    ...own.garbage.map((tick) => ({ tick, kind: "garbage" })),
    ...own.clears.map((tick) => ({ tick, kind: "clear" })),
    ...outs.map((tick) => ({ tick, kind: "knock-out" })),
    ...falls.map((tick) => ({ tick, kind: "fall" })),
    ...strikes.map(([tick]) => ({ tick, kind: "strike" })),
  ];
}

/**
 * The outline of a seat's stack over time; or with null, of the mean of those that are still in.
 * @param {import("./frames.js").Overview} frames
 * @param {number | null} follow
 */
function chartOf({ seats, first, last }, follow) {
  const points = Array.from({ length: SLICES + 1 }, (_, slice) => {
    const tick = first + ((last - first) * slice) / SLICES;
    const heights = (follow === null ? seats : [seats[follow]])
      .filter(({ knocked_out }) => knocked_out === null || tick <= knocked_out)
      .map(({ locks, heights }) => heights[countUpTo(locks, tick) - 1] ?? 0);
    const mean = heights.reduce((sum, height) => sum + height, 0) / (heights.length || 1);
    return `${(100 * slice) / SLICES}% ${96 - 96 * Math.min(1, mean / VISIBLE_ROWS)}%`;
  });
  return `polygon(0 100%, ${points}, 100% 100%)`;
}

export class SeekBar {
  /** Time stands still while the slider is held. */
  held = false;
  #frames;
  #playhead;
  #review;
  /** What depends only on the followed seat, and is too costly to make on every tick. */
  #ofSeat;
  #hasFocus = false;
  #spoken = "";

  /**
   * @param {import("./frames.js").Overview} frames
   * @param {import("./playhead.js").Playhead} playhead
   * @param {import("./review.js").Review | null} review
   */
  constructor(frames, playhead, review) {
    this.#frames = frames;
    this.#playhead = playhead;
    this.#review = review;
    this.#ofSeat = this.#describeSeat();
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, () => {
        if (this.held) redraw();
        this.held = false;
      });
    }
  }

  view() {
    const { first, last } = this.#frames;
    const { tick, playing, follow } = this.#playhead;
    const isStale = (this.#review?.mistakes.length ?? 0) !== this.#ofSeat.mistakes;
    if (follow !== this.#ofSeat.follow || isStale) this.#ofSeat = this.#describeSeat();
    const [time, length] = [clockText(tick, !playing), clockText(last)];
    // A screen reader says each new value of a slider that has the focus.
    if (!playing || this.held || !this.#hasFocus)
      this.#spoken = tr("{time} of {length}", { time, length });
    const slider = h("input", {
      type: "range",
      min: `${first}`,
      max: `${last}`,
      value: this.held ? undefined : `${tick}`,
      "aria-label": tr("Time"),
      "aria-valuetext": this.#spoken,
      oninput: ({ target }) =>
        this.#playhead.seek(/** @type {HTMLInputElement} */ (target).valueAsNumber),
      onpointerdown: () => {
        this.held = true;
      },
      patched: (element) => {
        this.#hasFocus = document.activeElement === element;
      },
    });
    const played = `${(100 * this.#share(tick)).toFixed(1)}%`;
    const chart = h("div.chart", {
      style: { "clip-path": this.#ofSeat.chart, "--played": played },
    });
    return [
      h("div.timeline", null, chart, this.#ofSeat.marks, slider),
      h("p.clock", null, h("b", null, time), h("span.muted", null, length)),
    ];
  }

  #describeSeat() {
    const { follow } = this.#playhead;
    const mistakes = (this.#review?.mistakes ?? []).map(({ tick, grade }) => ({
      tick,
      kind: grade,
    }));
    const apart = new Map(
      [...marksOf(this.#frames, follow), ...mistakes].map((mark) => [
        `${mark.kind} ${Math.round(this.#share(mark.tick) * SLICES)}`,
        mark,
      ]),
    );
    const marks = [...apart.values()].map(({ tick, kind }) =>
      h(`i.mark.${kind}`, { style: { left: `${100 * this.#share(tick)}%` } }),
    );
    const chart = chartOf(this.#frames, follow);
    return { follow, mistakes: mistakes.length, chart, marks: h("div.marks", null, marks) };
  }

  /** @param {number} tick */
  #share(tick) {
    const { first, last } = this.#frames;
    return (tick - first) / (last - first || 1);
  }
}
