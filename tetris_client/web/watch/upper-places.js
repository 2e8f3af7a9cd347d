/** What is left of a list of places when the organiser keeps the lower ones off the projector. */

/**
 * Those in the top half. A shared place is shown whole or not at all, and first place always is.
 * @template {{place: number}} T
 * @param {readonly T[]} entries A place of 0 is for someone who never played.
 */
export function upperPlaces(entries) {
  const placed = entries.filter(({ place }) => place);
  const reach = (/** @type {number} */ place) => placed.filter((it) => it.place <= place).length;
  return placed.filter(({ place }) => place === 1 || 2 * reach(place) <= placed.length);
}

/**
 * The room with only the upper half of its set's score. Two sides' score is the match's own.
 * @param {import("../shared/generated/events.js").RoomState} room
 */
export function withUpperScores(room) {
  const players = [...room.members.filter((member) => !member.watching), ...room.departed];
  if (room.teams || players.length <= 2) return room;
  const places = players.map((player) => ({
    player,
    place: 1 + players.filter(({ wins }) => wins > player.wins).length,
  }));
  const shown = new Set(upperPlaces(places).map(({ player }) => player));
  const [members, departed] = [room.members, room.departed].map((list) =>
    list.filter((member) => shown.has(member)),
  );
  return { ...room, members, departed };
}
