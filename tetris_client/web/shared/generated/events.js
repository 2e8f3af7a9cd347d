/* Generated from the Python by `make generate`. Do not edit. */

import { between, count, either, flag, integer, label, list, mapOf, matching, maybe, nested, oneOf, or, pair, real, struct, tag, text } from "../engine/schema.js";
import { counts, outcome, privateState, ruleData, status } from "./state.js";

/** @typedef {ReturnType<typeof challenge>} Challenge */
export const challenge = struct({
  type: tag("challenge"),
  server: label,
});

/** @typedef {ReturnType<typeof welcome>} Welcome */
export const welcome = struct({
  type: tag("welcome"),
  version: count,
  server: label,
  name: label,
  resume: maybe(label),
  resumed: or(flag, false),
  can_share: or(flag, false),
  invitation: or(label, ""),
  seat_lost: maybe(label),
  renamed: or(flag, false),
});

/** @typedef {ReturnType<typeof phrase>} Phrase */
/** @type {(value: unknown) => import("../translation.js").Phrase} */
export const phrase = struct({
  code: label,
  text: label,
  values: or(mapOf(either({ string: label, number: integer, object: nested(() => phrase) })), {}),
});

/** @typedef {ReturnType<typeof refusal>} Refusal */
export const refusal = struct({
  type: tag("error"),
  code: label,
  message: label,
  phrase,
  fatal: or(flag, false),
  seq: maybe(count),
});

/** @typedef {ReturnType<typeof pong>} Pong */
export const pong = struct({
  type: tag("pong"),
  stamp: real,
  time: real,
  held: or(real, 0.0),
});

/** @typedef {ReturnType<typeof listing>} Listing */
export const listing = struct({
  name: label,
  rules: label,
  host: label,
  players: count,
  seats: count,
  playing: flag,
  mode: label,
  watching: count,
  locked: flag,
  tournament: flag,
});

/** @typedef {ReturnType<typeof lobbyState>} LobbyState */
export const lobbyState = struct({
  type: tag("lobby"),
  rooms: list(listing),
  online: count,
  total: or(count, 0),
  offset: or(count, 0),
});

/** @typedef {ReturnType<typeof handicap>} Handicap */
export const handicap = struct({
  sent: count,
  received: count,
  speed: maybe(count),
});

/** @typedef {ReturnType<typeof memberState>} MemberState */
export const memberState = struct({
  name: label,
  bot: flag,
  ready: flag,
  wins: count,
  watching: flag,
  away: or(flag, false),
  team: maybe(between(0, 3)),
  handicap: maybe(handicap),
});

/** @typedef {ReturnType<typeof eligibility>} Eligibility */
export const eligibility = struct({
  type: tag("eligibility"),
  ranked: flag,
  reason: or(label, ""),
  phrase: maybe(phrase),
});

/** @typedef {ReturnType<typeof options>} Options */
export const options = mapOf(either({ boolean: flag, number: integer, string: label }));

/** @typedef {ReturnType<typeof roomState>} RoomState */
export const roomState = struct({
  type: tag("room"),
  name: label,
  rules: label,
  speed: count,
  seats: between(0, 100),
  host: label,
  members: list(memberState),
  playing: flag,
  mode: label,
  first_to: count,
  teams: between(0, 4),
  locked: flag,
  champions: or(list(label), []),
  next_round: maybe(real),
  departed: or(list(memberState), []),
  eligibility: maybe(eligibility),
  options: or(options, {}),
  win_by_two: or(flag, false),
  ranked: or(flag, true),
  pauses: or(flag, true),
  auto_start: or(between(0, 100), 0),
  starts_at: maybe(real),
  hold_start: or(flag, false),
  guest_bots: or(flag, true),
  tournament: maybe(label),
});

/** @typedef {ReturnType<typeof chat>} Chat */
export const chat = struct({
  type: tag("chat"),
  name: label,
  text: label,
  announcement: or(flag, false),
});

/** @typedef {ReturnType<typeof setup>} Setup */
export const setup = struct({
  rules: label,
  rules_version: count,
  mode: label,
  speed: count,
  seats: count,
  teams: or(list(count), []),
  handicaps: or(list(handicap), []),
  options: or(options, {}),
});

/** @typedef {ReturnType<typeof best>} Best */
export const best = struct({
  name: label,
  score: count,
  lines: count,
  pieces: count,
  ticks: between(0, 1296000),
  counts,
  splits: list(between(0, 1296000)),
});

/** @typedef {ReturnType<typeof start>} Start */
export const start = struct({
  type: tag("start"),
  match: label,
  setup,
  players: list(label),
  seat: maybe(count),
  record: maybe(best),
  best: maybe(best),
  rule_data: maybe(ruleData),
});

