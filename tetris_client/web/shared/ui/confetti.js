// Small pieces that tumble down behind a winner.

import { create } from "../dom.js";
import { SHAPES } from "../generated/tables.js";

const PIECES = 36;
const SECONDS = 7;
const KINDS = Object.entries(SHAPES);

/**
 * Put `view()` into a view, and call `frame` at each animation frame.
 * @param {import("../generated/tables.js").Palette} palette
 */
export function confetti(palette) {
  const element = create("canvas.confetti", { "aria-hidden": "true" });
  const context = element.getContext("2d");
  const { random } = Math;
  const pieces = Array.from({ length: PIECES }, (_, n) => ({
    shape: KINDS[n % KINDS.length],
    x: random(),
    y: 0.2 - 0.7 * random(),
    fall: 0.1 + 0.12 * random(),
    spin: 5 * (random() - 0.5),
  }));
  let startedAt = 0;
  let isOver = false;

  /** @param {number} now */
  function frame(now) {
    startedAt ||= now;
    const age = now - startedAt;
    isOver = age > SECONDS;
    if (isOver) element.remove();
    if (!context || !element.isConnected) return;
    const ratio = Math.min(2, devicePixelRatio);
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.round(side * ratio));
    if (element.width !== width || element.height !== height)
      Object.assign(element, { width, height });
    const cell = Math.max(6 * ratio, height / 110);
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.globalAlpha = 0.8 * Math.min(1, (SECONDS - age) / 2);
    for (const { shape, x, y, fall, spin } of pieces) {
      context.resetTransform();
      context.translate((x + 0.02 * Math.sin(age * spin)) * width, (y + fall * age) * height);
      context.rotate(spin * (age + 1));
      context.fillStyle = palette.cells[shape[0]];
      for (const place of [...shape[1]].map(Number)) {
        context.fillRect(
          ((place & 3) - 1.5) * cell,
          ((place >> 2) - 1) * cell,
          0.86 * cell,
          0.86 * cell,
        );
      }
    }
  }
  return { view: () => !isOver && element, frame };
}
