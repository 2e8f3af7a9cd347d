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
export const ARE_YOU_SURE = tr("Are you sure?");
/** @type {(values: {name: string | number}) => string} */
export const BACK_TO_ROOM = (values) => tr("Back to {name}", values);
/** @type {string} */
export const CARD_OR_LISTED_NAME = tr("Type the code on your card, or your name as it is on the class list.");
/** @type {(values: {count: string | number}) => string} */
export const COUNT_LOOKING = (values) => tr("{count} looking", values);
/** @type {string} */
export const DAILY_TITLE = tr("Today's challenge");
/** @type {string} */
export const FIND_MATCH = tr("Find a match");
/** @type {(values: {wins: string | number}) => string} */
export const FIRST_TO_NOTE = (values) => tr("first to {wins}", values);
/** @type {string} */
export const GIVE_UP = tr("Give up and leave");
/** @type {string} */
export const GO_AHEAD = tr("Go ahead");
/** @type {(values: {name: string | number}) => string} */
export const HELLO_PLAYER = (values) => tr("Hello, {name}!", values);
/** @type {string} */
export const IN_ONE_MINUTE = tr("In one minute");
/** @type {string} */
export const KEYS_IGNORED = tr("Keys are ignored until you stop typing, or press Enter.");
/** @type {string} */
export const LOOKING = tr("Looking for a match…");
/** @type {string} */
export const MATCH_GOES_ON = tr("The match goes on");
/** @type {string} */
export const MISTYPED_CODE = tr("That looks like a code with a mistake in it: check each letter.");
/** @type {(values: {count: string | number}) => string} */
export const MORE_LOOKING = (values) => tr("{count} more looking", values);
/** @type {(values: {name: string | number}) => string} */
export const NAME_AWAITS_APPROVAL = (values) => tr("You are {name} until the organiser has seen your name.", values);
/** @type {string} */
export const NAME_FROM_CLASS_LIST = tr("Your name comes from the class list.");
/** @type {string} */
export const NAME_FROM_ORGANISER = tr("The organiser has chosen your name.");
/** @type {(values: {name: string | number}) => string} */
export const NAME_IS_NICKNAME = (values) => tr("Everyone has a made-up name here, and yours is {name}.", values);
/** @type {(values: {name: string | number}) => string} */
export const NAME_IS_NOW = (values) => tr("Your name here is {name}.", values);
/** @type {string} */
export const NAME_OR_CODE = tr("Your name, or your code");
/** @type {(values: {length: string | number, limit: string | number}) => string} */
export const NAME_TOO_LONG = (values) => trContext("name_too_long", "A name has at most {limit} characters, not {length}.", values);
/** @type {string} */
export const NEW_HERE = tr("New here?");
/** @type {string} */
export const NOBODY_ELSE_LOOKING = tr("Nobody else yet");
/** @type {string} */
export const NOT_A_CODE = tr("A code has some letters and then three numbers, like BCDF-234.");
/** @type {string} */
export const ONLY_HOST_PAUSES = tr("Only the host can pause.");
/** @type {string} */
export const PAUSES_ARE_OFF = tr("Pauses are off in this room.");
/** @type {string} */
export const PAUSE_MATCH = tr("Pause the match");
/** @type {string} */
export const PLAYING_ELSEWHERE = tr("Playing somewhere else");
/** @type {string} */
export const PLAY_HERE = tr("Play here");
/** @type {string} */
export const RESUME_MATCH = tr("Resume the match");
/** @type {string} */
export const ROOM_AND_CHAT = tr("Room and chat");
/** @type {string} */
export const ROOM_HAS_CLOSED = tr("That room has closed.");
/** @type {string} */
export const SAME_PIECES = tr("The same pieces for all.");
/** @type {string} */
export const SOMEONE_ELSES_TURN = tr("Someone else's turn");
/** @type {string} */
export const START_ROOM = tr("Start a room");
/** @type {string} */
export const STOP_LOOKING = tr("Stop looking");
/** @type {string} */
export const TAKE_TIME = tr("Take your time");
/** @type {(values: {name: string | number}) => string} */
export const TITLE_WITH_NAME = (values) => tr("Tetris – {name}", values);
/** @type {(values: {name: string | number}) => string} */
export const TURN_ENDS_GAME = (values) => tr("The game is not over yet, and {name} will be out of it.", values);
/** @type {(values: {name: string | number}) => string} */
export const TURN_ENDS_SET = (values) => tr("{name} will lose the set, unless they come back in time.", values);
/** @type {string} */
export const WHO_IS_PLAYING = tr("Who is playing?");
/** @type {string} */
export const WIN_BY_TWO_NOTE = tr("win by two");
/** @type {string} */
export const YOUR_CODE = tr("Your code");
/** @type {(values: {name: string | number}) => string} */
export const YOUR_RIVAL = (values) => tr("You play {name}", values);
/** @type {(values: {place: string | number}) => string} */
export const YOU_CAME = (values) => tr("You came {place}", values);
