/** The numbers that both ends of a connection rely on. A test holds them equal to the server's. */

export const VERSION = 1;
/** How far ahead of the server an input may be stamped. */
export const MAX_TICKS_AHEAD = 60;
export const MAX_SEATS = 100;
export const MAX_TEAMS = 4;
export const HELLO_SECONDS = 5;
/** How long a seat is kept for a player whose connection has dropped. */
export const RESUME_SECONDS = 60;
