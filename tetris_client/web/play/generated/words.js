/* Generated from the Python by `make generate`. Do not edit. */

import { tr, trContext } from "../../shared/translation.js";

/** @type {Record<string, string>} */
export const ACTION_LABELS = {
  left: tr("Move left"),
  right: tr("Move right"),
  soft_drop: tr("Soft drop"),
  hard_drop: tr("Hard drop"),
  turn_left: tr("Turn left"),
  turn_right: tr("Turn right"),
  half_turn: tr("Half turn"),
  hold: tr("Hold"),
  aim: tr("Change target"),
  slower: tr("Slower"),
  faster: tr("Faster"),
  pause: tr("Pause"),
  new_game: tr("New game"),
  menu: tr("Menu"),
};
/** @type {Record<string, string>} */
export const ACTION_NAMES = {
  left: tr("move left"),
  right: tr("move right"),
  soft_drop: tr("soft drop"),
  hard_drop: tr("hard drop"),
  turn_left: tr("turn left"),
  turn_right: tr("turn right"),
  half_turn: tr("half turn"),
  hold: tr("hold"),
  aim: tr("change target"),
  slower: tr("slower"),
  faster: tr("faster"),
  pause: tr("pause"),
  new_game: tr("new game"),
  menu: tr("menu"),
};
/** @type {Record<string, string>} */
export const AIM_NAMES = {
  random: tr("Random"),
  in_turn: tr("In turn"),
  attacker: tr("Attacker"),
  weakest: tr("Weakest"),
};
/** @type {string} */
export const ALL_ON_ONE_TEAM = tr("Everyone is on one team");
/** @type {(values: {name: string | number}) => string} */
export const BACK_TO_ROOM = (values) => tr("Back to {name}", values);
/** @type {string} */
export const EMPTY_LEADERBOARD = tr("Nobody is on this board yet.");
/** @type {(values: {wins: string | number}) => string} */
export const FIRST_TO_NOTE = (values) => tr("first to {wins}", values);
/** @type {Record<string, string>} */
export const FORMAT_NAMES = {
  knockout: tr("Knockout"),
  double: tr("Double elimination"),
  round_robin: tr("Round robin"),
  swiss: tr("Swiss"),
};
/** @type {(values: {games: string | number, wins: string | number}) => string} */
export const GAMES_WON = (values) => tr("won {wins} of {games}", values);
/** @type {string} */
export const GIVE_UP = tr("Give up and leave");
/** @type {string} */
export const LOOK_AND_SOUND = tr("Look and sound");
/** @type {string} */
export const MAKE_ROOM = tr("Make a room");
/** @type {string} */
export const MATCH_GOES_ON = tr("The match goes on");
/** @type {string} */
export const MATCH_IS_ON = tr("A match is on");
/** @type {(values: {length: string | number, limit: string | number}) => string} */
export const NAME_TOO_LONG = (values) => trContext("name_too_long", "A name has at most {limit} characters, not {length}.", values);
/** @type {string} */
export const NO_FREE_SEAT = tr("No seat is free");
/** @type {string} */
export const NO_KEY_WASTED = tr("no key wasted");
/** @type {string} */
export const NO_ROOM_MATCHES = tr("No room matches.");
/** @type {string} */
export const ONLY_HOST_PAUSES = tr("Only the host can pause.");
/** @type {Record<string, string>} */
export const PALETTE_NAMES = {
  standard: tr("Standard"),
  "colour-blind": tr("Colour-blind"),
};
/** @type {string} */
export const PAUSES_ARE_OFF = tr("Pauses are off in this room.");
/** @type {string} */
export const PAUSE_MATCH = tr("Pause the match");
/** @type {string} */
export const PLAYER_NAME_HINT = tr("A player's name");
/** @type {string} */
export const PROVISIONAL_HELP = tr("A rating is provisional, and listed last, until five matches against three rivals.");
/** @type {(values: {ready: string | number, total: string | number}) => string} */
export const READY_BUT_HOST_HOLDS = (values) => tr("{ready} of {total} ready, and the host is holding the start", values);
/** @type {(values: {ready: string | number, total: string | number}) => string} */
export const READY_BUT_ORGANISER_HOLDS = (values) => tr("{ready} of {total} ready, and the organiser is holding the start", values);
/** @type {(values: {ready: string | number, total: string | number}) => string} */
export const READY_COUNT = (values) => tr("{ready} of {total} ready", values);
/** @type {string} */
export const RESUME_MATCH = tr("Resume the match");
/** @type {string} */
export const ROOM_AND_CHAT = tr("Room and chat");
/** @type {string} */
export const ROOM_HAS_CLOSED = tr("That room has closed.");
/** @type {(values: {count: string | number, seats: string | number}) => string} */
export const SEATS_TAKEN = (values) => tr("{count} of {seats}", values);
/** @type {(values: {best: string | number, name: string | number}) => string} */
export const SERVER_BEST_IS = (values) => tr("The server's best is {best}, by {name}.", values);
/** @type {(values: {best: string | number, name: string | number}) => string} */
export const SERVER_BEST_WAS = (values) => tr("The server's best was {best}, by {name}.", values);
/** @type {string} */
export const START_ROOM = tr("Start a room");
/** @type {string} */
export const TAKE_SEAT = tr("Take a seat");
/** @type {(values: {name: string | number}) => string} */
export const TITLE_WITH_NAME = (values) => tr("Tetris – {name}", values);
/** @type {string} */
export const WAITING_FOR_OPPONENT = tr("Waiting for an opponent…");
/** @type {string} */
export const WAITING_FOR_PLAYERS = tr("Waiting for players…");
/** @type {string} */
export const WIN_BY_TWO_NOTE = tr("win by two");
/** @type {(values: {place: string | number}) => string} */
export const YOU_CAME = (values) => tr("You came {place}", values);
