/** The mountain with everyone on it. Its two canvases are drawn again only while something moves. */

import { create, h } from "../../shared/dom.js";
import { badgeKinds } from "../../shared/draw/badge.js";
import { drawPiece } from "../../shared/draw/pieces.js";
import { contextOf, pixelRatio, sizeCanvas, tile } from "../../shared/draw/tiles.js";
import { SHAPES, TEAM_COLOURS } from "../../shared/generated/tables.js";
import { heightOf, zoneAt } from "../../shared/party/zones.js";
import { tr } from "../../shared/translation.js";
import { dotted } from "../../shared/words.js";
import { ZONE_NAMES } from "../generated/words.js";
import { fontFamily, look, rem, textWidth } from "../look.js";
import { Backdrop } from "./backdrop.js";
import { clearNames, fitTags, layOut, NAME_PADDING } from "./mountain-layout.js";
import { shortName } from "./short-name.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("./mountain-layout.js").TagSize} TagSize */

/** In rem: the room round the climbers for the zones' names, the header, the spotlight and the foot. */
const [LEFT, TOP, RIGHT, FOOT] = [8.4, 5, 21, 3];
const LAYOUT_SECONDS = 0.4;
/** The time in which a tag covers most of its way, and for which it glows after a climb. */
const [GLIDE_SECONDS, GLOW_SECONDS] = [0.16, 0.9];

/**
 * A picture of a badge and a name.
 * @param {ClientMatch} match
 * @param {number} seat
 * @param {TagSize} size
 */
function paintTag({ names, start, setup }, seat, { font, width, height }) {
  const padding = NAME_PADDING * font;
  const text = shortName(names, seat, (it) => textWidth(it, font) <= width - height - padding);
  const ratio = pixelRatio();
  const canvas = document.createElement("canvas");
  const side = Math.floor(height * ratio);
  canvas.width = side + ((text && Math.floor((textWidth(text, font) + padding) * ratio)) || 0);
  canvas.height = side;
  const context = contextOf(canvas);
  context.lineCap = "round";
  context.lineWidth = side;
  context.strokeStyle = "#0d1018dd";
  context.stroke(new Path2D(`M${side / 2} ${side / 2}H${canvas.width - side / 2}`));
  const [shape, kind] = badgeKinds(names[seat], start.badges[seat] ?? "");
  /** @type {[number, number][]} */
  const cells = [...SHAPES[shape]].map(Number).map((place) => [place >> 2, place & 3]);
  drawPiece(
    context,
    tile(kind, Math.round(side / 4.6), look.palette),
    cells,
    0.58 * side,
    side / 2,
  );
  context.font = `700 ${font * ratio}px ${fontFamily}`;
  context.fillStyle = TEAM_COLOURS[setup.teams[seat]] ?? "#fff";
  context.fillText(text, side + 0.15 * font * ratio, side / 2 + 0.35 * font * ratio);
  return canvas;
}

export class Mountain {
  #backdrop = new Backdrop();
  #climbers = create("canvas", { "aria-hidden": "true" });
  #element = create("div.mountain", null, this.#backdrop.element, this.#climbers);
  #match;

  #field = { x: 0, y: 0, width: 0, height: 0 };

  /** @type {readonly string[] | null} The names for which the tags were painted. */
  #names = null;
  /** @type {TagSize | null} */
  #tagSize = null;
  /** @type {HTMLCanvasElement[]} */
  #pictures = [];
  /** @type {ReturnType<typeof layOut>} Where things are going. */
  #layout = { bands: [], spots: [] };

  /** @type {{x: number, y: number, climbedAt: number}[]} The tags as they are drawn. */
  #tags = [];
  #laidOutAt = -Infinity;
  #drawnAt = 0;
  /** What the climbers' canvas shows. */
  #drawn = "";
  #observer = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));

  /** @param {ClientMatch} match */
  constructor(match) {
    this.#match = match;
    this.#observer.observe(this.#element);
  }

  close() {
    this.#observer.disconnect();
  }

