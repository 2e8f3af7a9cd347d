/** Writing the messages that a client sends. docs/protocol.md says what they mean. */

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
