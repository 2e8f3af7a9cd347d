/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../translation.js";

/** @type {string} */
export const ALL_CLEAR = tr("ALL CLEAR");
/** @type {string} */
export const BACK_TO_BACK = tr("back-to-back");
/** @type {Array<string>} */
export const BOSS_NAMES = [tr("Stomper"), tr("Gloop"), tr("Horns"), tr("King Block")];
/** @type {Array<string>} */
export const CLEARS = [tr("SINGLE"), tr("DOUBLE"), tr("TRIPLE"), tr("QUAD")];
/** @type {(values: {count: string | number}) => string} */
export const COMBO = (values) => tr("combo ×{count}", values);
/** @type {string} */
export const DAMAGE = tr("Damage");
/** @type {string} */
export const DUEL_LOST_TO_RESTART = tr("The server was restarted, so your match has ended. Nobody lost it.");
/** @type {string} */
export const GAME_LOST = tr("The server did not keep your seat while you were disconnected, so your game has ended.");
/** @type {string} */
export const GAME_LOST_TO_RESTART = tr("The server was restarted, so your game has ended.");
/** @type {string} */
export const GAME_LOST_TO_TIMEOUT = tr("You were disconnected for too long, so your game has ended.");
/** @type {(values: {score: string | number}) => string} */
export const GAME_STOPPED_RANKED = (values) => tr("The host stopped the server. Your game ended with a score of {score}, and it counts.", values);
/** @type {(values: {score: string | number}) => string} */
export const GAME_STOPPED_UNRANKED = (values) => tr("The host stopped the server. Your game ended with a score of {score}, and is not ranked.", values);
/** @type {Record<string, string>} */
export const KEY_LABELS = {
  Left: trContext("a key", "Left"),
  Right: trContext("a key", "Right"),
  Up: trContext("a key", "Up"),
  Down: trContext("a key", "Down"),
  Space: trContext("a key", "Space"),
  Enter: trContext("a key", "Enter"),
  Esc: trContext("a key", "Esc"),
  Tab: trContext("a key", "Tab"),
  Backspace: trContext("a key", "Backspace"),
  Delete: trContext("a key", "Delete"),
  Insert: trContext("a key", "Insert"),
  Home: trContext("a key", "Home"),
  End: trContext("a key", "End"),
  "Page Up": trContext("a key", "Page Up"),
  "Page Down": trContext("a key", "Page Down"),
  Shift: trContext("a key", "Shift"),
  Ctrl: trContext("a key", "Ctrl"),
  Alt: trContext("a key", "Alt"),
  Meta: trContext("a key", "Meta"),
  "Caps Lock": trContext("a key", "Caps Lock"),
  Pause: trContext("a key", "Pause"),
  Start: trContext("a key", "Start"),
  Back: trContext("a key", "Back"),
};
/** @type {(values: {room: string | number}) => string} */
export const MATCH_LOST_TO_RESTART = (values) => tr("The server was restarted, so the room {room} has closed and its match has ended.", values);
/** @type {(values: {height: string | number}) => string} */
export const METRES = (values) => tr("{height} m", values);
/** @type {string} */
export const MINI_SPIN = tr("T-SPIN MINI");
/** @type {Record<string, string>} */
export const MODE_TITLES = {
  endless: tr("Endless"),
  marathon: tr("Marathon"),
  sprint20: tr("Sprint {rows}", {"rows": 20}),
  sprint: tr("Sprint {rows}", {"rows": 40}),
  sprint100: tr("Sprint {rows}", {"rows": 100}),
  sprint1000: tr("Sprint {rows}", {"rows": 1000}),
  ultra: tr("Ultra"),
  dig10: tr("Dig {rows}", {"rows": 10}),
  dig: tr("Dig {rows}", {"rows": 18}),
  dig100: tr("Dig {rows}", {"rows": 100}),
  survival: tr("Survival"),
  zen: tr("Zen"),
  race: tr("Race"),
  climb: tr("Climb"),
  boss: tr("Boss"),
};
/** @type {Record<string, (values: {number: string | number}) => string>} */
export const ORDINALS = {
  one: (values) => trContext("ordinal one", "{number}st", values),
  two: (values) => trContext("ordinal two", "{number}nd", values),
  few: (values) => trContext("ordinal few", "{number}rd", values),
  other: (values) => trContext("ordinal other", "{number}th", values),
};
/** @type {(values: {name: string | number}) => string} */
export const PAUSED_BY_HOST = (values) => tr("by the host, {name}", values);
/** @type {string} */
export const PAUSED_BY_ORGANISER = tr("by the organiser");
/** @type {Record<string, string>} */
export const RATE_NAMES = {
  pps: tr("PPS"),
  apm: tr("APM"),
  app: tr("APP"),
  kpp: tr("KPP"),
  finesse: tr("Finesse"),
};
/** @type {(values: {room: string | number}) => string} */
export const ROOM_LOST = (values) => tr("The server did not keep your seat while you were disconnected, so you are no longer in the room {room}.", values);
/** @type {(values: {room: string | number}) => string} */
export const ROOM_LOST_TO_RESTART = (values) => tr("The server was restarted, so the room {room} has closed.", values);
/** @type {(values: {room: string | number}) => string} */
export const ROOM_LOST_TO_TIMEOUT = (values) => tr("You were disconnected for too long, so you are no longer in the room {room}.", values);
/** @type {string} */
export const ROOM_PASSWORD = tr("The room's password");
/** @type {Record<string, string>} */
export const RULES_TITLES = {
  classic: tr("Classic"),
  bricks: tr("Bricks"),
  centered: tr("Centered"),
  modern: tr("Modern"),
  league: tr("League"),
};
/** @type {string} */
export const SEARCH_LOST = tr("You were disconnected, so you are no longer looking for a match.");
/** @type {string} */
export const SEARCH_LOST_TO_RESTART = tr("The server was restarted, so you are no longer looking for a match.");
/** @type {(values: {seconds: string | number}) => string} */
export const SECONDS_LEFT = (values) => tr("{seconds} s left", values);
/** @type {string} */
export const SERVER_STOPPED = tr("The host stopped the server: you can play again once it is back.");
/** @type {(values: {room: string | number}) => string} */
export const SET_LOST_TO_RESTART = (values) => tr("The server was restarted, so the room {room} has closed and its set is off.", values);
/** @type {(values: {percent: string | number}) => string} */
export const SLOWED = (values) => tr("gravity {percent}%", values);
/** @type {(values: {piece: string | number}) => string} */
export const SPIN = (values) => tr("{piece}-SPIN", values);
/** @type {(values: {seconds: string | number}) => string} */
export const STARTING_IN = (values) => tr("Starting in {seconds}", values);
/** @type {(values: {rows: string | number}) => string} */
export const SURGE = (values) => tr("SURGE +{rows}", values);
/** @type {Array<string>} */
export const TEAM_NAMES = [tr("Red"), tr("Blue"), tr("Green"), tr("Gold")];
/** @type {(values: {team: string | number}) => string} */
export const TEAM_WINS = (values) => tr("{team} team wins", values);
/** @type {(values: {name: string | number}) => string} */
export const WINS_SET = (values) => tr("{name} wins the set", values);
/** @type {string} */
export const WIN_BY_TWO = tr("Win by two");
