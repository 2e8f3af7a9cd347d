// A built-in bot's face.

import { withClass } from "../../shared/dom.js";
import { picture } from "../../shared/draw/picture.js";
import { FACES } from "../../shared/generated/ladder.js";

/** @type {(app: import("../app.js").App, level: number, className?: string) => import("../../shared/dom.js").Child} */
export function face({ settings }, level, className = "bot-face") {
  return withClass(className, picture(FACES[Math.min(level, FACES.length) - 1], settings.palette));
}
