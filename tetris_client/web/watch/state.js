/** What the server says beside the protocol. `tetris_server/web/projector/` makes it. */

import { abortAfter } from "../shared/deadline.js";

/**
 * @typedef {import("../shared/translation.js").Phrase} Phrase
 * @typedef {{key: string, room: string, stage_phrase: Phrase, players: number[], wins: number[],
 *   playing: boolean, missing: number[]}} SetInPlay
 * @typedef {{format: "knockout" | "double" | "round_robin" | "swiss" | "arena" | "sprint",
 *   state: "open" | "running" | "finished", held: boolean, rules: string, first_to: number,
 *   entrants: string[], badges: string[], live: SetInPlay[], seconds_left: number | null,
 *   rows: number, may_enter: boolean, resting: number[], trying: number[], through: number[]}} Scoreboard
 * @typedef {{key: string, players: (number | null)[], wins: number[] | null, winner: number | null,
 *   bye?: boolean, forfeit?: boolean}} BracketSet
 * @typedef {{section: "main" | "losers" | "final" | "late", stage_phrase: Phrase,
 *   sets: BracketSet[]}} BracketRound
 * @typedef {{entrant: number, place: number, sets_won: number, sets_lost: number, out: boolean,
 *   came: boolean, bye: boolean, group: number | null, group_place: number | null,
 *   points: number | null, streak: number, best?: {ticks: number | null, rows: number}}} Rank
 * @typedef {{stage_phrases: Phrase[], standings: Rank[], bracket: BracketRound[]}} Results
 * @typedef {{build: string, chat: boolean, lower_places: boolean,
 *   kind: "nothing" | "room" | "tournament" | "locked", name: string,
 *   scoreboard: Scoreboard | null, results: Results | null}} ProjectorState
 * @typedef {{link: string, local: boolean, code: string[]}} Invitation
 */

const TIMEOUT_MS = 8000;

/**
 * Null if the server cannot answer now.
 * @param {string} name
 * @param {string} file
 * @param {Record<string, string>} [headers]
 */
async function ask(name, file, headers) {
  try {
    const signal = abortAfter(TIMEOUT_MS);
    const response = await fetch(`/watch/${encodeURIComponent(name)}/${file}`, { headers, signal });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/** @type {(name: string, password: string) => Promise<ProjectorState | null>} */
export function fetchState(name, password) {
  return ask(name, "state.json", { "Room-Password": encodeURIComponent(password) });
}

/** @type {(name: string) => Promise<Invitation | null>} */
export function fetchInvitation(name) {
  return ask(name, "invitation.json");
}
