// The parts of a page that only its player and the organiser see.

import { h } from "../shared/dom.js";
import { grouped, say } from "../shared/translation.js";
import {
  FIRST_STAR,
  LESSON_STATES,
  MISTAKES_FIXED,
  PLAY_LEVEL,
  STARS_EARNED,
  STARS_OF_LEVEL,
  START_LESSON,
  THE_LESSON,
  TRY_A_DRILL,
} from "./generated/words.js";

/** @typedef {import("../shared/generated/player-page.js").Learning} Learning */

const MOST_STARS = 3;

/**
 * @param {Learning} learning
 * @param {boolean} isOwn
 */
export function starsView({ stars, next_level: level }, isOwn) {
  const count = stars.reduce((sum, it) => sum + it, 0);
  const levels = stars.map((count, index) =>
    h(
      count ? "li.beaten" : "li",
      null,
      h("span.unseen", null, STARS_OF_LEVEL({ level: index + 1, count, total: MOST_STARS })),
      h("b", { "aria-hidden": "true" }, grouped(index + 1)),
      h("span.stars", { "aria-hidden": "true" }, "★".repeat(count).padEnd(MOST_STARS, "☆")),
    ),
  );
  const earned = STARS_EARNED({ count, total: MOST_STARS * stars.length });
  return [
    isOwn && !count ? h("p", null, FIRST_STAR) : h("p.lead", null, h("b", null, earned)),
    h("ol.levels", null, levels),
    isOwn && h("a.button.primary", { href: `/?bot=${level}` }, PLAY_LEVEL({ level })),
  ];
}

/**
 * @param {Learning} learning
 * @param {boolean} isOwn
 */
export function learningView({ lesson_done, mistakes_fixed, drills }, isOwn) {
  /** @type {(label: string, value: string, isGood: boolean) => import("../shared/dom.js").Child} */
  const row = (label, value, isGood) =>
    h(
      "li",
      null,
      h("span.words", null, label),
      h(isGood ? "b.figure.good" : "b.figure", null, value),
    );
  return [
    h(
      "ul.list",
      null,
      row(THE_LESSON, LESSON_STATES[lesson_done ? "done" : "to_do"], lesson_done),
      row(MISTAKES_FIXED, grouped(mistakes_fixed), mistakes_fixed > 0),
      drills.map((it) => row(say(it.label), grouped(it.value), true)),
    ),
    isOwn && !lesson_done && h("a.button", { href: "/?learn=1" }, START_LESSON),
    isOwn && h("a.button", { href: "/?practice=1" }, TRY_A_DRILL),
  ];
}
