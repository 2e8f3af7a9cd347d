/** The messages that a server sends, with every default filled in. See docs/protocol.md. */

import { ruleData } from "../engine/rule-data.js";
import {
  between,
  check,
  count,
  flag,
  integer,
  list,
  mapOf,
  maybe,
  object,
  oneOf,
  or,
  pair,
  real,
  struct,
  text,
} from "../engine/schema.js";
import { counts, outcome, privateState, status, tick } from "../engine/state.js";
import { MAX_SEATS, MAX_TEAMS } from "./limits.js";
import { printable } from "./printable.js";

/** @typedef {ReturnType<(typeof READERS)[keyof typeof READERS]>} ServerEvent */
/** @typedef {ReturnType<typeof READERS.welcome>} Welcome */
/** @typedef {ReturnType<typeof READERS.error>} Refusal */
/** @typedef {ReturnType<typeof READERS.pong>} Pong */
/** @typedef {ReturnType<typeof READERS.lobby>} LobbyState */
/** @typedef {ReturnType<typeof READERS.room>} RoomState */
/** @typedef {ReturnType<typeof READERS.chat>} Chat */
/** @typedef {ReturnType<typeof READERS.start>} Start */
/** @typedef {ReturnType<typeof READERS.clock>} Clock */
/** @typedef {ReturnType<typeof READERS.snapshot>} Snapshot */
/** @typedef {ReturnType<typeof READERS.end>} End */
/** @typedef {ReturnType<typeof READERS.saved>} Saved */
/** @typedef {ReturnType<typeof READERS.rankings>} Rankings */
/** @typedef {ReturnType<typeof READERS.tournament>} TournamentState */
/** @typedef {ReturnType<typeof READERS.renamed>} Renamed */
/** @typedef {ReturnType<typeof eligibility>} Eligibility */
/** @typedef {ReturnType<typeof listing>} Listing */
/** @typedef {ReturnType<typeof handicap>} Handicap */
/** @typedef {ReturnType<typeof member>} MemberState */
/** @typedef {ReturnType<typeof options>} Options */
/** @typedef {ReturnType<typeof setup>} Setup */
/** @typedef {ReturnType<typeof result>} Result */
/** @typedef {ReturnType<typeof rankingEntry>} RankingEntry */

/** Text that people read. */
const label = (/** @type {unknown} */ value) => printable(text(value));
const no = or(flag, false);
const yes = or(flag, true);
const zero = or(count, 0);
const team = between(0, MAX_TEAMS - 1);

const options = mapOf((value) => {
  if (typeof value === "boolean") return value;
  return typeof value === "number" ? integer(value) : label(value);
});

const eligibility = message("eligibility", { ranked: flag, reason: or(label, "") });

const listing = struct({
  name: label,
  rules: label,
  host: label,
  players: count,
  seats: count,
  playing: flag,
  mode: label,
  watching: count,
  locked: flag,
  tournament: no,
});

const handicap = struct({ sent: or(count, 100), received: or(count, 100), speed: maybe(count) });

const member = struct({
  name: label,
  bot: flag,
  ready: flag,
  wins: count,
  watching: flag,
  away: no,
  team: maybe(team),
  handicap: maybe(handicap),
});

const setup = struct({
  rules: label,
  rules_version: count,
  mode: label,
  speed: count,
  seats: between(1, MAX_SEATS),
  teams: or(list(team), []),
  handicaps: or(list(handicap), []),
  options: or(options, {}),
});

const best = struct({
  name: label,
  score: count,
  lines: count,
  pieces: count,
  ticks: tick,
  counts,
  splits: or(list(tick), []),
});

const standing = struct({
  place: count,
  outcome,
  score: count,
  lines: count,
  pieces: count,
  ticks: tick,
});

const result = struct({ ticks: tick, winners: list(count), standings: list(standing) });

const rankingEntry = struct({
  match: text,
  date: label,
  name: label,
  rules: label,
  mode: label,
  seats: count,
  place: count,
  won: flag,
  outcome: label,
  score: count,
  lines: count,
  ticks: count,
  bot: no,
  rival: maybe(label),
  rival_bot: no,
  rating: maybe(real),
  games: zero,
  wins: zero,
  provisional: no,
  abandoned: no,
});

