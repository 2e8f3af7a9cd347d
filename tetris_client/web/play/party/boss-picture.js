/** A boss on a canvas of the class `boss-picture`, whose size is left to the style sheet. */

import { h } from "../../shared/dom.js";
import { contextOf } from "../../shared/draw/tiles.js";
import { drawBoss, MOOD_SECONDS } from "../../shared/party/boss.js";

/** In the canvas's own pixels. */
export const PICTURE_SIZE = { width: 360, height: 288 };

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} boss
 * @param {import("../../shared/party/boss.js").Pose} pose
 */
export function paintBoss(canvas, boss, pose) {
  const [context, { width, height }] = [contextOf(canvas), canvas];
  context.clearRect(0, 0, width, height);
  drawBoss(context, boss, { x: 0, y: 0, width, height }, pose);
}

/**
 * One that does not move.
 * @param {number} boss
 * @param {import("../../shared/generated/tables.js").Palette} palette
 */
export function bossPicture(boss, palette, isBeaten = false) {
  const mood = isBeaten ? "beaten" : "idle";
  return h("canvas.boss-picture", {
    ...PICTURE_SIZE,
    key: `${boss} ${mood} ${palette.patterns}`,
    "aria-hidden": "true",
    created: (canvas) => paintBoss(canvas, boss, { palette, mood, since: MOOD_SECONDS.beaten }),
  });
}
