/** Messages to JSON and back. docs/protocol.md says what they mean. */

import { check, object } from "../engine/schema.js";
import { READERS } from "../generated/events.js";

/**
 * Typed as a room's fields too, so that a change can be shown before the server confirms it.
 * @typedef {import("../generated/requests.js").Configure
 *   & Partial<Omit<import("../generated/events.js").RoomState, "type">>} Configure
 */
/** @typedef {import("../generated/requests.js").Request} Request */
/** @typedef {NonNullable<import("../generated/requests.js").Hello["role"]>} Role */
/**
 * @typedef {Extract<Request, {type: "press" | "set_speed" | "set_aim"}>
 *   & {seq: number, tick: number}} Input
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

/**
 * Read one text message. Throws `Invalid` or `SyntaxError` if it is not sound.
 * @param {string} json
 * @returns {import("../generated/events.js").ServerEvent | null} Null for a type that this client has no use for.
 */
export function decodeEvent(json) {
  const fields = object(JSON.parse(json));
  check(typeof fields.type === "string", "a message needs a type");
  if (!Object.hasOwn(READERS, fields.type)) return null;
  return READERS[/** @type {keyof typeof READERS} */ (fields.type)](fields);
}
