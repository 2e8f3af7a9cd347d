// What the console needs to know of a room, wherever it shows one.

import { named } from "../shared/catalog.js";

/** @param {import("./answers.js").RoomDetails} details */
export function isLive({ room }) {
  return room.state === "playing" || room.state === "paused";
}

/**
 * @param {import("./organiser.js").Organiser} organiser
 * @param {import("./answers.js").RoomSettings} settings
 */
export function modeOf({ catalog }, { mode }) {
  return named(catalog.room_modes, mode);
}
