/** Reading the messages that a server sends. docs/protocol.md says what they mean. */

import { check, object } from "../engine/schema.js";
import { READERS } from "../generated/events.js";

/** @typedef {import("../generated/events.js").ServerEvent} ServerEvent */
/** @typedef {import("../generated/events.js").Welcome} Welcome */
/** @typedef {import("../generated/events.js").Refusal} Refusal */
/** @typedef {import("../generated/events.js").Pong} Pong */
/** @typedef {import("../generated/events.js").LobbyState} LobbyState */
/** @typedef {import("../generated/events.js").RoomState} RoomState */
/** @typedef {import("../generated/events.js").Chat} Chat */
/** @typedef {import("../generated/events.js").Start} Start */
/** @typedef {import("../generated/events.js").Clock} Clock */
/** @typedef {import("../generated/events.js").Snapshot} Snapshot */
/** @typedef {import("../generated/events.js").End} End */
/** @typedef {import("../generated/events.js").Saved} Saved */
/** @typedef {import("../generated/events.js").Rankings} Rankings */
/** @typedef {import("../generated/events.js").TournamentState} TournamentState */
/** @typedef {import("../generated/events.js").Renamed} Renamed */
/** @typedef {import("../generated/events.js").Eligibility} Eligibility */
/** @typedef {import("../generated/events.js").Listing} Listing */
/** @typedef {import("../generated/events.js").Handicap} Handicap */
/** @typedef {import("../generated/events.js").MemberState} MemberState */
/** @typedef {import("../generated/events.js").Options} Options */
/** @typedef {import("../generated/events.js").Setup} Setup */
/** @typedef {import("../generated/events.js").Result} Result */
/** @typedef {import("../generated/events.js").RankingEntry} RankingEntry */

/**
 * Read one text message. Throws `Invalid` or `SyntaxError` if it is not sound.
 * @param {string} json
 * @returns {ServerEvent | null} Null for a type that this client has no use for.
 */
export function decodeEvent(json) {
  const fields = object(JSON.parse(json));
  check(typeof fields.type === "string", "a message needs a type");
  if (!Object.hasOwn(READERS, fields.type)) return null;
  return READERS[/** @type {keyof typeof READERS} */ (fields.type)](fields);
}
