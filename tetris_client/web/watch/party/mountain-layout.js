/**
 * Where everyone stands on the mountain, so that no tag covers another.
 *
 * Each zone is a band, and the bands are about as tall as each other, so the first ten metres get as
 * much room as the last two hundred. A band grows when its crowd needs more. Tags stand in lanes: a
 * climber keeps theirs unless it is taken at their height, and those in one lane make way up or down.
 * Lengths are in CSS pixels, and `y` runs down from the top.
 */

import { ZONES } from "../../shared/generated/party.js";
import { zoneAt } from "../../shared/party/zones.js";

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number} & Size} Box */
/** @typedef {{font: number, lanes: number, pitch: number} & Size} TagSize `pitch` includes the gap. */
/** @typedef {{lane: number, y: number, height: number}} Spot The `y` is of the tag's middle. */
/** @typedef {{top: number, bottom: number}} Band */

export const LEAST_FONT = 14;
/** In ems: a tag's height, which is its badge's side, and the padding round its name. */
const [TAG_HEIGHT, PITCH] = [1.45, 1.6];
export const NAME_PADDING = 0.7;
/** The most and the least room for a name, in ems. Less is given only if nothing else fits. */
const [LONG_NAME, SHORT_NAME] = [6.5, 5];
/** With this much more height than the tags need, few have to make way, and the bands seldom move. */
const SPARE_ROOM = 1.4;
/** The share of a band that a zone gets while everyone is past it or far below. */
const FAR_ZONE = 0.6;
/** The top of the last band, in metres, unless someone is higher. */
const SUMMIT = 600;
/** By zone, the share of the width that the mountain fills. Climbers would rather stand on it. */
const BREADTH = [1, 1, 1, 0.9, 0.65, 0.45, 0.2, 1, 1, 1];

/**
 * The largest tags that fit however the climbers are spread over the zones.
 * @param {number} count
 * @param {number} longestName In ems.
 * @param {Size} field
 * @returns {TagSize}
 */
export function fitTags(count, longestName, { width, height }) {
  /** @type {(font: number, lanes: number) => TagSize} */
  const tags = (font, lanes) => {
    const size = { width: width / lanes - 0.2 * font, height: TAG_HEIGHT * font };
    return { font, lanes, pitch: PITCH * font, ...size };
  };
  /** @type {(font: number, name: number) => number} */
  const lanesFor = (font, name) =>
    Math.max(1, Math.floor(width / font / (PITCH + NAME_PADDING + Math.min(longestName, name))));
  // Each zone may leave most of one row empty.
  const fits = (/** @type {TagSize} */ { lanes, pitch }) =>
    (Math.floor((count - 1) / lanes) + ZONES.length) * pitch <= height;
  for (const name of [LONG_NAME, SHORT_NAME]) {
    for (let font = Math.floor(height / 26); font >= LEAST_FONT; font--) {
      const size = tags(font, lanesFor(font, name));
      if (fits({ ...size, pitch: size.pitch * (name === LONG_NAME ? SPARE_ROOM : 1.1) }))
        return size;
    }
  }
  let lanes = lanesFor(LEAST_FONT, SHORT_NAME);
  while (lanes < count && !fits(tags(LEAST_FONT, lanes))) lanes += 1;
  return tags(LEAST_FONT, lanes);
}

/**
 * @param {number[]} counts By zone.
 * @param {TagSize} tags
 * @param {number} height
 * @returns {Band[]}
 */
function fitBands(counts, { lanes, pitch }, height) {
  const reached = [...counts.keys()].filter((zone) => counts[zone]);
  const [lowest, highest] = [Math.min(...reached), Math.max(...reached)];
  const heightsAt = (/** @type {number} */ share) =>
    counts.map((count, zone) =>
      Math.max(
        Math.max(1, Math.ceil(count / lanes)) * pitch,
        zone >= lowest && zone <= highest + 1 ? share : FAR_ZONE * share,
      ),
    );
  let share = 0;
  for (let step = height; step > 0.01; step /= 2) {
    if (heightsAt(share + step).reduce((sum, each) => sum + each) <= height) share += step;
  }
  let top = height;
  return heightsAt(share).map((tall) => {
    top -= tall;
    return { top, bottom: top + tall };
  });
}

