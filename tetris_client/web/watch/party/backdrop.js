/**
 * The landscape behind the climbers. Painting it is slow, so it is painted once for the bands that
 * are wanted, and that painting is stretched band by band while they glide there.
 */

import { create } from "../../shared/dom.js";
import { contextOf, pixelRatio, sizeCanvas } from "../../shared/draw/tiles.js";
import { fontFamily, rem } from "../look.js";
import { drawLandscape, drawZoneNames } from "./landscape.js";
import { LEAST_FONT } from "./mountain-layout.js";

export class Backdrop {
  element = create("canvas", { "aria-hidden": "true" });
  #painting = document.createElement("canvas");
  #size = { width: 0, height: 0 };
  /** @type {number[]} The bands' edges in the painting, in device pixels from the bottom one up. */
  #painted = [];
  /** @type {number[]} The same as they are shown. */
  #shown = [];

  /** @param {import("./mountain-layout.js").Size} size In CSS pixels. */
  resize(size) {
    const ratio = pixelRatio();
    [this.#size, this.#painted, this.#shown] = [size, [], []];
    for (const canvas of [this.element, this.#painting])
      sizeCanvas(canvas, size.width * ratio, size.height * ratio);
    contextOf(this.#painting).scale(ratio, ratio);
    contextOf(this.element).imageSmoothingEnabled = false;
  }

  /**
   * @param {import("./mountain-layout.js").Box} field
   * @param {readonly import("./mountain-layout.js").Band[]} bands
   * @param {(from: number, to: number) => number} glide
   */
  draw(field, bands, glide) {
    const { width, height } = this.element;
    const edges = [
      height,
      ...bands.map(({ bottom }) => Math.round((field.y + bottom) * pixelRatio())),
      0,
    ];
    if (`${edges}` !== `${this.#painted}`) {
      this.#painted = edges;
      const context = contextOf(this.#painting);
      drawLandscape(context, this.#size, field, bands, rem());
      drawZoneNames(context, field, bands, Math.max(LEAST_FONT, 1.15 * rem()), fontFamily);
    } else if (`${edges}` === `${this.#shown}`) return;
    this.#shown = edges.map((edge, index) => glide(this.#shown[index] ?? edge, edge));
    const shown = this.#shown.map(Math.round);
    for (let n = 1; n < edges.length; n++) {
      const [from, to] = [edges[n - 1] - edges[n], shown[n - 1] - shown[n]];
      contextOf(this.element).drawImage(
        this.#painting,
        0,
        edges[n],
        width,
        from,
        0,
        shown[n],
        width,
        to,
      );
    }
  }
}
