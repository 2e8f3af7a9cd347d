/** What a climb or a boss adds to the viewer: a strip over the boards, and a word on each. */

import { h, isolated } from "../shared/dom.js";
import { lastTick } from "../shared/engine/rule-data.js";
import { TICKS_PER_SECOND } from "../shared/generated/constants.js";
import { ZONES } from "../shared/generated/party.js";
import { METRES } from "../shared/generated/words.js";
import { heightOf, zoneAt } from "../shared/party/zones.js";
import { tr, trContext } from "../shared/translation.js";
import { clockText, dotted } from "../shared/words.js";
import { BLOCKED, NOT_HERE_YET, TOGETHER, ZONE_NAMES } from "./generated/words.js";

/** @typedef {import("./frames.js").Frames} Frames */
/** @typedef {import("../shared/engine/well.js").BoardView} View */

/**
 * Whether a seat is a latecomer's, who has yet to join. The engine has it as one that was left.
 * @param {Frames} frames
 * @param {number} seat
 * @param {View} view
 */
export function isAwaited({ setup }, seat, { status }) {
  return seat >= setup.seats - setup.latecomers && status.outcome === "left" && !status.tick;
}

/**
 * What follows each seat's name.
 * @param {Frames} frames
 * @param {readonly View[]} views
 * @param {readonly number[]} blockers The seats that have blocked the attack that is coming.
 */
export function seatNotes(frames, views, blockers) {
  return views.map((view, seat) => {
    if (isAwaited(frames, seat, view)) return NOT_HERE_YET;
    if (blockers.includes(seat)) return BLOCKED;
    const height = heightOf(view.status);
    return dotted(
      frames.rule_data.mode.party?.boss ? `${height}` : METRES({ height }),
      view.status.outcome === "left" && trContext("has left the room", "left"),
    );
  });
}

/**
 * @param {Frames} frames
 * @param {number} tick
 */
export function timeLeft({ rule_data }, tick) {
  const time = clockText(Math.max(0, lastTick(rule_data) - tick) + TICKS_PER_SECOND - 1);
  return h("b.time-left", null, tr("{time} left", { time }));
}

/**
 * The mountain on its side, with a dot for each climber. Every zone is as wide as the next.
 * @param {Frames} frames
 * @param {readonly View[]} views
 * @param {number | null} follow
 * @param {number} tick
 */
export function climbStrip(frames, views, follow, tick) {
  const { names, seats, setup } = frames;
  const heights = views.map(({ status }) => heightOf(status));
  const summit = Math.max(...seats.map(({ statistics }) => statistics.height));
  const zones = ZONES.slice(0, zoneAt(summit) + 1);
  /** @param {number} height */
  function share(height) {
    const zone = zoneAt(height);
    const [from, to] = [ZONES[zone].height, ZONES[zone + 1]?.height ?? summit + 1];
    return (zone + (height - from) / (to - from)) / zones.length;
  }
  const named = follow ?? heights.indexOf(Math.max(...heights));
  const dots = views.map((view, seat) => {
    const style = {
      left: `${100 * share(heights[seat])}%`,
      top: `${(100 * (seat + 0.5)) / views.length}%`,
    };
    const team = setup.teams.length ? `team-${setup.teams[seat]}` : "";
    const className = seat === named ? `named ${team}` : team;
    return h("i", { className, style, hidden: isAwaited(frames, seat, view) });
  });
  const bands = zones.map(({ bottom }, zone) =>
    h("span", { style: { background: bottom } }, ZONE_NAMES[zone]),
  );
  const height = heights[named];
  const who = h("span.gold", null, dotted(isolated(names[named]), METRES({ height })));
  const together = TOGETHER({ height: heights.reduce((sum, it) => sum + it) });
  return h(
    "div",
    null,
    h(
      "p",
      null,
      timeLeft(frames, tick),
      height > 0 && who,
      names.length > 1 && h("b", null, together),
    ),
    h("div.mountain", { "aria-hidden": "true" }, bands, h("div", null, dots)),
  );
}
