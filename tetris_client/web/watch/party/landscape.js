/** The mountain itself, drawn to fit the bands of its zones. */

import { ZONES } from "../../shared/generated/party.js";
import { METRES, ZONE_NAMES } from "../generated/words.js";

/** @typedef {import("./mountain-layout.js").Band} Band */
/** @typedef {CanvasRenderingContext2D} Context */

const [CAMP, MEADOW, FOREST, WATERFALL, CLIFFS, CLOUDS, PEAK, SKY, STARS, MOON] = ZONES.keys();

/** Outlines, as pairs of a share of the field's width and a height in zones. */
const RIDGE = [
  -0.4, 1.6, -0.08, 2.7, 0.03, 3.2, 0.1, 4, 0.16, 4.15, 0.23, 5.1, 0.27, 5.3, 0.3, 5.15, 0.39, 6.05,
  0.43, 6.2, 0.5, 7, 0.56, 6.3, 0.59, 6.2, 0.66, 5.4, 0.71, 5.65, 0.8, 4.6, 0.85, 4.4, 0.95, 3.4,
  1.1, 2.8, 1.8, 1.7,
];
const FAR_RIDGE = [
  -0.4, 3, -0.12, 4.7, -0.02, 4.1, 0.08, 5.2, 0.4, 3, 0.75, 4, 0.93, 5.4, 1.06, 4.2, 1.2, 4.9, 1.8,
  3,
];
const SHADOW = [
  0.5, 7.1, 0.52, 6.2, 0.48, 5.6, 0.57, 4.7, 0.54, 4, 0.66, 3, 0.7, 1.5, 2, 1.5, 2, 7.1,
];
const SNOW = [
  0.3, 6.2, 0.38, 5.95, 0.44, 6.15, 0.49, 5.8, 0.55, 6.1, 0.61, 5.9, 0.7, 6.2, 0.7, 7.1, 0.3, 7.1,
];
const FALLS = [0.305, 4.15, 0.335, 4.15, 0.35, 2.9, 0.29, 2.9];

/** Small pictures, a unit tall, that stand on the origin. */
const PICTURES = {
  tent: "M-.8 0L0-1L.8 0H.22L0-.5L-.22 0Z",
  flower: "M0-.6a.2 .2 0 1 0-.2-.2a.2 .2 0 1 0 .2 .2a.2 .2 0 1 0 .2 .2a.2 .2 0 1 0-.2-.2",
  pine: "M0-1L.24-.6H.12L.34-.15H.05V0H-.05V-.15H-.34L-.12-.6H-.24Z",
  crag: "M-.9 0L-.5-.7L-.2-.6L.1-1L.6-.5L.9 0Z",
  cloud:
    "M-1.2 0a.32 .32 0 0 1 .1-.62a.55 .55 0 0 1 1-.22a.45 .45 0 0 1 .8 .2a.32 .32 0 0 1 .3 .64Z",
  flag: "M-.03 0V-1L.7-.78L.03-.55V0Z",
  balloon: "M-.08-.2C-.6-.6-.35-1 0-1S.6-.6 .08-.2ZM-.08-.13H.08V0H-.08Z",
  star: "M0-1Q0-.5 .5-.5Q0-.5 0 0Q0-.5-.5-.5Q0-.5 0-1",
  moon: "M.1-1A.5 .5 0 1 0 .5-.28A.42 .42 0 0 1 .1-1",
};

/**
 * @param {Context} context In CSS pixels.
 * @param {import("./mountain-layout.js").Size} size
 * @param {import("./mountain-layout.js").Box} field Where the climbers are.
 * @param {readonly Band[]} bands From the top of the field.
 * @param {number} unit A rem.
 */
