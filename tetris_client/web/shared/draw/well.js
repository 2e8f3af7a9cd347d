/** One well's cells on a canvas. Only the cells that have changed are drawn again. */

import { dropDistance } from "../engine/well.js";
import { EMPTY } from "../generated/constants.js";
import { contextOf, pixelRatio, SPENT, sizeCanvas, tile } from "./tiles.js";

/** @typedef {import("../generated/tables.js").Palette} Palette */
/** @typedef {import("../generated/events.js").Cells} Cells */
/** @typedef {{kind: string, cells: Cells}} ShownPiece */

export const COLUMNS = 10;
export const VISIBLE_ROWS = 20;
export const ROWS_ABOVE_RIM = 2;

const SIZE = { columns: COLUMNS, visible_rows: VISIBLE_ROWS, hidden_rows: VISIBLE_ROWS };
const UNKNOWN = "?";

export class WellCanvas {
  /** @param {number} rows How many are drawn, counted from the floor. */
  constructor(rows = VISIBLE_ROWS + ROWS_ABOVE_RIM) {
    this.element = document.createElement("canvas");
    this.context = contextOf(this.element);
    this.rows = rows;
    /** A cell's side, in device pixels. */
    this.size = 0;
    /** @type {string[]} The letter that each cell shows now. */
    this.letters = new Array(rows * COLUMNS).fill(EMPTY);
    /** @type {Palette | null} */
    this.palette = null;
  }

  /** @param {number} cell A cell's side, in CSS pixels. */
  resize(cell) {
    this.size = Math.max(1, Math.round(cell * pixelRatio()));
    sizeCanvas(this.element, COLUMNS * this.size, this.rows * this.size);
    this.letters.fill(EMPTY);
  }

  /** Have the next `draw` start afresh, because something else has drawn on the canvas. */
  invalidate() {
    this.letters.fill(UNKNOWN);
  }

  /**
   * @param {readonly string[]} well Rows of text, top first, resting on the floor.
   * @param {ShownPiece | null | undefined} piece
   * @param {{palette: Palette, ghost?: boolean, spent?: boolean}} look
   */
  draw(well, piece, { palette, ghost = false, spent = false }) {
    const { context, size, letters } = this;
    if (!size) return;
    if (palette !== this.palette || letters[0] === UNKNOWN) {
      this.palette = palette;
      context.clearRect(0, 0, COLUMNS * size, this.rows * size);
      letters.fill(EMPTY);
    }
    const wanted = this.lettersOf(well, piece, ghost);
    for (let index = 0; index < wanted.length; index++) {
      const letter = spent && wanted[index] !== EMPTY ? SPENT : wanted[index];
      if (letter === letters[index]) continue;
      const x = (index % COLUMNS) * size;
      const y = Math.floor(index / COLUMNS) * size;
      if (letters[index] !== EMPTY) context.clearRect(x, y, size, size);
      if (letter !== EMPTY) context.drawImage(tile(letter, size, palette), x, y);
      letters[index] = letter;
    }
  }

  /**
   * @param {readonly string[]} well
   * @param {ShownPiece | null | undefined} piece
   * @param {boolean} ghost
   */
  lettersOf(well, piece, ghost) {
    const stack = well.slice(-this.rows).join("");
    const letters = stack.padStart(this.rows * COLUMNS, EMPTY).split("");
    if (!piece) return letters;
    /** @type {(letter: string, down: number) => void} */
    const place = (letter, down) => {
      for (const [row, column] of piece.cells) {
        const index = (row + down + this.rows - VISIBLE_ROWS) * COLUMNS + column;
        if (index >= 0 && index < letters.length) letters[index] = letter;
      }
    };
    if (ghost) place(piece.kind.toLowerCase(), dropDistance(well, piece.cells, SIZE));
    place(piece.kind, 0);
    return letters;
  }
}
