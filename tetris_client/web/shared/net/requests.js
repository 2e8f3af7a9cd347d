/** The messages that a client sends. docs/protocol.md says what they mean. */

/** @typedef {import("../engine/state.js").Key} Key */
/** @typedef {import("./events.js").Snapshot["aim"]} Aim */
/** @typedef {import("./events.js").Rankings["query"]["board"]} Board */
/** @typedef {import("./events.js").Options} Options */
/** @typedef {Partial<import("./events.js").Handicap>} Handicap */

/**
 * @typedef {"player" | "visitor" | "projector"} Role
 * @typedef {{type: "hello", version: number, name?: string, role?: Role, identify?: boolean,
 *   understands?: string[]}} Hello
 * @typedef {{type: "identify", token: string, resume?: string | null}} Identify
 * @typedef {{type: "ping", stamp?: number}} Ping
 * @typedef {{type: "solo", rules?: string, mode?: string, speed?: number, countdown?: number}} Solo
 * @typedef {{type: "join", room?: string | null, rules?: string, speed?: number, seats?: number,
 *   password?: string, watch?: boolean, create?: boolean}} Join
 * @typedef {{type: "browse", search?: string, offset?: number}} Browse
 * @typedef {{type: "leave"}} Leave
 * @typedef {{type: "ready", ready?: boolean}} Ready
 * @typedef {{type: "say", text: string}} Say
 * @typedef {{type: "mute", player: string, muted?: boolean}} Mute
 * @typedef {{type: "withdraw", tournament: string}} Withdraw
 * @typedef {{type: "configure", rules?: string, speed?: number, mode?: string, seats?: number,
 *   first_to?: number, teams?: number, password?: string, options?: Options, win_by_two?: boolean,
 *   ranked?: boolean, pauses?: boolean, auto_start?: number, hold_start?: boolean,
 *   guest_bots?: boolean}} Configure
 * @typedef {{type: "assign", player: string, team?: number | null, handicap?: Handicap}} Assign
 * @typedef {{type: "begin"}} Begin
 * @typedef {{type: "remove", player: string}} Remove
 * @typedef {{type: "press", key: Key, seq: number, tick: number, piece: number, repeat: boolean,
 *   match: string}} Press
 * @typedef {{type: "set_speed", speed: number, seq: number, tick: number, match: string}} SetSpeed
 * @typedef {{type: "set_aim", aim: Aim, seq: number, tick: number, match: string}} SetAim
 * @typedef {{type: "pause", seq: number, tick: number, match: string}} Pause
 * @typedef {{type: "resume", seq: number, at: number, match: string}} Resume
 * @typedef {{type: "fetch_rankings", board: Board, rules?: string, mode?: string,
 *   name?: string}} FetchRankings
 */

/** @typedef {Press | SetSpeed | SetAim} Input */
/**
 * @typedef {Hello | Identify | Ping | Solo | Join | Browse | Leave | Ready | Say | Configure
 *   | Assign | Begin | Remove | Input | Pause | Resume | FetchRankings | Mute | Withdraw} Request
 */

const LONE_SURROGATE = /\p{Cs}/gu;

/**
 * A text box can cut an emoji in half, and the server would hang up on the half that is left.
 * @param {Request} request
 */
export function encodeRequest(request) {
  return JSON.stringify(request, (_, value) =>
    typeof value === "string" ? value.replace(LONE_SURROGATE, "\ufffd") : value,
  );
}
