// What a player would lose by leaving where they are, or by asking to come there again.

/**
 * Null if nothing. Just after a welcome, wait until a room that is playing has its match.
 * @param {import("../../shared/net/session.js").Session} session
 * @returns {"solo" | "match" | "set" | null}
 */
export function stakeOf({ room, member, match, rival }) {
  // A game beside the room only passes the time.
  const seat = match && !match.end && !match.start.in_room ? match.seat : null;
  if (seat !== null && !match?.confirmed(seat)?.status.outcome) {
    return room || rival ? "match" : "solo";
  }
  if (!room || !member || member.watching || room.champions.length) return null;
  if (room.tournament) return room.tournament === room.name ? null : "set";
  const hasBegun =
    seat !== null || room.next_round !== null || room.members.some(({ wins }) => wins > 0);
  return room.first_to > 1 && hasBegun ? "set" : null;
}

/**
 * Whether the request leads to the game, the match or the set that the player is in.
 * @param {import("../../shared/net/session.js").Session} session
 * @param {import("../../shared/links.js").Entry} entry
 */
export function isAlreadyAt(session, entry) {
  const { room, member, match } = session;
  if (entry.type === "solo") {
    const { rules = "classic", mode = "endless" } = entry;
    const isSame = match?.isSolo && match.setup.rules === rules && match.setup.mode === mode;
    return stakeOf(session) === "solo" && Boolean(entry.daily ? match?.start.daily : isSame);
  }
  if (entry.type === "play_bot") {
    return stakeOf(session) === "solo" && !match?.isSolo && match?.start.bot_level === entry.level;
  }
  if (entry.type !== "join" || !room || member?.watching) return false;
  const isInSet = room.tournament !== null && room.tournament !== room.name;
  const names = [room.name, room.tournament].map((name) => name?.toLowerCase());
  const isNamed = Boolean(entry.room) && names.includes(entry.room?.toLowerCase());
  return isNamed && (room.playing || isInSet || stakeOf(session) !== null);
}
