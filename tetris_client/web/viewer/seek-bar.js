/** The timeline: a slider over a chart of the stack's height, with marks. */

import { VISIBLE_ROWS } from "../shared/draw/well.js";
import { fill, h, setText } from "../shared/old/dom.js";
import { clockText } from "../shared/words.js";
import { countUpTo } from "./track.js";

/** @typedef {{tick: number, kind: string}} TimelineMark `kind` is a class, which gives its look. */

/** The chart has this many bars, and no two marks of a kind are closer than one of them. */
const SLICES = 160;

export const MARK_NAMES = { clear: "Big clear", garbage: "Garbage", "knock-out": "Knock-out" };
export const REVIEW_MARK_NAMES = { mistake: "Mistake", blunder: "Blunder" };

/**
 * The followed seat's big clears and garbage, and everyone's knock-outs.
 * @param {import("./frames.js").Overview} frames
 * @param {number | null} follow
 * @returns {TimelineMark[]}
 */
export function marksOf({ seats }, follow) {
  const own = follow === null ? { clears: [], garbage: [] } : seats[follow];
  return [
    ...own.garbage.map((tick) => ({ tick, kind: "garbage" })),
    ...own.clears.map((tick) => ({ tick, kind: "clear" })),
    ...seats.flatMap(({ knocked_out: tick }) => (tick === null ? [] : { tick, kind: "knock-out" })),
  ];
}

export class SeekBar {
  /** Time stands still while the slider is held. */
  held = false;
  #frames;
  #chart = h("div.chart");
  #marks = h("div.marks");
  #clock = h("b");
  #slider;

  /**
   * @param {import("./frames.js").Overview} frames
   * @param {import("./playhead.js").Playhead} playhead
   */
  constructor(frames, playhead) {
    this.#frames = frames;
    const slider = h("input", {
      type: "range",
      min: `${frames.first}`,
      max: `${frames.last}`,
      "aria-label": "Time",
      oninput: () => playhead.seek(slider.valueAsNumber),
      onpointerdown: () => {
        this.held = true;
      },
    });
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, () => {
        this.held = false;
      });
    }
    this.#slider = slider;
    const clock = h("p.clock", null, this.#clock, h("span.muted", null, clockText(frames.last)));
    const line = h("div.timeline", null, this.#chart, this.#marks, slider);
    this.element = h("div.seek-bar", null, line, clock);
  }

  /**
   * Chart a seat's stack; or with null, the mean of those that are still in.
   * @param {number | null} follow
   */
  chart(follow) {
    const { seats, first, last } = this.#frames;
    const points = Array.from({ length: SLICES + 1 }, (_, slice) => {
      const tick = first + ((last - first) * slice) / SLICES;
      const heights = (follow === null ? seats : [seats[follow]])
        .filter(({ knocked_out }) => knocked_out === null || tick <= knocked_out)
        .map(({ locks, heights }) => heights[countUpTo(locks, tick) - 1] ?? 0);
      const mean = heights.reduce((sum, height) => sum + height, 0) / (heights.length || 1);
      return `${(100 * slice) / SLICES}% ${96 - 96 * Math.min(1, mean / VISIBLE_ROWS)}%`;
    });
    this.#chart.style.clipPath = `polygon(0 100%, ${points}, 100% 100%)`;
  }

  /** @param {readonly TimelineMark[]} marks They replace those that are shown. */
  mark(marks) {
    const apart = new Map(
      marks.map((mark) => [`${mark.kind} ${Math.round(this.#share(mark.tick) * SLICES)}`, mark]),
    );
    const elements = [...apart.values()].map(({ tick, kind }) => {
      const element = h(`i.mark.${kind}`);
      element.style.left = `${100 * this.#share(tick)}%`;
      return element;
    });
    fill(this.#marks, ...elements);
  }

  /**
   * @param {number} tick
   * @param {boolean} playing
   */
  show(tick, playing) {
    const slider = this.#slider;
    const time = clockText(tick, !playing);
    setText(this.#clock, time);
    if (!this.held) slider.valueAsNumber = tick;
    // A screen reader says each new value of a slider that has the focus.
    if (!playing || this.held || document.activeElement !== slider) {
      slider.setAttribute("aria-valuetext", `${time} of ${clockText(this.#frames.last)}`);
    }
    this.#chart.style.setProperty("--played", `${(100 * this.#share(tick)).toFixed(1)}%`);
  }

  /** @param {number} tick */
  #share(tick) {
    const { first, last } = this.#frames;
    return (tick - first) / (last - first || 1);
  }
}
