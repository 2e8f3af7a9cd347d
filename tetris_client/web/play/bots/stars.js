// A row of stars, and what earns each.

import { h, withClass } from "../../shared/dom.js";
import { MOST_STARS, TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { STAR_SECONDS } from "../../shared/generated/ladder.js";
import { pathIcon } from "../../shared/ui/icons.js";
import { clockText } from "../../shared/words.js";
import { STARS_EARNED } from "./generated/words.js";

const STAR = "M12 2.6l2.9 6.1 6.6.9-4.8 4.6 1.2 6.6-5.9-3.2-5.9 3.2 1.2-6.6-4.8-4.6 6.6-.9z"; // untranslated: a path

/** The longest that a win may take, for each star after the first. */
export const STAR_TIMES = STAR_SECONDS.map((seconds) => clockText(seconds * TICKS_PER_SECOND));

/** @param {boolean} isWon One that is not is hollow, so that colour is not the only sign. */
export function star(isWon) {
  return withClass(isWon ? "bot-star won" : "bot-star", pathIcon(STAR));
}

/** @param {number} count */
export function starRow(count) {
  return h(
    "span.bot-stars",
    { role: "img", "aria-label": STARS_EARNED({ count, total: MOST_STARS }) },
    Array.from({ length: MOST_STARS }, (_, index) => star(index < count)),
  );
}
