// The shapes of the API's answers about a tournament. docs/api.md describes them.

/**
 * @typedef {import("../answers.js").Phrase} Phrase
 * @typedef {import("../answers.js").Format} Format
 */
/**
 * @typedef {object} Terms
 * @property {Format} format
 * @property {number} no_show_seconds
 * @property {boolean} late_entry
 * @property {number} minutes
 * @property {number} rows
 * @property {string | null} qualifier
 * @property {number | null} top
 * @property {number | null} rounds
 * @property {number} groups
 * @property {boolean} third_place
 * @property {boolean} single_final
 * @property {number | null} final_first_to
 * @property {number} long_rounds
 */
/**
 * @typedef {{name: string, present: boolean, withdrawn: boolean, resting: boolean, late: boolean,
 *   qualified: boolean, trying: boolean}} Entrant
 * @typedef {{name: string, place: number, sets_won: number, sets_lost: number, out: boolean,
 *   tie_breaks: number[], came: boolean, bye: boolean, group: number | null,
 *   group_place: number | null, points: number | null, streak: number, tries: number,
 *   ticks: number | null, rows: number | null, match: string | null}} Standing
 * @typedef {{key: string, stage_phrase: Phrase, players: [string, string], wins: [number, number]}} SetRow
 * @typedef {SetRow & {room: string | null, forfeit_seconds: number | null, replayed: boolean}} PlayingSet
 * @typedef {SetRow & {winner: string | null, forfeit: boolean, corrected: boolean}} DecidedSet
 * @typedef {{low: number, high: number, entrants: number, round_seconds: number, duels: number}} Estimate
 * @typedef {"through" | "below" | "lost_tie" | "absent" | "withdrawn" | "declined" | "banned" |
 *   "forgotten" | "merged"} Verdict
 * @typedef {{state: "waiting" | "ready" | "changed" | "deleted", note: Phrase | null,
 *   rows: {name: string, place: number, verdict: Verdict}[],
 *   tie: {names: string[], phrase: Phrase} | null}} Cut
 * @typedef {{name: string, top: number, state: import("../answers.js").Stage, through: string[]}} NextStage
 */
/**
 * @typedef {object} Happenings
 * @property {string} name
 * @property {import("../answers.js").Stage} state
 * @property {boolean} held
 * @property {boolean} held_by_itself
 * @property {number | null} seconds_left
 * @property {import("../answers.js").RoomSettings} settings
 * @property {Entrant[]} entrants
 * @property {string[]} latecomers
 * @property {Phrase | null} shut
 * @property {Standing[]} standings
 * @property {PlayingSet[]} playing
 * @property {DecidedSet[]} sets
 * @property {{stage_phrase: Phrase, player: string}[]} byes
 * @property {Cut | null} cut
 * @property {NextStage[]} next_stages
 * @property {Estimate | null} estimate
 */
/** @typedef {Terms & Happenings} Report */

export {};
