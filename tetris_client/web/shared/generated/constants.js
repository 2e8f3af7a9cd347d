/* Generated from the Python by `make generate`. Do not edit. */

// From tetris_core.engine.units, which explains them.
export const TICKS_PER_SECOND = 60;
export const MAX_TICKS = 1296000;

// From tetris_core.engine.pieces, which explains them.
export const KINDS = "IOTSZJL";

// From tetris_core.engine.well, which explains them.
export const EMPTY = ".";
export const GARBAGE = "X";

// From tetris_core.engine.setup, which explains them.
export const MAX_SEATS = 100;
export const MAX_TEAMS = 4;

// From tetris_core.engine.bosses, which explains them.
export const BOSS_COUNT = 4;

// From tetris_core.protocol.limits, which explains them.
export const MAX_CLIENT_FRAME = 4096;
export const CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ";
export const CODE_DIGITS = "23456789";
export const VERSION = 1;
export const MAX_TICKS_AHEAD = 60;
export const HELLO_SECONDS = 5.0;
export const RESUME_SECONDS = 60.0;
export const FIRST_ROOM = "Main room";
export const VERSUS_COUNTDOWN = 3.0;
export const BOT_LEVELS = 10;

// From tetris_core.protocol.progress, which explains them.
export const MOST_STARS = 3;

// From tetris_core.protocol.errors, which explains them.
export const LINK_FAULTS = ["timeout", "too_slow"];

// From tetris_core.protocol.events, which explains them.
export const ORGANISER = "the organiser";

// From tetris_core.protocol.daily, which explains them.
export const PASS_COOKIE = "tetris-daily-";

// From tetris_core.ttc, which explains them.
export const MAX_TTC_BYTES = 65536;

// From tetris_client.controls.interrupted_typing, which explains them.
export const TYPING_PAUSE_SECONDS = 1.0;
export const TYPING_MOST_SECONDS = 10.0;

// From tetris_core.protocol.names, which explains them.
export const UNPRINTABLE = "(\ud83c\udff4\udb40\udc67\udb40\udc62\udb40\udc65\udb40\udc6e\udb40\udc67\udb40\udc7f|\ud83c\udff4\udb40\udc67\udb40\udc62\udb40\udc73\udb40\udc63\udb40\udc74\udb40\udc7f|\ud83c\udff4\udb40\udc67\udb40\udc62\udb40\udc77\udb40\udc6c\udb40\udc73\udb40\udc7f|[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff]\\u200b)|[\\x00-\\x1f\\x7f-\\x9f\\u2028\\u2029\\u061c\\u200e\\u200f\\u202a-\\u202e\\u2066-\\u2069\\xa0\\u1680\\u2000-\\u200a\\u202f\\u205f\\u3000\\xad\\u200b\\u2060-\\u2065\\u206a-\\u206f\\ufeff\\ufff0-\\ufffb\ud80d\udc30-\ud80d\udc3f\ud82f\udca0-\ud82f\udca3\ud834\udd73-\ud834\udd7a\\ud800-\\uf8ff\\ufdd0-\\ufdef\\ufffe\\uffff\ud83f\udffe\ud83f\udfff\ud87f\udffe\ud87f\udfff\ud8bf\udffe-\udb40\udcff\udb40\uddf0-\udbff\udfff]";

// From tetris_client.net.protocol, which explains them.
export const CONNECT_SECONDS = 8.0;
export const TIMEOUT_SECONDS = 5.0;
export const RETRY_EVERY = 0.5;
export const PING_EVERY = 0.5;
export const FIRST_PINGS = 5;
export const FIRST_PINGS_EVERY = 0.1;
export const PONG_WAIT = 1.5;
export const STALL_SECONDS = 1.0;

// From tetris_client.net.clock, which explains them.
export const MARGIN = 0.02;
export const MAX_EXTRA_MARGIN = 0.1;
export const MAX_JITTER = 0.06;
export const SLOW_FIRST_PING = 0.5;
export const SLEW = 0.05;
export const SAMPLES = 16;
export const ROUND_TRIPS = 5;
export const EXTRA_STEP = 0.02;
export const EXTRA_DECAY = 0.002;

// From tetris_client.net.session, which explains them.
export const CHAT_LINES = 100;

// From tetris_client.net.client_match, which explains them.
export const QUIET_SECONDS = 1.5;
