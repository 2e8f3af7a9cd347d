// Painting the well with a finger or the mouse. The server decides what a stroke does.

import { button, h } from "../../shared/dom.js";
import { COLUMNS, VISIBLE_ROWS } from "../../shared/draw/well.js";
import { AUTOMATIC, BRUSHES } from "../../shared/generated/practice.js";
import { tr } from "../../shared/translation.js";
import { pathIcon } from "../../shared/ui/icons.js";

const ERASE = "erase";
const RIGHT_BUTTON = 2;
const ERASER = "M9 20h11M9 20l-5-5L15 4l6 6-10 10M9 10l6 6";

/** @param {string} brush */
function brushName(brush) {
  if (brush === ERASE) return tr("Erase");
  if (brush === AUTOMATIC) return tr("Automatic colour");
  return brush === "X" ? tr("Grey") : tr("The colour of {piece}", { piece: brush });
}

export class Painter {
  /** Whether a finger on the well paints. The mouse always does. */
  isOn = false;
  #brush = AUTOMATIC;
  /** @type {{pointer: number, cell: string} | null} */
  #stroke = null;
  #practice;

  /** @param {import("./panels.js").Practice} practice */
  constructor(practice) {
    const { cover } = practice.stage;
    this.#practice = practice;
    cover.onpointerdown = (event) => {
      const isWanted = this.isOn || event.pointerType === "mouse" || practice.input() === "keys";
      if (!isWanted || !practice.remote.state.editable || event.target !== cover) return;
      event.stopPropagation(); // Or it would be a gesture too.
      if (this.#stroke) return;
      cover.setPointerCapture(event.pointerId);
      this.#reach(event, event.button === RIGHT_BUTTON ? ERASE : this.#brush);
    };
    cover.onpointermove = (event) => {
      if (this.#stroke?.pointer === event.pointerId) this.#reach(event);
    };
    cover.onlostpointercapture = (event) => {
      if (this.#stroke?.pointer === event.pointerId) this.#stroke = null;
    };
  }

  /** The brushes, as a row of buttons. */
  view() {
    const { cells } = this.#practice.app.settings.palette;
    const mixed = `conic-gradient(${cells.X} 25%, ${cells.I} 0 50%, ${cells.S} 0 75%, ${cells.T} 0)`;
    /** @param {string} brush */
    const choice = (brush) => {
      const style = { background: cells[brush] ?? mixed };
      // The letter tells the colours apart for those who cannot.
      const swatch = h("i", { style }, brush !== "X" && brush !== AUTOMATIC && brush);
      const choose = () => {
        this.#brush = brush;
      };
      return button(brush === ERASE ? pathIcon(ERASER) : swatch, choose, "", {
        "aria-label": brushName(brush),
        "aria-pressed": String(brush === this.#brush),
      });
    };
    const group = { role: "group", "aria-label": tr("Brush") };
    return h("div.brushes", group, [...BRUSHES, ERASE].map(choice));
  }

  /**
   * @param {PointerEvent} event
   * @param {string} [brush]
   */
  #reach({ clientX, clientY, pointerId }, brush) {
    const { stage, requests } = this.#practice;
    const { left, top } = stage.cover.getBoundingClientRect();
    /** @type {(offset: number, count: number) => number} */
    const within = (offset, count) =>
      Math.max(0, Math.min(count - 1, Math.floor(offset / stage.cell)));
    /** @type {[number, number]} */
    const cell = [within(clientY - top, VISIBLE_ROWS), within(clientX - left, COLUMNS)];
    if (`${cell}` !== this.#stroke?.cell) requests.paint(cell, brush);
    this.#stroke = { pointer: pointerId, cell: `${cell}` };
  }
}
