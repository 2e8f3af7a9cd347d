/** The mountain's zones. */

import { ZONES } from "../generated/party.js";

/**
 * The index in `ZONES` and `ZONE_NAMES` of the zone that a height is in.
 * @param {number} height
 */
export function zoneAt(height) {
  return ZONES.filter((zone) => zone.height <= height).length - 1;
}

/**
 * A player's height, which is their damage against a boss.
 * @param {{lines: number, rows_sent: number}} status
 */
export function heightOf({ lines, rows_sent }) {
  return lines + rows_sent;
}
