/** How a live match and its set stand, in words. */

import { placesSoFar } from "../../shared/engine/places.js";
import { TEAM_NAMES } from "../../shared/generated/words.js";
import { tr, trPlural } from "../../shared/translation.js";
import { ordinal } from "../../shared/words.js";
import { YOU_CAME } from "../generated/words.js";

/** @typedef {import("../../shared/net/client-match.js").ClientMatch} ClientMatch */
/** @typedef {import("../../shared/generated/events.js").RoomState} RoomState */

/**
 * Each seat's member. One who has left is still listed, so the score does not change behind them.
 * @param {ClientMatch} match
 * @param {RoomState | null} room
 */
function membersOf(match, room) {
  const everyone = room ? [...room.members, ...room.departed] : [];
  return match.names.map((name) => everyone.find((member) => member.name === name));
}

/**
 * A word after each name: that they are reconnecting, or their wins, or that they are a bot.
 * @param {ClientMatch} match
 * @param {RoomState | null} room
 */
export function seatNotes(match, room) {
  const showsWins = match.setup.seats > 2 && !match.setup.teams.length;
  return membersOf(match, room).map((member) => {
    if (member?.away) return tr("reconnecting");
    if (showsWins && member?.wins) return tr("{count} won", { count: member.wins });
    return member?.bot && !/\bbot\b/i.test(member.name) ? tr("bot") : "";
  });
}

/** @type {(team: number, wins: number) => string} No line ends between the two. */
const teamScore = (team, wins) =>
  tr("{team} {wins}", { team: TEAM_NAMES[team], wins }).replaceAll(" ", "\u00a0");

/**
 * The set's score, with the player's own side first.
 * @param {ClientMatch} match
 * @param {RoomState | null} room
 */
export function scoreOfSet(match, room) {
  const { teams } = match.setup;
  const wins = new Map([[teams[match.seat ?? 0] ?? match.seat ?? 0, 0]]);
  membersOf(match, room).forEach((member, seat) => {
    const side = teams[seat] ?? seat;
    wins.set(side, Math.max(wins.get(side) ?? 0, member?.wins ?? 0));
  });
  const scores = [...wins].map(([side, won]) => (teams.length ? teamScore(side, won) : won));
  return scores.join(teams.length ? " · " : " – ");
}

/**
 * The player's place, which is 0 until they are out, and how many of the crowd are left.
 * @param {ClientMatch} match
 */
export function standingOf(match) {
  const places = placesSoFar(match.names.map((_, seat) => match.confirmed(seat)));
  return { place: places.get(match.seat ?? -1) ?? 0, left: match.setup.seats - places.size };
}

/** @type {(place: number, left: number) => string} */
export function describeStanding(place, left) {
  if (place) return YOU_CAME({ place: ordinal(place) });
  return trPlural("{count} left", "{count} left", left);
}
