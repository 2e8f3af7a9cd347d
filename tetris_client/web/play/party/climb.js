/** A climb, around the board: the height, the zone and its sky, and those who are near. */

import { bdi, create, h, patchOnChange } from "../../shared/dom.js";
import { badge } from "../../shared/draw/badge.js";
import { ZONES } from "../../shared/generated/party.js";
import { zoneAt } from "../../shared/party/zones.js";
import { tr } from "../../shared/translation.js";
import { dotted, splitNumber, teamName, wasStopped } from "../../shared/words.js";
import { METRES, NEW_ZONE, YOUR_BEST, ZONE_NAMES } from "./generated/words.js";

/** @typedef {import("../../shared/dom.js").Child} Child */

/** How many are shown above the player, and how many below. */
const NEIGHBOURS = 2;
/** A ladder that is shorter than this, in ems, has room for only one of each. */
const FULL_LADDER = 16.5;
const CHEER_SECONDS = 2.5;

/**
 * Give an element of the class `sky` the look of a zone.
 * @param {number} zone
 */
export function skyStyle(zone) {
  const { top, bottom } = ZONES[zone];
  return { color: top, "background-color": bottom, "--up": `${zone / (ZONES.length - 1)}` };
}

/** @param {number} height */
function leadView(height) {
  const zone = zoneAt(height);
  const [from, to] = [ZONES[zone].height, ZONES[zone + 1]?.height];
  const share = to ? (height - from) / (to - from) : 1;
  return [
    h("h1", null, METRES({ height })),
    h(
      "div.zone",
      null,
      h("b", null, ZONE_NAMES[zone]),
      h("span.gauge", null, h("i", { style: { width: `${100 * share}%` } })),
    ),
  ];
}

/** @type {(height: number, best: number, team?: number) => string} */
function describeGoals(height, best, team) {
  const next = zoneAt(height) + 1;
  const gap = ZONES[next] && { zone: ZONE_NAMES[next], height: ZONES[next].height - height };
  return dotted(
    team !== undefined && teamName(team),
    gap && tr("{zone} in {height} m", gap),
    best > 0 && (height > best ? tr("Your best ever!") : YOUR_BEST({ best })),
  );
}

/**
 * @param {import("../app.js").App} app
 * @param {import("../../shared/net/client-match.js").ClientMatch} match
 * @param {(seat: number) => void} pick Shows a spectator another board.
 * @returns {import("./stage.js").Scenery}
 */
export function climb({ settings }, match, pick) {
  const [sky, lead, note] = [create("div.sky-holder"), create("div"), create("span")];
  const aside = create("ol.ladder", { "aria-label": tr("Near you on the mountain") });
  /** The greatest so far, since a prediction can be taken back. Null until the board has come. */
  let reached = /** @type {number | null} */ (null);
  let neighbours = NEIGHBOURS;
  new ResizeObserver(([{ contentRect }]) => {
    const em = Number.parseFloat(getComputedStyle(aside).fontSize);
    neighbours = contentRect.height < FULL_LADDER * em ? 1 : NEIGHBOURS;
  }).observe(aside);
  let cheer = { title: "", detail: "", until: 0 };

  /** @type {(seat: number, gap: number | null, isOwn: boolean) => Child} */
  function rung(seat, gap, isOwn) {
    const name = match.names[seat];
    const [stem, number] = splitNumber(name);
    const team = match.setup.teams[seat];
    const className = [gap === null && "own", team !== undefined && `team-${team}`];
    return h(
      "li",
      {
        key: seat,
        className: className.filter(Boolean).join(" "),
        // A phone sends no click for a touch whose default is prevented.
        onpointerup: () => isOwn || pick(seat),
      },
      badge(name, settings.palette, 40, match.start.badges[seat]),
      gap === null && isOwn
        ? h("span.name", null, tr("You"))
        : h("span.name", null, bdi(stem), h("span", null, number)),
      gap !== null && h("b", null, gap ? `${gap > 0 ? "+" : "−"}${Math.abs(gap)}` : "="),
    );
  }
  /** @type {[number, number | null][]} The seats on the ladder, and how far above each is. */
  let near = [];
  const showLadder = patchOnChange(aside, (/** @type {string} */ _, /** @type {boolean} */ isOwn) =>
    near.map(([seat, gap]) => rung(seat, gap, isOwn)),
  );
  const showSky = patchOnChange(sky, (/** @type {number} */ zone) =>
    h("div.sky", { style: skyStyle(zone) }),
  );
  const showLead = patchOnChange(lead, leadView);
  const showNote = patchOnChange(note, describeGoals);
  // The heading takes the focus before the first frame.
  showLead(0);

  /** @type {(height: number, best: number, moment: import("./stage.js").Moment) => void} */
  function celebrate(height, best, { time, sounds }) {
    const before = reached ?? height;
    reached = Math.max(before, height);
    const zone = zoneAt(height);
    const lines = [
      best > 0 && before <= best && height > best && tr("Higher than ever before!"),
      zone > zoneAt(before) && NEW_ZONE({ zone: ZONE_NAMES[zone] }),
    ].flatMap((line) => line || []);
    if (!lines.length) return;
    cheer = { title: lines[0], detail: lines[1] ?? "", until: time + CHEER_SECONDS };
    sounds.push("zone");
  }

  return {
    sky,
    lead,
    aside,
    note,
    frame(moment) {
      const { time, seat, isOwn, heights, order } = moment;
      const [height, best] = [heights[seat], isOwn ? (match.climbs?.best ?? 0) : 0];
      if (isOwn && order.includes(seat)) celebrate(height, best, moment);
      // Whoever is level counts as below, and at either end of the order more are shown of the rest.
      const others = order.filter((other) => other !== seat);
      const above = others.filter((other) => heights[other] > height).length;
      const first = Math.max(0, Math.min(above - neighbours, others.length - 2 * neighbours));
      near = others.slice(first, first + 2 * neighbours).map((it) => [it, heights[it] - height]);
      near.splice(above - first, 0, [seat, null]);
      const names = near.map(([each]) => match.names[each]);
      showLadder(JSON.stringify([near, names, settings.values.palette]), isOwn);
      showSky(zoneAt(height));
      showLead(height);
      showNote(height, best, match.setup.teams[seat]);
      if (match.end) return { tone: "cheer", title: describeEnd(match.end.result) };
      return time < cheer.until ? { tone: "cheer", ...cheer } : null;
    },
  };
}

/** @param {import("../../shared/generated/events.js").Result} result */
function describeEnd(result) {
  return wasStopped(result) ? tr("Stopped") : tr("Time is up!");
}
