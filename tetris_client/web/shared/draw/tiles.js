/** The picture of one cell. Each is drawn once for a size in device pixels, and then copied. */

import { SKINS, USUAL_SKIN } from "../generated/tables.js";

/** @typedef {import("../generated/tables.js").Palette} Palette */
/** @typedef {(typeof SKINS)[string]} Skin See `tetris_core/ambience/skins.py`. */

/** The letter of a cell that is out of play: a beaten stack, or a hold that is used up. */
export const SPENT = "#";

const SPENT_COLOUR = "#3c4258";
const MOST_TILES = 400;

/** @type {Map<string, HTMLCanvasElement>} */
const tiles = new Map();

/** The colour-blind palette's marks, in a cell that runs from -5 to 5. They are the window's. */
const MARKS = /** @type {Record<string, string>} */ ({
  I: "M-2.4 0H2.4",
  O: "M1.9 0A1.9 1.9 0 1 1 1.9 -.01",
  T: "M-2.2 0H2.2M0 -2.2V2.2",
  S: "M-2 2L2 -2",
  Z: "M-2 -2L2 2",
  J: "M.6 0A.6 .6 0 1 1 .6 -.01",
  L: "M0 -1.1L1.1 1H-1.1Z",
});

/** Device pixels to a CSS pixel. Beyond three, more cost time and show nothing. */
export function pixelRatio() {
  return Math.min(3, window.devicePixelRatio || 1);
}

/**
 * The largest length up to this one that is a whole number of device pixels.
 * @param {number} length
 */
export function wholePixels(length) {
  return Math.max(1, Math.floor(length * pixelRatio())) / pixelRatio();
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Give a canvas a size in device pixels, shown one to one. This also clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function sizeCanvas(canvas, width, height) {
  canvas.width = width;
  canvas.height = height;
  canvas.style.width = `${canvas.width / pixelRatio()}px`;
  canvas.style.height = `${canvas.height / pixelRatio()}px`;
}

/**
 * @param {string} letter A cell's, or the same in lower case for its ghost.
 * @param {number} size
 * @param {Palette} palette
 */
export function tile(letter, size, palette) {
  const colour = palette.cells[letter.toUpperCase()] ?? SPENT_COLOUR;
  const skin = palette.skin ?? USUAL_SKIN;
  const key = `${letter}${colour}${size}${skin}`;
  let canvas = tiles.get(key);
  if (!canvas) {
    if (tiles.size >= MOST_TILES) tiles.clear();
    canvas = document.createElement("canvas");
    canvas.width = canvas.height = size;
    const context = contextOf(canvas);
    if (letter === letter.toUpperCase()) {
      paintCell(context, size, colour, SKINS[skin], palette.patterns ? MARKS[letter] : undefined);
    } else {
      paintGhost(context, size, colour, SKINS[skin]);
    }
    tiles.set(key, canvas);
  }
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} size
 * @param {number} radius A share of the size.
 * @param {number} inset
 */
function outline(context, size, radius, inset) {
  const [start, side] = faceOf(size);
  const box = [start + inset, start + inset, side - 2 * inset, side - 2 * inset];
  trace(context, box, size < 9 ? 0 : Math.max(0, size * radius - inset));
}

/**
 * Where a cell's face begins, and its side. The rest is the gap between cells.
 * @param {number} size
 */
function faceOf(size) {
  const gap = size < 5 ? 0 : Math.max(1, Math.round(size * 0.045));
  return [Math.floor(gap / 2), size - gap];
}

/**
 * Safari before 16 has no `roundRect`.
 * @type {(context: CanvasRenderingContext2D, box: number[], radius: number) => void}
 */
function trace(context, [x, y, width, height], radius) {
  const [right, bottom] = [x + width, y + height];
  context.beginPath();
  context.moveTo(x + width / 2, y);
  context.arcTo(right, y, right, bottom, radius);
  context.arcTo(right, bottom, x, bottom, radius);
  context.arcTo(x, bottom, x, y, radius);
  context.arcTo(x, y, right, y, radius);
  context.closePath();
}

/** @type {(context: CanvasRenderingContext2D, size: number, own: string, coat: Skin[1][0]) => void} */
function paintCoat(context, size, own, [ink, left, top, width, height, radius, ...opacities]) {
  const [start, side] = faceOf(size);
  const [x, y, right, bottom] = [left, top, left + width, top + height].map(
    (share) => start + Math.round(share * side),
  );
  const colour = { white: "#ffffff", black: "#000000" }[ink] ?? own;
  const fade = context.createLinearGradient(0, y, 0, bottom);
  opacities.forEach((opacity, end) => {
    fade.addColorStop(
      end,
      colour +
        Math.round(255 * opacity)
          .toString(16)
          .padStart(2, "0"),
    );
  });
  context.fillStyle = fade;
  context.globalCompositeOperation = "source-atop";
  trace(context, [x, y, right - x, bottom - y], radius * side);
  context.fill();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} size
 * @param {string} colour
 * @param {Skin} skin
 * @param {string | undefined} mark
 */
function paintCell(context, size, colour, [radius, coats], mark) {
  outline(context, size, radius, 0);
  context.fillStyle = colour;
  context.fill();
  if (size < 7) return;
  for (const coat of coats) paintCoat(context, size, colour, coat);
  if (!mark) return;
  context.setTransform(size / 10, 0, 0, size / 10, size / 2, size / 2);
  context.lineWidth = 1.25;
  context.lineCap = context.lineJoin = "round";
  context.strokeStyle = "#000000a0";
  context.stroke(new Path2D(mark));
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} size
 * @param {string} colour
 * @param {Skin} skin
 */
function paintGhost(context, size, colour, [radius]) {
  context.lineWidth = Math.max(1, Math.round(size / 15));
  outline(context, size, radius, context.lineWidth / 2 + Math.floor(size / 24));
  context.fillStyle = `${colour}24`;
  context.fill();
  context.strokeStyle = colour;
  context.stroke();
}
