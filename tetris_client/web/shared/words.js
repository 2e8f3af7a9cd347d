// How numbers, rooms and results are put into words.

import { isolated } from "./dom.js";
import { TICKS_PER_SECOND } from "./generated/constants.js";
import {
  MODE_TITLES,
  ORDINALS,
  RULES_TITLES,
  SLOWED,
  TEAM_NAMES,
  TEAM_WINS,
  WINS_SET,
} from "./generated/words.js";
import { LANGUAGE, say, tr, trContext, trPlural } from "./translation.js";

/** @typedef {import("./generated/events.js").RoomState} RoomState */

/** English dates follow the browser's region, since the day and the month have no one order. */
export const DATE_LOCALE = LANGUAGE === "en" ? undefined : LANGUAGE;

const ordinals = new Intl.PluralRules(LANGUAGE, { type: "ordinal" });
// The catalogue's English is British, which has no comma before "and".
const lists = new Intl.ListFormat(LANGUAGE === "en" ? "en-GB" : LANGUAGE);
const plainLists = new Intl.ListFormat(LANGUAGE, { style: "narrow" });

/**
 * As `toFixed`, but an exact half goes to the even digit, as in the window and the commands.
 * @type {(value: number, digits: number) => string}
 */
export function fixed(value, digits) {
  const [isHalf, scale] = [Math.abs(value * 2 ** (digits + 1)) % 2 === 1, 10 ** digits];
  return (isHalf ? (2 * Math.round((value * scale) / 2)) / scale : value).toFixed(digits);
}

/** @param {number} place */
export function ordinal(place) {
  return (ORDINALS[ordinals.select(place)] ?? ORDINALS.other)({ number: String(place) });
}

/**
 * Such as "Ada, Bo and Cy".
 * @param {readonly string[]} names
 */
export function listed(names) {
  return lists.format(names);
}

/**
 * Such as "Ada, Bo, Cy".
 * @param {readonly string[]} items
 */
export function commaList(items) {
  return plainLists.format(items);
}

/**
 * Such as "Ada, Bo and 3 others".
 * @param {readonly string[]} names
 * @param {number} shown How many are named. There must be more than that.
 */
export function firstAndOthers(names, shown) {
  const values = { names: commaList(names.slice(0, shown)) };
  return trPlural(
    "{names} and {count} other",
    "{names} and {count} others",
    names.length - shown,
    values,
  );
}

/** @param {Date} date */
export function dateAndTime(date) {
  return date.toLocaleString(DATE_LOCALE, { dateStyle: "medium", timeStyle: "short" });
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

/** @param {(string | false | 0 | null | undefined)[]} parts Those that are empty are left out. */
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
  return tr("{team} team", { team: TEAM_NAMES[team] });
}

/** @param {import("./generated/events.js").Listing} room */
export function joinVerb({ tournament, may_enter }) {
  if (!tournament) return tr("Join");
  return may_enter ? trContext("a tournament", "Enter") : trContext("a verb", "Open");
}

/** @param {string} rules The id of a rule set, which is shown as it is if it is not known. */
export function rulesName(rules) {
  return RULES_TITLES[rules] ?? rules;
}

/** @param {string} mode The id of a mode, which is shown as it is if it is not known. */
export function modeName(mode) {
  return MODE_TITLES[mode] ?? mode;
}

/** @param {string} mode The mode of a room, where "endless" is a battle. */
export function gameName(mode) {
  return mode === "endless" ? tr("Battle") : modeName(mode);
}

/** @param {import("./generated/events.js").Handicap | null} handicap */
export function describeHandicap(handicap) {
  const { sent = 100, received = 100, speed = null, gravity = 100 } = handicap ?? {};
  return dotted(
    sent !== 100 && tr("sends {percent}%", { percent: sent }),
    received !== 100 && tr("gets {percent}%", { percent: received }),
    speed && tr("speed {speed}", { speed }),
    gravity !== 100 && SLOWED({ percent: gravity }),
  );
}

/** @param {import("./generated/events.js").Eligibility | null} eligibility */
export function describeEligibility(eligibility) {
  if (!eligibility) return "";
  if (eligibility.phrase) return say(eligibility.phrase);
  return eligibility.ranked ? tr("Ranked") : tr("Not ranked");
}

/**
 * The leaders' wins, with those of any who have left, and who has won the set. Empty if there is
 * no set, or if it has not begun.
 * @param {RoomState} room
 */
export function describeSet(room) {
  const players = [...room.members.filter((member) => !member.watching), ...room.departed];
  if ((room.first_to < 2 && !room.win_by_two) || !players.some(({ wins }) => wins)) return "";
  /** @param {import("./generated/events.js").MemberState} member */
  const side = ({ name, team }) => (team === null ? isolated(name) : teamName(team));
  /** @type {Map<string, string>} */
  const scores = new Map();
  for (const member of players.sort((one, other) => other.wins - one.wins)) {
    const values = { name: side(member), wins: member.wins };
    if (scores.has(values.name)) continue;
    const hasLeft = member.team === null && room.departed.includes(member);
    scores.set(
      values.name,
      hasLeft ? tr("{name} (left): {wins}", values) : tr("{name}: {wins}", values),
    );
  }
  const champion = [...room.members, ...room.departed].find(({ name }) =>
    room.champions.includes(name),
  );
  const lead = champion
    ? WINS_SET({ name: side(champion) })
    : tr("First to {wins}", { wins: room.first_to });
  return dotted(lead, ...[...scores.values()].slice(0, 4));
}

/** @param {import("./generated/events.js").Result} result */
export function wasStopped({ winners, standings }) {
  return !winners.length && standings.some((it) => it.outcome === "stopped");
}

/**
 * Who won a match between several.
 * @param {readonly number[]} teams By seat, or empty.
 * @param {import("./generated/events.js").Result} result
 * @param {readonly string[]} names
 */
export function verdict(teams, result, names) {
  const [seat] = result.winners;
  if (seat === undefined)
    return wasStopped(result) ? tr("Stopped") : trContext("a tied match", "Draw");
  return teams.length
    ? TEAM_WINS({ team: TEAM_NAMES[teams[seat]] })
    : tr("{name} wins", { name: isolated(names[seat]) });
}