export function drawLandscape(context, { width, height }, field, bands, unit) {
  const xOf = (/** @type {number} */ share) => field.x + share * field.width;
  const yOf = (/** @type {number} */ level) => {
    const { top, bottom } = bands[Math.floor(level)];
    return field.y + bottom - (level % 1) * (bottom - top);
  };
  /** @param {number[]} points */
  function outline(points, toGround = false) {
    const path = new Path2D();
    for (let n = 0; n < points.length; n += 2) path.lineTo(xOf(points[n]), yOf(points[n + 1]));
    if (toGround) for (const x of [width + field.width, -field.width]) path.lineTo(x, height);
    return path;
  }
  /** @type {(path: Path2D, colour: string | CanvasGradient) => void} */
  function fill(path, colour) {
    context.fillStyle = colour;
    context.fill(path);
  }
  /** @param {[number, string][]} stops Heights in zones, with their colours. */
  function gradient(stops) {
    const shades = context.createLinearGradient(0, 0, 0, height);
    for (const [level, colour] of stops)
      shades.addColorStop(Math.max(0, yOf(level)) / height, colour);
    return shades;
  }
  /** @type {(picture: string, colour: string, share: number, level: number, tall: number) => void} */
  function place(picture, colour, share, level, tall) {
    context.save();
    context.transform(tall * unit, 0, 0, tall * unit, xOf(share), yOf(level));
    fill(new Path2D(picture), colour);
    context.restore();
  }
  /** @type {(picture: string, colours: string[], zone: number, count: number, tall: number, from?: number, to?: number) => void} */
  function scatter(picture, colours, zone, count, tall, from = 0, to = 1.4) {
    for (let n = 0; n < count; n++) {
      const [across, up, large] = [0.618, 0.7549, 0.4142].map(
        (step) => ((n + 3 * zone) * step) % 1,
      );
      const share = from + (to - from) * ((n + across) / count);
      place(
        picture,
        colours[n % colours.length],
        share,
        zone + 0.04 + 0.55 * up,
        tall * (0.7 + 0.5 * large),
      );
    }
  }
  /** @type {(zone: number, colour: string) => void} */
  function hills(zone, colour) {
    const points = Array.from({ length: 45 }, (_, n) => [
      n / 20 - 0.4,
      zone + 1 + 0.07 * Math.sin(n * 0.7 + 2 * zone),
    ]);
    fill(outline(points.flat(), true), colour);
  }

  context.fillStyle = gradient([
    [FOREST, "#f0a070"],
    [CLIFFS, "#b8609a"],
    [CLOUDS + 0.7, "#5a4aa8"],
    [SKY + 0.3, "#1f3f96"],
    [STARS + 0.5, ZONES[SKY].top],
    [MOON + 0.9, ZONES[STARS].top],
  ]);
  context.fillRect(0, 0, width, height);
  scatter(PICTURES.star, ["#ffffffb0", "#ffe9a880"], STARS, 30, 0.9);
  scatter(PICTURES.star, ["#ffffff70"], MOON, 22, 0.6);
  place(PICTURES.moon, "#f6efcf", 0.72, MOON + 0.05, 2.4);
  scatter(PICTURES.balloon, ["#f2596bb0", "#f7d742b0", "#3dd5ebb0"], SKY, 4, 2.2, 0, 1);
  fill(outline(FAR_RIDGE, true), "#2c2a5e70");

  const ridge = outline(RIDGE, true);
  const rock = gradient([
    [WATERFALL + 0.3, ZONES[WATERFALL].bottom],
    [CLIFFS + 0.4, ZONES[CLIFFS].bottom],
    [CLOUDS + 0.5, "#5d5590"],
    [PEAK + 0.5, ZONES[PEAK].bottom],
  ]);
  fill(ridge, rock);
  context.save();
  context.clip(ridge);
  fill(outline(SNOW), "#e6edfb");
  fill(outline(SHADOW), "#0d103a48");
  scatter(PICTURES.crag, ["#00000026", "#ffffff1c"], CLIFFS, 9, 2.4, 0.2, 0.8);
  context.restore();
  place(PICTURES.flag, "#f2596b", 0.5, PEAK + 0.97, 2);
  scatter(PICTURES.cloud, ["#ffffff70", "#ffffff48"], CLOUDS, 5, 2.2, 0, 1.1);
  fill(
    outline(FALLS),
    gradient([
      [WATERFALL, "#d8f6ffd0"],
      [CLIFFS, "#6fd0f090"],
    ]),
  );
  for (const share of [0.31, 0.32, 0.33])
    fill(outline([share, 4.1, share - 0.003, 3, share + 0.003, 3]), "#ffffffa0");
  hills(FOREST, ZONES[FOREST].bottom);
  scatter(PICTURES.pine, ["#12452f", "#2b7d55", "#175239"], FOREST, 44, 3.2);
  hills(MEADOW, ZONES[MEADOW].bottom);
  scatter(PICTURES.flower, ["#ffe9a8c0", "#ffffffb0", "#ffb0c8c0"], MEADOW, 36, 0.9);
  hills(CAMP, "#74492f");
  scatter(PICTURES.tent, ["#c9793c", "#a8562f", "#c2a05a"], CAMP, 9, 2.4);
}

/**
 * Each zone's name, and the line at which it begins.
 * @param {Context} context
 * @param {import("./mountain-layout.js").Box} field The names go to its left.
 * @param {readonly Band[]} bands
 * @param {number} font In CSS pixels.
 * @param {string} family
 */
export function drawZoneNames(context, field, bands, font, family) {
  context.save();
  context.setLineDash([font / 3, font / 2]);
  context.strokeStyle = "#ffffff48";
  context.fillStyle = "#fff";
  bands.forEach(({ top, bottom }, zone) => {
    const [y, room] = [field.y + bottom, field.x - 1.3 * font];
    const hasHeight = zone > 0 && bottom - top > 2.7 * font;
    context.shadowColor = "#000";
    context.shadowBlur = font / 3;
    context.font = `700 ${font}px ${family}`;
    context.fillText(ZONE_NAMES[zone], font, y - (hasHeight ? 1.5 : 0.4) * font, room);
    context.font = `${font}px ${family}`;
    if (hasHeight)
      context.fillText(METRES({ height: ZONES[zone].height }), font, y - 0.4 * font, room);
    context.shadowColor = "transparent";
    if (zone) context.stroke(new Path2D(`M0 ${y}H${field.x + field.width}`));
  });
  context.restore();
}