/** @typedef {ReturnType<typeof timeline>} Timeline */
export const timeline = struct({
  tick: between(0, 2592000),
  at: real,
  until: maybe(between(0, 2592000)),
});

/** @typedef {ReturnType<typeof clock>} Clock */
export const clock = struct({
  type: tag("clock"),
  timeline,
  countdown: or(real, 0.0),
  paused_by: maybe(count),
  resumes_at: maybe(real),
  pauses_left: maybe(count),
  ack: or(count, 0),
  paused_by_host: or(flag, false),
  paused_by_organiser: or(flag, false),
});

/** @typedef {ReturnType<typeof snapshot>} Snapshot */
export const snapshot = struct({
  type: tag("snapshot"),
  seat: count,
  status,
  counts,
  target: maybe(count),
  well: maybe(list(matching(/^[.XIOTSZJL]*$/))),
  private: maybe(privateState),
  ack: or(count, 0),
  early: maybe(integer),
  aim: or(oneOf("attacker", "in_turn", "random", "weakest"), "random"),
  next_target: maybe(count),
  knocked_out_by: maybe(count),
});

/** @typedef {ReturnType<typeof standing>} Standing */
export const standing = struct({
  place: count,
  outcome,
  score: count,
  lines: count,
  pieces: count,
  ticks: between(0, 1296000),
});

/** @typedef {ReturnType<typeof result>} Result */
export const result = struct({
  ticks: between(0, 1296000),
  winners: list(count),
  standings: list(standing),
});

/** @typedef {ReturnType<typeof end>} End */
export const end = struct({
  type: tag("end"),
  match: label,
  result,
  ranked: or(flag, false),
});

/** @typedef {ReturnType<typeof saved>} Saved */
export const saved = struct({
  type: tag("saved"),
  match: label,
  path: maybe(label),
  problem: maybe(label),
  phrase: maybe(phrase),
});

/** @typedef {ReturnType<typeof fetchRankings>} FetchRankings */
export const fetchRankings = struct({
  type: tag("fetch_rankings"),
  board: oneOf("history", "ratings", "scores"),
  rules: or(text, "classic"),
  mode: or(text, "endless"),
  name: or(text, ""),
});

/** @typedef {ReturnType<typeof rankingEntry>} RankingEntry */
export const rankingEntry = struct({
  match: label,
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
  bot: or(flag, false),
  rival: maybe(label),
  rival_bot: or(flag, false),
  rating: maybe(real),
  games: or(count, 0),
  wins: or(count, 0),
  provisional: or(flag, false),
  abandoned: or(flag, false),
});

/** @typedef {ReturnType<typeof rankings>} Rankings */
export const rankings = struct({
  type: tag("rankings"),
  query: fetchRankings,
  entries: list(rankingEntry),
});

/** @typedef {ReturnType<typeof chatCleared>} ChatCleared */
export const chatCleared = struct({
  type: tag("chat_cleared"),
});

/** @typedef {ReturnType<typeof muted>} Muted */
export const muted = struct({
  type: tag("muted"),
  names: list(label),
});

/** @typedef {ReturnType<typeof liveSet>} LiveSet */
export const liveSet = struct({
  room: label,
  stage: label,
  stage_phrase: phrase,
  players: pair(label, label),
  wins: pair(count, count),
});

/** @typedef {ReturnType<typeof tournamentPlace>} TournamentPlace */
export const tournamentPlace = struct({
  name: label,
  place: count,
});

/** @typedef {ReturnType<typeof tournamentState>} TournamentState */
export const tournamentState = struct({
  type: tag("tournament"),
  name: label,
  format: label,
  state: label,
  entrants: or(count, 0),
  live: or(list(liveSet), []),
  standings: or(list(tournamentPlace), []),
  held: or(flag, false),
  entered: or(flag, false),
  place: maybe(count),
  out: or(flag, false),
  opponent: maybe(label),
  stage: or(label, ""),
  stage_phrase: maybe(phrase),
  room: maybe(label),
  forfeit_at: maybe(real),
});

/** @typedef {ReturnType<typeof renamed>} Renamed */
export const renamed = struct({
  type: tag("renamed"),
  seat: count,
  name: label,
});

/** @typedef {ReturnType<(typeof READERS)[keyof typeof READERS]>} ServerEvent */
export const READERS = {
  challenge: challenge,
  welcome: welcome,
  error: refusal,
  pong: pong,
  lobby: lobbyState,
  room: roomState,
  chat: chat,
  start: start,
  clock: clock,
  snapshot: snapshot,
  end: end,
  saved: saved,
  rankings: rankings,
  eligibility: eligibility,
  chat_cleared: chatCleared,
  muted: muted,
  tournament: tournamentState,
  renamed: renamed,
};
