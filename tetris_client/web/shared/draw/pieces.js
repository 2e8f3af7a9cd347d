/** Pieces on their own: the hold and the previews. */

import { contextOf, pixelRatio, SPENT, sizeCanvas, tile } from "./tiles.js";

/** @typedef {import("../generated/tables.js").Palette} Palette */
/** @typedef {import("./well.js").Cells} Cells */

/**
 * The first row or column that some cells take, and how many they span.
 * @param {Cells} cells
 * @param {0 | 1} axis
 */
function extent(cells, axis) {
  const places = cells.map((cell) => cell[axis]);
  const first = Math.min(...places);
  return { first, length: Math.max(...places) - first + 1 };
}

/**
 * Draw a piece with its middle at a point. Lengths are in device pixels.
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLCanvasElement} picture One cell's.
 * @param {Cells} cells
 * @param {number} x
 * @param {number} y
 */
export function drawPiece(context, picture, cells, x, y) {
  const size = picture.width;
  const rows = extent(cells, 0);
  const columns = extent(cells, 1);
  const left = Math.round(x - (columns.first + columns.length / 2) * size);
  const top = Math.round(y - (rows.first + rows.length / 2) * size);
  for (const [row, column] of cells) {
    context.drawImage(picture, left + column * size, top + row * size);
  }
}

/** A column of pieces, each as it will appear. */
export class PieceList {
  /**
   * @param {Record<string, {shapes: readonly Cells[]}>} pieces The rule set's, by kind.
   * @param {number} slots
   */
  constructor(pieces, slots) {
    this.element = document.createElement("canvas");
    this.pieces = pieces;
    this.slots = slots;
    this.size = 0;
    this.shown = "";
    const heights = Object.values(pieces).map(({ shapes }) => extent(shapes[0], 0).length);
    /** The height of a slot, in cells. */
    this.pitch = Math.max(...heights) + 0.7;
  }

  /** @param {number} cell A cell's side, in CSS pixels. */
  resize(cell) {
    this.size = Math.max(1, Math.floor(cell * pixelRatio()));
    sizeCanvas(this.element, 4 * this.size, this.slots * this.pitch * this.size);
    this.shown = "";
  }

  /**
   * @param {string} kinds
   * @param {Palette} palette
   */
  draw(kinds, palette, spent = false) {
    const { element, size, pitch } = this;
    const wanted = `${kinds} ${spent} ${palette.patterns} ${palette.skin}`;
    if (!size || wanted === this.shown) return;
    this.shown = wanted;
    const context = contextOf(element);
    context.clearRect(0, 0, element.width, element.height);
    [...kinds.slice(0, this.slots)].forEach((kind, slot) => {
      const picture = tile(spent ? SPENT : kind, size, palette);
      const cells = this.pieces[kind]?.shapes[0] ?? [];
      drawPiece(context, picture, cells, 2 * size, (slot + 0.5) * pitch * size);
    });
  }
}
