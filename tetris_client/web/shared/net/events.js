/** Reading the messages that a server sends. docs/protocol.md says what they mean. */

import { check, object } from "../engine/schema.js";
import { READERS } from "../generated/events.js";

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
