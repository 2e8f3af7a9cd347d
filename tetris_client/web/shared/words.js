// How numbers, rooms and results are put into words.

import { isolated } from "./dom.js";
import { TICKS_PER_SECOND } from "./engine/units.js";

/** @typedef {import("./net/events.js").RoomState} RoomState */

export const TEAM_NAMES = ["Red", "Blue", "Green", "Gold"];

/** @type {Record<string, string>} A tournament's. */
export const FORMAT_NAMES = {
  knockout: "Knockout",
  double: "Double elimination",
  round_robin: "Round robin",
  swiss: "Swiss",
};

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} number */
export function ordinal(number) {
  const isTeen = Math.floor((number % 100) / 10) === 1;
  return number + ((!isTeen && ["", "st", "nd", "rd"][number % 10]) || "th");
}

/**
 * Such as 3:12; or, if exact, 3:12.017, which no other tick shares.
 * @param {number} ticks
 */
export function clockText(ticks, exact = false) {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const thousandths = Math.round(((ticks % TICKS_PER_SECOND) * 1000) / TICKS_PER_SECOND);
  return exact ? `${text}.${String(thousandths).padStart(3, "0")}` : text;
}

/** @param {unknown[]} parts Those that are empty are left out. */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/**
 * A name's stem, and the number that ends it or else nothing. Names often differ only in their
 * number, so that is kept when the rest is cut short.
 * @param {string} name
 */
export function splitNumber(name) {
  const [, stem = "", number = ""] = name.match(/^(.*?)( \d+)?$/s) ?? [];
  return [stem, number];
}

/** @param {number} team */
export function teamName(team) {
  return `${TEAM_NAMES[team]} team`;
}

/** @param {import("./net/events.js").Listing} room */
export function joinVerb({ tournament, playing }) {
  return tournament ? (playing ? "Open" : "Enter") : "Join";
}

/** @param {string} mode A room's. */
export function gameName(mode) {
  return mode === "endless" ? "Battle" : capitalised(mode);
}

/** @param {import("./net/events.js").Handicap | null} handicap */
export function describeHandicap(handicap) {
  const { sent = 100, received = 100, speed = null } = handicap ?? {};
  return dotted(
    sent !== 100 && `sends ${sent}%`,
    received !== 100 && `gets ${received}%`,
    speed && `speed ${speed}`,
  );
}

/** @param {{ranked: boolean, reason: string} | null} eligibility */
export function describeEligibility(eligibility) {
  if (!eligibility) return "";
  const word = eligibility.ranked ? "Ranked" : "Not ranked";
  return eligibility.reason ? `${word}: ${eligibility.reason}` : word;
}

/**
 * The count to a set's next round or to the automatic start. Empty if there is none.
 * @param {RoomState} room
 * @param {number} serverTime
 */
export function describeCount({ next_round, starts_at }, serverTime) {
  if (next_round !== null) {
    const seconds = Math.ceil(next_round - serverTime);
    return seconds > 0 ? `Next round in ${seconds}` : "Waiting for a player to reconnect…";
  }
  return starts_at === null ? "" : `Starting in ${Math.max(1, Math.ceil(starts_at - serverTime))}`;
}

/**
 * The leaders' wins, with those of any who have left, and who has won the set. Empty if there is
 * no set, or if it has not begun.
 * @param {RoomState} room
 */
export function describeSet(room) {
  const players = [...room.members.filter((member) => !member.watching), ...room.departed];
  if ((room.first_to < 2 && !room.win_by_two) || !players.some(({ wins }) => wins)) return "";
  /** @param {import("./net/events.js").MemberState} member */
  const side = ({ name, team }) => (team === null ? isolated(name) : teamName(team));
  /** @type {Map<string, string>} */
  const scores = new Map();
  for (const member of players.sort((one, other) => other.wins - one.wins)) {
    const left = member.team === null && room.departed.includes(member) ? " (left)" : "";
    if (!scores.has(side(member)))
      scores.set(side(member), `${side(member)}${left}: ${member.wins}`);
  }
  const champion = [...room.members, ...room.departed].find(({ name }) =>
    room.champions.includes(name),
  );
  const lead = champion ? `${side(champion)} wins the set` : `First to ${room.first_to}`;
  return dotted(lead, ...[...scores.values()].slice(0, 4));
}

/** @param {import("./net/events.js").Result} result */
export function wasStopped({ winners, standings }) {
  return !winners.length && standings.some((it) => it.outcome === "stopped");
}

/**
 * Who won a match between several.
 * @param {readonly number[]} teams By seat, or empty.
 * @param {import("./net/events.js").Result} result
 * @param {readonly string[]} names
 */
export function verdict(teams, result, names) {
  const [seat] = result.winners;
  if (seat === undefined) return wasStopped(result) ? "Stopped" : "Draw";
  return teams.length ? `${TEAM_NAMES[teams[seat]]} team wins` : `${isolated(names[seat])} wins`;
}