/**
 * Move the tags of one lane apart, and keep them inside their band.
 * @param {Spot[]} spots
 * @param {Band} band
 * @param {number} pitch
 */
function spread(spots, { top, bottom }, pitch) {
  spots.sort((one, other) => other.y - one.y);
  let limit = bottom - pitch / 2;
  for (const spot of spots) {
    spot.y = Math.min(spot.y, limit);
    limit = spot.y - pitch;
  }
  limit = top + pitch / 2;
  for (const spot of spots.reverse()) {
    spot.y = Math.max(spot.y, limit);
    limit = spot.y + pitch;
  }
}

/**
 * @param {readonly number[]} heights In metres, by seat.
 * @param {TagSize} tags
 * @param {number} fieldHeight
 * @param {readonly Spot[]} before The last layout with these tags, from which to move least.
 * @returns {{bands: Band[], spots: Spot[]}}
 */
export function layOut(heights, tags, fieldHeight, before = []) {
  const { lanes, pitch } = tags;
  const zones = heights.map(zoneAt);
  const seatsIn = ZONES.map((_, zone) => [...zones.keys()].filter((seat) => zones[seat] === zone));
  const counts = seatsIn.map((seats) => seats.length);
  const bands = fitBands(counts, tags, fieldHeight);
  const moved = (/** @type {number} */ seat) => Number(before[seat]?.height !== heights[seat]);
  /** @type {Spot[]} */
  const spots = [];
  bands.forEach((band, zone) => {
    const from = ZONES[zone].height;
    const to = ZONES[zone + 1]?.height ?? Math.max(SUMMIT, ...heights);
    const travel = band.bottom - band.top - pitch;
    const capacity = 1 + Math.floor(travel / pitch + 1e-6);
    /** @type {Spot[][]} */
    const inLane = Array.from({ length: lanes }, () => []);
    for (const seat of seatsIn[zone].sort((one, other) => moved(one) - moved(other))) {
      const height = heights[seat];
      const y = band.bottom - pitch / 2 - (travel * (height - from)) / (to - from);
      // The golden ratio scatters newcomers evenly, from the middle.
      const home = before[seat]?.lane ?? Math.floor(((0.5 + seat * 0.618) % 1) * lanes);
      const costs = inLane.map((others, lane) => {
        if (others.length >= capacity) return Infinity;
        const crowding = others.reduce(
          (sum, it) => sum + Math.max(0, 1 - Math.abs(it.y - y) / pitch),
          0,
        );
        const offside = Math.max(0, Math.abs((2 * lane + 1) / lanes - 1) - BREADTH[zone]);
        const change =
          lane === home ? 0 : (moved(seat) ? 0.3 : 100) + Math.abs(lane - home) / lanes;
        return 2 * crowding + 3 * offside + change;
      });
      spots[seat] = { lane: costs.indexOf(Math.min(...costs)), y, height };
      inLane[spots[seat].lane].push(spots[seat]);
    }
    for (const lane of inLane) spread(lane, band, pitch);
  });
  return { bands, spots };
}

/** @type {(one: Box, other: Box) => boolean} */
function overlap(one, other) {
  const across = one.x < other.x + other.width && other.x < one.x + one.width;
  return across && one.y < other.y + other.height && other.y < one.y + one.height;
}

/**
 * Which names can be shown while tags pass each other on the way to their spots.
 * @param {readonly Box[]} tags Each is a square badge, and then a name.
 */
export function clearNames(tags) {
  const shown = tags.map(() => false);
  tags.forEach((tag, seat) => {
    const name = { ...tag, x: tag.x + tag.height, width: tag.width - tag.height };
    shown[seat] = tags.every(
      (other, index) =>
        index === seat ||
        !overlap(name, other) ||
        !(shown[index] || overlap(name, { ...other, width: other.height })),
    );
  });
  return shown;
}
