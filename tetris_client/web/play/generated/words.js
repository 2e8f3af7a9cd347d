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
/** @type {string} */
export const ADD_DEVICE = tr("Add a device");
/** @type {string} */
export const ADD_DEVICE_HELP = tr("Scan this with your other device, or type the code there in place of your name.");
/** @type {Record<string, string>} */
export const AIM_NAMES = {
  random: tr("Random"),
  in_turn: tr("In turn"),
  attacker: tr("Attacker"),
  weakest: tr("Weakest"),
};
/** @type {string} */
export const ANOTHER_NAME = tr("No, choose another name");
/** @type {string} */
export const ANOTHER_ROOM_COUNTS = tr("another room counts instead");
/** @type {string} */
export const ARE_YOU_SURE = tr("Are you sure?");
/** @type {string} */
export const ASK_ORGANISER = tr("Ask the organiser");
/** @type {(values: {name: string | number}) => string} */
export const BACK_TO_ROOM = (values) => tr("Back to {name}", values);
/** @type {string} */
export const BADGE_COLOUR = tr("Colour");
/** @type {string} */
export const BADGE_SHAPE = tr("Shape");
/** @type {string} */
export const CARD_OR_LISTED_NAME = tr("Type the code on your card, or your name as it is on the class list.");
/** @type {string} */
export const CHANGE_NAME = tr("Change your name");
/** @type {string} */
export const CODE_EXPIRED = tr("That code is too old now.");
/** @type {string} */
export const CODE_IS_SECRET = tr("Keep it to yourself: whoever uses it plays as you. It works once.");
/** @type {string} */
export const CONTROLS_FOLLOW = tr("My controls follow me");
/** @type {string} */
export const CONTROLS_FOLLOW_HELP = tr("Your keys and handling, on every device that you play on");
/** @type {(values: {count: string | number}) => string} */
export const COUNT_LOOKING = (values) => tr("{count} looking", values);
/** @type {(values: {date: string | number}) => string} */
export const DEVICE_LAST_USED = (values) => tr("Last used {date}", values);
/** @type {string} */
export const EMPTY_LEADERBOARD = tr("Nobody is on this board yet.");
/** @type {string} */
export const FIND_ANOTHER = tr("Find another match");
/** @type {string} */
export const FIND_MATCH = tr("Find a match");
/** @type {(values: {wins: string | number}) => string} */
export const FIRST_TO_NOTE = (values) => tr("first to {wins}", values);
/** @type {(values: {games: string | number, wins: string | number}) => string} */
export const GAMES_WON = (values) => tr("won {wins} of {games}", values);
/** @type {string} */
export const GIVE_UP = tr("Give up and leave");
/** @type {string} */
export const GO_AHEAD = tr("Go ahead");
/** @type {(values: {name: string | number}) => string} */
export const HELLO_PLAYER = (values) => tr("Hello, {name}!", values);
/** @type {string} */
export const IS_THAT_YOU = tr("Is that you?");
/** @type {string} */
export const ITS_ME = tr("It's me");
/** @type {string} */
export const LOOKING = tr("Looking for a match…");
/** @type {string} */
export const MAKE_ROOM = tr("Make a room");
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
export const NEW_CODE = tr("Get a new code");
/** @type {string} */
export const NEW_NAME_NEEDS_APPROVAL = tr("You will have a made-up name until the organiser has seen the new one.");
/** @type {string} */
export const NOBODY_ELSE_LOOKING = tr("Nobody else yet");
/** @type {string} */
export const NOT_A_CODE = tr("A code has some letters and then three numbers, like BCDF-234.");
/** @type {string} */
export const NO_KEY_WASTED = tr("no key wasted");
/** @type {string} */
export const NO_OWN_POINTS = tr("You have no points yet. Play with others to get some!");
/** @type {string} */
export const NO_POINTS_YET = tr("Nobody has points yet.");
/** @type {string} */
export const NO_ROOM_MATCHES = tr("No room matches.");
/** @type {string} */
export const ONLY_HOST_PAUSES = tr("Only the host can pause.");
/** @type {string} */
export const PAUSES_ARE_OFF = tr("Pauses are off in this room.");
/** @type {string} */
export const PAUSE_MATCH = tr("Pause the match");
/** @type {(values: {place: string | number, players: string | number}) => string} */
export const PLACE_AMONG = (values) => tr("{place} of {players}", values);
/** @type {string} */
export const PLAYER_NAME_HINT = tr("A player's name");
/** @type {string} */
export const PLAYING_ELSEWHERE = tr("Playing somewhere else");
/** @type {string} */
export const PLAY_HERE = tr("Play here");
/** @type {(values: {names: string | number}) => string} */
export const POINTS_TO_COME = (values) => tr("Points are still to come from {names}.", values);
/** @type {string} */
export const PROVISIONAL_HELP = tr("A rating is provisional, and listed last, until five matches against three rivals.");
/** @type {string} */
export const REMOVE_DEVICE = tr("Remove this device?");
/** @type {(values: {name: string | number}) => string} */
export const REMOVE_DEVICE_WARNING = (values) => tr("To play as {name} on it again, you will need a code.", values);
/** @type {string} */
export const RENAME_KEEPS = tr("You keep your scores and your seat.");
/** @type {string} */
export const RESUME_MATCH = tr("Resume the match");
/** @type {string} */
export const ROOM_AND_CHAT = tr("Room and chat");
/** @type {string} */
export const ROOM_HAS_CLOSED = tr("That room has closed.");
/** @type {(values: {number: string | number}) => string} */
export const SEASON_NUMBER = (values) => tr("Season {number}", values);
/** @type {(values: {date: string | number, number: string | number}) => string} */
export const SEASON_SINCE = (values) => tr("Season {number}, since {date}", values);
/** @type {(values: {count: string | number, seats: string | number}) => string} */
export const SEATS_TAKEN = (values) => tr("{count} of {seats}", values);
/** @type {(values: {best: string | number, name: string | number}) => string} */
export const SERVER_BEST_IS = (values) => tr("The server's best is {best}, by {name}.", values);
/** @type {(values: {best: string | number, name: string | number}) => string} */
export const SERVER_BEST_WAS = (values) => tr("The server's best was {best}, by {name}.", values);
/** @type {string} */
export const SHOW_YOUR_NUMBER = tr("Show this number to the organiser. When they say yes, you are in.");
/** @type {string} */
export const SOMEONE_ELSES_TURN = tr("Someone else's turn");
/** @type {string} */
export const START_ROOM = tr("Start a room");
/** @type {string} */
export const STOP_LOOKING = tr("Stop looking");
/** @type {string} */
export const TAKE_ME_OFF = tr("Take me off this device");
/** @type {(values: {name: string | number}) => string} */
export const TAKE_ME_OFF_WARNING = (values) => tr("Your scores stay. To play as {name} here again, you will need a code or the organiser's help.", values);
/** @type {string} */
export const THIS_DEVICE = tr("This device");
/** @type {(values: {name: string | number}) => string} */
export const TITLE_WITH_NAME = (values) => tr("Tetris – {name}", values);
/** @type {(values: {name: string | number}) => string} */
export const TURN_ENDS_GAME = (values) => tr("The game is not over yet, and {name} will be out of it.", values);
/** @type {(values: {name: string | number}) => string} */
export const TURN_ENDS_SET = (values) => tr("{name} will lose the set, unless they come back in time.", values);
/** @type {string} */
export const TYPE_THE_CODE = tr("On your other device, type this code in place of your name.");
/** @type {string} */
export const UNKNOWN_DEVICE = tr("Unknown device");
/** @type {string} */
export const UNNAMED_ROOM = tr("A room");
/** @type {string} */
export const WAITING_FOR_ORGANISER = tr("Waiting for the organiser");
/** @type {string} */
export const WHERE_CODES_ARE = tr("If it is you, type your code. It is on your card, or under “Add a device” on the device that you used before.");
/** @type {string} */
export const WHO_IS_PLAYING = tr("Who is playing?");
/** @type {string} */
export const WIN_BY_TWO_NOTE = tr("win by two");
/** @type {string} */
export const YOUR_BADGE = tr("Your badge");
/** @type {string} */
export const YOUR_CODE = tr("Your code");
/** @type {string} */
export const YOUR_DEVICES = tr("Your devices");
/** @type {string} */
export const YOUR_POINTS = tr("Your points");
/** @type {(values: {name: string | number}) => string} */
export const YOUR_RIVAL = (values) => tr("You play {name}", values);
/** @type {(values: {place: string | number}) => string} */
export const YOU_CAME = (values) => tr("You came {place}", values);