const liveSet = struct({
  room: label,
  stage: label,
  players: list(label, 2, 2),
  wins: pair(count, count),
});

const READERS = {
  challenge: message("challenge", { server: text }),
  welcome: message("welcome", {
    version: count,
    server: text,
    name: label,
    resume: maybe(text),
    resumed: no,
    can_share: no,
    invitation: or(text, ""),
    seat_lost: maybe(text),
    renamed: no,
  }),
  error: message("error", { code: text, message: label, fatal: no, seq: maybe(count) }),
  pong: message("pong", { stamp: real, time: real, held: or(real, 0) }),
  lobby: message("lobby", { rooms: list(listing), online: count, total: zero, offset: zero }),
  room: message("room", {
    name: label,
    rules: label,
    speed: count,
    seats: between(0, MAX_SEATS),
    host: label,
    members: list(member),
    playing: flag,
    mode: label,
    first_to: count,
    teams: between(0, MAX_TEAMS),
    locked: flag,
    champions: or(list(label), []),
    next_round: maybe(real),
    departed: or(list(member), []),
    eligibility: maybe(eligibility),
    options: or(options, {}),
    win_by_two: no,
    ranked: yes,
    pauses: yes,
    auto_start: or(between(0, MAX_SEATS), 0),
    starts_at: maybe(real),
    hold_start: no,
    guest_bots: yes,
    tournament: maybe(label),
  }),
  chat: message("chat", { name: label, text: label, announcement: no }),
  chat_cleared: message("chat_cleared", {}),
  muted: message("muted", { names: list(label) }),
  renamed: message("renamed", { seat: count, name: label }),
  tournament: message("tournament", {
    name: label,
    format: label,
    state: label,
    entrants: zero,
    live: or(list(liveSet), []),
    standings: or(list(struct({ name: label, place: count })), []),
    held: no,
    entered: no,
    place: maybe(count),
    out: no,
    opponent: maybe(label),
    stage: or(label, ""),
    room: maybe(label),
    forfeit_at: maybe(real),
  }),
  start: message("start", {
    match: text,
    setup,
    players: list(label),
    seat: maybe(count),
    record: maybe(best),
    best: maybe(best),
    rule_data: maybe(ruleData),
  }),
  clock: message("clock", {
    timeline: struct({ tick: count, at: real, until: maybe(count) }),
    countdown: or(real, 0),
    paused_by: maybe(count),
    resumes_at: maybe(real),
    pauses_left: maybe(count),
    ack: zero,
    paused_by_host: no,
    paused_by_organiser: no,
  }),
  eligibility,
  snapshot: message("snapshot", {
    seat: count,
    status,
    counts,
    target: maybe(count),
    well: maybe(list(text)),
    private: maybe(privateState),
    ack: zero,
    early: maybe(integer),
    aim: or(oneOf("random", "in_turn", "attacker", "weakest"), "random"),
    next_target: maybe(count),
    knocked_out_by: maybe(count),
  }),
  end: message("end", { match: text, result, ranked: no }),
  saved: message("saved", { match: text, path: maybe(label), problem: maybe(label) }),
  rankings: message("rankings", {
    query: message("fetch_rankings", {
      board: oneOf("scores", "ratings", "history"),
      rules: or(text, "classic"),
      mode: or(text, "endless"),
      name: or(text, ""),
    }),
    entries: list(rankingEntry),
  }),
};

/**
 * @template {string} T
 * @template {Record<string, (value: unknown) => unknown>} F
 * @param {T} type
 * @param {F} fields
 */
function message(type, fields) {
  return struct({ type: () => type, ...fields });
}

/**
 * Read one text message. Throws `Invalid` or `SyntaxError` if it is not sound.
 * @param {string} json
 * @returns {ServerEvent | null} Null for a type that this client has no use for.
 */
export function decodeEvent(json) {
  const fields = object(JSON.parse(json));
  check(typeof fields.type === "string", "a message needs a type");
  if (!Object.hasOwn(READERS, fields.type)) return null;
  return READERS[/** @type {keyof typeof READERS} */ (fields.type)](fields);
}
