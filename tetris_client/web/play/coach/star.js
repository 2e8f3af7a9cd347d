// A puzzle's star. Its shape says how the puzzle went, so that colour is not all that differs.

import { withClass } from "../../shared/dom.js";
import { pathIcon } from "../../shared/ui/icons.js";

const STAR = "M12 3l2.8 5.9 6.2.8-4.6 4.4 1.2 6.4L12 17.4l-5.6 3.1 1.2-6.4L3 9.7l6.2-.8z";
const TICK = "M5 12.5l5 5L19 7";
const DASH = "M7 12h10";

/** @param {"first_try" | "helped" | "skipped" | "now" | "later"} result */
export function star(result) {
  const path = result === "helped" ? TICK : result === "skipped" ? DASH : STAR;
  return withClass(`puzzle-star ${result}`, pathIcon(path));
}
