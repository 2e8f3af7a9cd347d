/* Generated from the Python by `make generate`. Do not edit. */

import { arrayStruct, between, count, either, flag, integer, label, list, mapOf, matching, maybe, nested, oneOf, or, pair, positive, real, struct, tag, text } from "../engine/schema.js";
/** @typedef {ReturnType<typeof challenge>} Challenge */
export const challenge = struct({
  type: tag("challenge"),
  server: label,
});
/** @typedef {ReturnType<typeof controls>} Controls */
export const controls = struct({
  version: count,
  handling: mapOf(real),
  keys: mapOf(mapOf(list(label))),
});
/** @typedef {ReturnType<typeof devicePlayer>} DevicePlayer */
export const devicePlayer = struct({
  id: label,
  name: label,
  badge: or(matching(/^([IOTSZJL]{2})?$/), ""),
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
  player: or(label, ""),
  badge: or(matching(/^([IOTSZJL]{2})?$/), ""),
  controls: maybe(controls),
  awaiting: maybe(label),
  name_policy: or(oneOf("any", "approved", "class_list", "nicknames"), "any"),
  players: or(list(devicePlayer), []),
  name_fixed: or(flag, false),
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
  badge: matching(/^([IOTSZJL]{2})?$/),
  may_enter: flag,
  is_class: flag,
});
/** @typedef {ReturnType<typeof lobbyState>} LobbyState */
export const lobbyState = struct({
  type: tag("lobby"),
  rooms: list(listing),
  online: count,
  total: or(count, 0),
  offset: or(count, 0),
  removed_from: or(list(label), []),
  looking: or(count, 0),
});
/** @typedef {ReturnType<typeof handicap>} Handicap */
export const handicap = struct({
  sent: count,
  received: count,
  speed: maybe(count),
  gravity: between(10, 100),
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
  badge: or(matching(/^([IOTSZJL]{2})?$/), ""),
  level: or(count, 0),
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
  id: or(count, 0),
  tie_break: maybe(phrase),
  boss: or(count, 0),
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
  latecomers: or(count, 0),
  boss: or(count, 0),
});
/** @typedef {ReturnType<typeof counts>} Counts */
export const counts = arrayStruct({
  attack: or(count, 0),
  presses: or(count, 0),
  faults: or(count, 0),
  judged: or(count, 0),
  clean: or(count, 0),
  knockouts: or(count, 0),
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
/** @typedef {ReturnType<typeof fourCells>} FourCells */
export const fourCells = list(pair(integer, integer), 4, 4);
/** @typedef {ReturnType<typeof cells>} Cells */
export const cells = list(pair(integer, integer));
/** @typedef {ReturnType<typeof tetromino>} Tetromino */
export const tetromino = struct({
  kind: label,
  shapes: list(fourCells, 1, 4),
  spawn: pair(integer, integer),
  kicks: list(list(cells, 3, 3), 1, 4),
});
/** @typedef {ReturnType<typeof rotationSystem>} RotationSystem */
export const rotationSystem = struct({
  name: label,
  pieces: mapOf(tetromino),
  ceiling: integer,
  last_kick: count,
});
/** @typedef {ReturnType<typeof speedUp>} SpeedUp */
export const speedUp = struct({
  margin_time: count,
  every: positive,
  levels: count,
  first_gain: count,
  gain: count,
});
/** @typedef {ReturnType<typeof gravity>} Gravity */
export const gravity = struct({
  row: positive,
  gains: list(count, 1),
  first_level: count,
  last_level: maybe(count),
  points_per_level: maybe(count),
  lines_per_level: maybe(count),
  speed_up: speedUp,
});
/** @typedef {ReturnType<typeof spins>} Spins */
export const spins = struct({
  pieces: oneOf("all", "none", "t"),
  full_by_last_kick: list(count),
});
/** @typedef {ReturnType<typeof bySpin>} BySpin */
export const bySpin = struct({
  none: list(count, 1),
  mini: list(count, 1),
  full: list(count, 1),
});
/** @typedef {ReturnType<typeof points>} Points */
export const points = struct({
  clears: bySpin,
  back_to_back_percent: count,
  perfect: list(count, 1),
  back_to_back_perfect: count,
  combo: count,
  times_level: flag,
  soft_drop: count,
  hard_drop: count,
});
/** @typedef {ReturnType<typeof comboAttack>} ComboAttack */
export const comboAttack = struct({
  divisor: count,
  at_least: list(count, 1),
  added: list(count, 1),
});
/** @typedef {ReturnType<typeof surge>} Surge */
export const surge = struct({
  streak: count,
  less: count,
});
/** @typedef {ReturnType<typeof attack>} Attack */
export const attack = struct({
  clears: bySpin,
  back_to_back: count,
  combo: comboAttack,
  garbage_clear: count,
  perfect: list(count, 1),
  surge: maybe(surge),
});
/** @typedef {ReturnType<typeof scoring>} Scoring */
export const scoring = struct({
  points,
  attack,
  back_to_back: flag,
  hard_rows: count,
  perfect_keeps_streak: flag,
});
/** @typedef {ReturnType<typeof growth>} Growth */
export const growth = struct({
  start: count,
  every: positive,
  per_mille: count,
});
/** @typedef {ReturnType<typeof opener>} Opener */
export const opener = struct({
  pieces: count,
  factor: positive,
});
/** @typedef {ReturnType<typeof timedGarbage>} TimedGarbage */
export const timedGarbage = struct({
  start: count,
  every: positive,
  grows_every: positive,
});
/** @typedef {ReturnType<typeof garbageRules>} GarbageRules */
export const garbageRules = struct({
  delay: count,
  cap: between(0, 100),
  percent: count,
  messiness: count,
  messy_batches: count,
  growth: maybe(growth),
  opener: maybe(opener),
  timed: timedGarbage,
});
/** @typedef {ReturnType<typeof lockDelay>} LockDelay */
export const lockDelay = struct({
  ticks: count,
  resets: count,
});
/** @typedef {ReturnType<typeof ruleSet>} RuleSet */
export const ruleSet = struct({
  name: label,
  version: count,
  summary: label,
  rotation: rotationSystem,
  randomizer: oneOf("bag", "uniform"),
  gravity,
  spins,
  scoring,
  garbage: garbageRules,
  previews: count,
  hold: flag,
  lock_delay: maybe(lockDelay),
  steps_in: flag,
  lock_out: flag,
  lifts_after_clear: flag,
  time_limit: count,
  style: label,
});
/** @typedef {ReturnType<typeof garbageFeed>} GarbageFeed */
export const garbageFeed = struct({
  first_gap: count,
  halved_at: positive,
});
/** @typedef {ReturnType<typeof party>} Party */
export const party = struct({
  fall_ticks: positive,
  rows_per_level: positive,
  boss: flag,
});
/** @typedef {ReturnType<typeof mode>} Mode */
export const mode = struct({
  name: label,
  group: label,
  summary: label,
  ranked_by: maybe(oneOf("score", "survival", "time")),
  lines: maybe(count),
  ticks: maybe(count),
  dig_rows: count,
  dig_rows_at_once: count,
  feed: maybe(garbageFeed),
  gravity: flag,
  last_level: maybe(count),
  attacks: flag,
  split_rows: count,
  party: maybe(party),
});
/** @typedef {ReturnType<typeof ruleData>} RuleData */
export const ruleData = struct({
  version: oneOf(1),
  rules: ruleSet,
  mode,
  versus: flag,
  columns: between(4, 32),
  visible_rows: between(4, 32),
  hidden_rows: between(0, 32),
  ticks_per_second: between(60, 60),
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
  badges: or(list(matching(/^([IOTSZJL]{2})?$/)), []),
  in_room: or(flag, false),
  bot_level: or(count, 0),
  daily: or(flag, false),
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
/** @typedef {ReturnType<typeof kind>} Kind */
export const kind = matching(/^[IOTSZJL]$/);
/** @typedef {ReturnType<typeof piece>} Piece */
export const piece = struct({
  kind,
  rotation: count,
  cells: fourCells,
});
/** @typedef {ReturnType<typeof queue>} Queue */
export const queue = matching(/^[IOTSZJL]{0,64}$/);
/** @typedef {ReturnType<typeof spin>} Spin */
export const spin = oneOf("full", "mini", "none");
/** @typedef {ReturnType<typeof lock>} Lock */
export const lock = arrayStruct({
  kind,
  cells: fourCells,
  cleared: list(integer, 0, 64),
  spin,
  points: count,
  attack: between(0, 100000),
  sent: between(0, 100000),
  combo: count,
  back_to_back: flag,
  perfect: flag,
  dropped: between(0, 64),
  by_itself: flag,
  surge: or(between(0, 100000), 0),
});
/** @typedef {ReturnType<typeof outcome>} Outcome */
export const outcome = oneOf("finished", "left", "restarted", "stopped", "survived", "topped_out");
/** @typedef {ReturnType<typeof status>} Status */
export const status = struct({
  tick: between(0, 1296000),
  piece: maybe(piece),
  previews: queue,
  score: count,
  lines: count,
  pieces: count,
  speed: positive,
  hold: maybe(kind),
  hold_used: or(flag, false),
  garbage: or(list(pair(between(1, 100000), count)), []),
  dig_left: or(count, 0),
  last_lock: maybe(lock),
  outcome: maybe(outcome),
  streak: or(count, 0),
  rows_sent: or(count, 0),
  falls: or(count, 0),
  back_at: or(count, 0),
  lines_at_fall: or(count, 0),
  gravity_percent: or(count, 100),
});
/** @typedef {ReturnType<typeof garbage>} Garbage */
export const garbage = arrayStruct({
  rows: between(1, 100000),
  hole: count,
  ready_at: count,
});
/** @typedef {ReturnType<typeof privateState>} Private */
export const privateState = arrayStruct({
  upcoming: queue,
  garbage: list(garbage),
  dig_holes: list(count),
  fall: count,
  last_move: count,
  clears: count,
  back_to_back: flag,
  lowest: integer,
  waited: count,
  resets: count,
  touched: flag,
  rested: flag,
  feed_at: or(count, 0),
  feed_holes: or(list(count), []),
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
  height: or(count, 0),
  falls: or(count, 0),
});
/** @typedef {ReturnType<typeof result>} Result */
export const result = struct({
  ticks: between(0, 1296000),
  winners: list(count),
  standings: list(standing),
});
/** @typedef {ReturnType<typeof award>} Award */
export const award = struct({
  kind: oneOf("big_clear", "blocks", "came_back", "combo", "final_blow", "improved", "no_fall", "pieces", "rows"),
  seat: count,
  value: count,
});
/** @typedef {ReturnType<typeof end>} End */
export const end = struct({
  type: tag("end"),
  match: label,
  result,
  ranked: or(flag, false),
  awards: or(list(award), []),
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
  height: or(count, 0),
  teammates: or(count, 0),
});
/** @typedef {ReturnType<typeof rankings>} Rankings */
export const rankings = struct({
  type: tag("rankings"),
  query: fetchRankings,
  entries: list(rankingEntry),
  badges: or(mapOf(matching(/^([IOTSZJL]{2})?$/)), {}),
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
  points: maybe(count),
  group: maybe(count),
  came: or(flag, true),
  through: or(flag, false),
  ticks: maybe(between(0, 1296000)),
  rows: maybe(count),
  group_place: maybe(count),
  sets_won: or(count, 0),
  sets_lost: or(count, 0),
  out: or(flag, false),
  bye: or(flag, false),
});
/** @typedef {ReturnType<typeof nextStage>} NextStage */
export const nextStage = struct({
  name: label,
  top: count,
  state: label,
});
/** @typedef {ReturnType<typeof sprintState>} SprintState */
export const sprintState = struct({
  rules: label,
  mode: label,
  tries: or(count, 0),
  ticks: maybe(between(0, 1296000)),
  rows: maybe(count),
  match: maybe(label),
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
  standing: maybe(oneOf("bye", "done", "out", "playing", "resting", "waiting", "withdrawn")),
  points: maybe(count),
  streak: or(count, 0),
  group: maybe(count),
  group_place: maybe(count),
  seconds_left: maybe(real),
  shut: maybe(phrase),
  qualifier: maybe(label),
  top: or(count, 0),
  next_stage: maybe(nextStage),
  through: maybe(flag),
  verdict: maybe(phrase),
  sprint: maybe(sprintState),
  group_standings: or(list(tournamentPlace), []),
  resting: or(flag, false),
  missed: or(flag, false),
});
/** @typedef {ReturnType<typeof renamed>} Renamed */
export const renamed = struct({
  type: tag("renamed"),
  seat: count,
  name: label,
});
/** @typedef {ReturnType<typeof chatRenamed>} ChatRenamed */
export const chatRenamed = struct({
  type: tag("chat_renamed"),
  old: label,
  new: label,
});
/** @typedef {ReturnType<typeof knownDevice>} KnownDevice */
export const knownDevice = struct({
  id: label,
  label,
  seen: maybe(label),
  in_use: flag,
});
/** @typedef {ReturnType<typeof devices>} Devices */
export const devices = struct({
  type: tag("devices"),
  devices: list(knownDevice),
});
/** @typedef {ReturnType<typeof deviceCode>} DeviceCode */
export const deviceCode = struct({
  type: tag("device_code"),
  code: label,
  seconds: count,
});
/** @typedef {ReturnType<typeof seasonRow>} SeasonRow */
export const seasonRow = struct({
  place: count,
  name: label,
  points: count,
  events: count,
});
/** @typedef {ReturnType<typeof seasonEvent>} SeasonEvent */
export const seasonEvent = struct({
  name: label,
  date: label,
  place: count,
  players: count,
  points: count,
});
/** @typedef {ReturnType<typeof seasonTable>} SeasonTable */
export const seasonTable = struct({
  type: tag("season_table"),
  rule: phrase,
  season: count,
  rows: list(seasonRow),
  own: maybe(seasonRow),
  own_events: or(list(seasonEvent), []),
  unfinished: or(list(label), []),
  began: maybe(label),
});
/** @typedef {ReturnType<typeof search>} Search */
export const search = struct({
  type: tag("search"),
  looking: flag,
  others: or(count, 0),
});
/** @typedef {ReturnType<typeof seated>} Seated */
export const seated = struct({
  type: tag("seated"),
  name: label,
  badge: or(matching(/^([IOTSZJL]{2})?$/), ""),
  team: maybe(between(0, 3)),
});
/** @typedef {ReturnType<typeof bossView>} BossView */
export const bossView = struct({
  bar: between(0, 1000),
  attack: maybe(oneOf("charge", "spit", "stamp")),
  strikes_at: or(between(0, 1296000), 0),
  blockers: or(list(count), []),
});
/** @typedef {ReturnType<typeof bossState>} BossState */
export const bossState = struct({
  type: tag("boss"),
  boss: bossView,
});
/** @typedef {ReturnType<typeof climbs>} Climbs */
export const climbs = struct({
  type: tag("climbs"),
  match: label,
  best: count,
  recent: list(count, 0, 9),
});
/** @typedef {ReturnType<typeof cornerBoard>} CornerBoard */
export const cornerBoard = struct({
  name: label,
  well: list(matching(/^[.XIOTSZJL]*$/), 0, 40),
});
/** @typedef {ReturnType<typeof corner>} Corner */
export const corner = struct({
  type: tag("corner"),
  playing: or(between(0, 100), 0),
  boards: or(list(cornerBoard, 0, 2), []),
  winners: or(list(label), []),
});
/** @typedef {ReturnType<typeof stars>} Stars */
export const stars = struct({
  type: tag("stars"),
  match: label,
  earned: between(0, 3),
  before: between(0, 3),
});
/** @typedef {ReturnType<typeof progress>} Progress */
export const progress = struct({
  type: tag("progress"),
  stars: list(between(0, 3)),
  lesson_done: or(flag, false),
  puzzles_due: or(count, 0),
  drills: or(mapOf(count), {}),
});
/** @typedef {ReturnType<typeof dailyRow>} DailyRow */
export const dailyRow = struct({
  place: count,
  name: label,
  score: count,
  lines: count,
  badge: or(matching(/^([IOTSZJL]{2})?$/), ""),
  match: or(label, ""),
});
/** @typedef {ReturnType<typeof daily>} Daily */
export const daily = struct({
  type: tag("daily"),
  seconds_left: count,
  first_try: or(oneOf("open", "over", "playing"), "open"),
  rows: or(list(dailyRow), []),
  players: or(count, 0),
  own: maybe(dailyRow),
  pace: or(list(count, 0, 3600), []),
  replay_pass: or(label, ""),
});
/** @typedef {ReturnType<typeof rated>} Rated */
export const rated = struct({
  type: tag("rated"),
  match: label,
  rating: real,
  before: real,
  provisional: flag,
});
/** @typedef {ReturnType<typeof practise>} Practise */
export const practise = struct({
  type: tag("practise"),
  exercise: or(text, "free_play"),
  rules: or(text, "modern"),
  match: or(text, ""),
  seat: or(count, 0),
  tick: or(count, 0),
  keep_set: or(flag, false),
  in_room: or(flag, false),
});
/** @typedef {ReturnType<typeof outline>} Outline */
export const outline = struct({
  kind,
  cells: fourCells,
});
/** @typedef {ReturnType<typeof keyStep>} KeyStep */
export const keyStep = struct({
  key: oneOf("ccw", "cw", "down", "drop", "flip", "floor", "hold", "left", "left_wall", "right", "right_wall"),
  words: phrase,
});
/** @typedef {ReturnType<typeof labelled>} Labelled */
export const labelled = struct({
  label: phrase,
  value: label,
});
/** @typedef {ReturnType<typeof lessonState>} LessonState */
export const lessonState = struct({
  step: count,
  steps: between(0, 20),
  next_key: maybe(oneOf("ccw", "cw", "down", "drop", "flip", "floor", "hold", "left", "left_wall", "right", "right_wall")),
  rival: maybe(list(label, 0, 40)),
});
/** @typedef {ReturnType<typeof sketch>} Sketch */
export const sketch = struct({
  stack: list(label, 0, 40),
  kind,
  cells: fourCells,
  holes: list(pair(integer, integer), 0, 160),
});
/** @typedef {ReturnType<typeof puzzleState>} PuzzleState */
export const puzzleState = struct({
  stage: oneOf("done", "failed", "fixed", "judging", "looking", "missed", "shown", "solving"),
  total: or(between(0, 20), 0),
  results: or(list(oneOf("first_try", "helped", "skipped"), 0, 20), []),
  old: maybe(sketch),
  new: maybe(sketch),
  columns: or(list(count, 0, 4), []),
  coming_back: or(count, 0),
});
/** @typedef {ReturnType<typeof practiceState>} PracticeState */
export const practiceState = struct({
  type: tag("practice"),
  asked: practise,
  board: label,
  phase: oneOf("off", "running", "waiting"),
  well: list(label, 0, 40),
  status,
  private: privateState,
  title: phrase,
  instructions: phrase,
  ack: or(count, 0),
  rule_data: maybe(ruleData),
  gravity: or(flag, true),
  timed: or(flag, true),
  allows_hold: or(flag, false),
  remark: maybe(phrase),
  tone: or(oneOf("bad", "good", "plain"), "plain"),
  outlines: or(list(outline), []),
  keys: or(list(keyStep), []),
  out_of_reach: or(flag, false),
  goal_rows: or(count, 0),
  queue: or(queue, ""),
  figures: or(list(labelled), []),
  variants: or(list(labelled), []),
  variant: or(label, ""),
  searching: or(flag, false),
  can_undo: or(flag, false),
  can_redo: or(flag, false),
  editable: or(flag, false),
  hint_label: maybe(phrase),
  next_label: maybe(phrase),
  fumen: or(label, ""),
  lesson: maybe(lessonState),
  puzzle: maybe(puzzleState),
  finished: or(flag, false),
  closed: or(flag, false),
});
/** @typedef {ReturnType<(typeof READERS)[keyof typeof READERS]>} ServerEvent */
export const READERS = {
  challenge,
  welcome,
  error: refusal,
  pong,
  lobby: lobbyState,
  room: roomState,
  chat,
  start,
  clock,
  snapshot,
  end,
  saved,
  rankings,
  eligibility,
  chat_cleared: chatCleared,
  muted,
  tournament: tournamentState,
  renamed,
  chat_renamed: chatRenamed,
  devices,
  device_code: deviceCode,
  season_table: seasonTable,
  search,
  seated,
  boss: bossState,
  climbs,
  corner,
  stars,
  progress,
  daily,
  rated,
  practice: practiceState,
};
