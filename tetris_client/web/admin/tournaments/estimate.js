// About how long a tournament will take, and for how many.

import { h } from "../../shared/dom.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { tr, trPlural } from "../../shared/translation.js";
import { choice } from "../../shared/ui/controls.js";
import { clockText } from "../../shared/words.js";

/** @typedef {import("./report.js").Estimate} Estimate */
/** @typedef {import("./report.js").Format} Format */

const CROWDS = [4, 6, 8, 10, 12, 16, 20, 24, 28, 32, 48, 64, 128, 256];

/**
 * Whether the clock ends it, however many come.
 * @param {Format} format
 */
export function isTimed(format) {
  return format === "arena" || format === "sprint";
}

/** @param {Estimate} estimate */
export function describeLength({ low, high }) {
  return low === high
    ? trPlural("It will take about {count} minute.", "It will take about {count} minutes.", high)
    : trPlural(
        "It will take about {low} to {count} minute.",
        "It will take about {low} to {count} minutes.",
        high,
        { low },
      );
}

/** @param {Estimate} estimate */
function describeBasis({ entrants, round_seconds, duels }) {
  const length = clockText(round_seconds * TICKS_PER_SECOND);
  return duels
    ? tr("That is for {entrants} players, and games of {length}, like the latest ones here.", {
        entrants,
        length,
      })
    : tr("That is for {entrants} players, and games of {length}, which is a guess.", {
        entrants,
        length,
      });
}

/**
 * @param {Estimate | null | undefined} estimate Undefined until the server has answered.
 * @param {Format} format
 */
export function estimateView(estimate, format) {
  const absence =
    estimate === null ? tr("There are too few players to start it like this.") : tr("Loading…");
  return h(
    "p.estimate",
    { role: "status" },
    h("b", null, estimate ? describeLength(estimate) : absence),
    h("small", null, estimate && !isTimed(format) && describeBasis(estimate)),
  );
}

/**
 * @param {number} expected 0 stands for those who have entered.
 * @param {(expected: number) => void} choose
 */
export function expectedChoice(expected, choose, hasEntrants = false) {
  const text = (/** @type {number} */ count) => (count ? String(count) : tr("As now"));
  return choice(
    tr("Players expected"),
    hasEntrants ? [0, ...CROWDS] : CROWDS,
    text,
    expected,
    choose,
  );
}