  view() {
    const rows = this.#heights().map((height, seat) =>
      h("li", null, dotted(this.#match.names[seat], ZONE_NAMES[zoneAt(height)])),
    );
    return [this.#element, h("ul.unseen", { "aria-label": tr("Climbers") }, rows)];
  }

  /**
   * @param {number} now
   * @param {number | null} featured The seat that is in the spotlight.
   */
  frame(now, featured) {
    if (this.#field.width <= 0 || this.#field.height <= 0) return;
    if (this.#names !== this.#match.names) this.#paintTags();
    const size = /** @type {TagSize} */ (this.#tagSize);
    if (now >= this.#laidOutAt + LAYOUT_SECONDS) this.#layOut(size, now);
    const share = look.reducedMotion ? 1 : 1 - Math.exp((this.#drawnAt - now) / GLIDE_SECONDS);
    this.#drawnAt = now;
    /** @type {(from: number, to: number) => number} */
    const glide = (from, to) => (Math.abs(to - from) < 1 ? to : from + (to - from) * share);
    this.#backdrop.draw(this.#field, this.#layout.bands, glide);
    this.#moveTags(size, glide);
    this.#drawTags(now, featured);
  }

  #heights() {
    return this.#match.views().map((view) => (view ? heightOf(view.status) : 0));
  }

  /** @param {{width: number, height: number}} size */
  #resize({ width, height }) {
    const [unit, ratio] = [rem(), pixelRatio()];
    const across = { x: LEFT * unit, width: width - (LEFT + RIGHT) * unit };
    this.#field = { ...across, y: TOP * unit, height: height - (TOP + FOOT) * unit };
    this.#names = null;
    this.#backdrop.resize({ width, height });
    sizeCanvas(this.#climbers, (width - (RIGHT - 1) * unit) * ratio, height * ratio);
  }

  #paintTags() {
    const { names } = this.#match;
    const longest = Math.max(...names.map((name) => textWidth(name, 100) / 100));
    const size = fitTags(names.length, longest + 0.2, this.#field);
    if (size.lanes !== this.#tagSize?.lanes) this.#layout.spots = [];
    this.#pictures = names.map((_, seat) => paintTag(this.#match, seat, size));
    [this.#names, this.#tagSize, this.#laidOutAt, this.#drawn] = [names, size, -Infinity, ""];
  }

  /** @type {(size: TagSize, now: number) => void} */
  #layOut(size, now) {
    const before = this.#layout.spots;
    this.#layout = layOut(this.#heights(), size, this.#field.height, before);
    this.#laidOutAt = now;
    before.forEach(({ height }, seat) => {
      if (this.#layout.spots[seat].height > height) this.#tags[seat].climbedAt = now;
    });
  }

  /** @type {(size: TagSize, glide: (from: number, to: number) => number) => void} */
  #moveTags(size, glide) {
    const field = this.#field;
    this.#layout.spots.forEach((spot, seat) => {
      // Short names stand at different places in their lanes, so that the crowd is no table.
      const slack = size.width - this.#pictures[seat].width / pixelRatio();
      const x =
        field.x + (spot.lane * field.width) / size.lanes + slack * ((0.5 + seat * 0.382) % 1);
      const y = field.y + spot.y - size.height / 2;
      this.#tags[seat] ??= { x, y, climbedAt: -Infinity };
      const tag = this.#tags[seat];
      [tag.x, tag.y] = [glide(tag.x, x), glide(tag.y, y)];
    });
  }

  /** @type {(now: number, featured: number | null) => void} */
  #drawTags(now, featured) {
    const ratio = pixelRatio();
    const boxes = this.#tags.map(({ x, y, climbedAt }, seat) => ({
      x: Math.round(x * ratio),
      y: Math.round(y * ratio),
      width: this.#pictures[seat].width,
      height: this.#pictures[seat].height,
      ring: seat === featured ? "#f7d742" : now < climbedAt + GLOW_SECONDS ? "#ffffffb0" : "",
      hasLeft: this.#match.confirmed(seat)?.status.outcome === "left",
    }));
    const wanted = JSON.stringify(boxes);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    const context = contextOf(this.#climbers);
    context.clearRect(0, 0, this.#climbers.width, this.#climbers.height);
    clearNames(boxes).forEach((isClear, seat) => {
      const { x, y, height, ring, hasLeft } = boxes[seat];
      const [width, radius] = [isClear ? boxes[seat].width : height, height / 2];
      context.save();
      context.globalAlpha = hasLeft ? 0.6 : 1;
      context.beginPath();
      context.arc(x + radius, y + radius, radius, Math.PI / 2, -Math.PI / 2);
      context.arc(x + width - radius, y + radius, radius, -Math.PI / 2, Math.PI / 2);
      context.closePath();
      if (ring) {
        context.lineWidth = height / (seat === featured ? 5 : 9);
        context.strokeStyle = ring;
        context.stroke();
      }
      if (!isClear) context.clip();
      context.drawImage(this.#pictures[seat], x, y);
      context.restore();
    });
  }
}
