/** A boss on a canvas that fills its box. */

import { create } from "../../shared/dom.js";
import { contextOf, pixelRatio } from "../../shared/draw/tiles.js";
import { drawBoss } from "../../shared/party/boss.js";
import { look } from "../look.js";

/** A boss with the room that it moves in. A canvas any wider would only cost time. */
const ASPECT = 15 / 12;

/** @param {number} boss */
export function bossFigure(boss) {
  const canvas = create("canvas", { "aria-hidden": "true" });
  const element = create("div.boss-figure", null, canvas);
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const height = Math.min(contentRect.height, contentRect.width / ASPECT);
    canvas.style.height = `${height}px`;
    canvas.height = height * pixelRatio();
    canvas.width = ASPECT * canvas.height;
  });
  observer.observe(element);
  return {
    element,
    close: () => observer.disconnect(),
    /** @param {Omit<import("../../shared/party/boss.js").Pose, "palette">} pose */
    draw(pose) {
      const { width, height } = canvas;
      contextOf(canvas).clearRect(0, 0, width, height);
      drawBoss(contextOf(canvas), boss, { x: 0, y: 0, width, height }, { ...look, ...pose });
    },
  };
}
