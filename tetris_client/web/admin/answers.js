// The shapes of the API's answers. docs/api.md describes them.

/**
 * @typedef {import("../shared/translation.js").Phrase} Phrase
 * @typedef {"lobby" | "solo" | "lounge" | "watching" | "waiting" | "ready" | "playing"
 *   | "looking" | "duel" | "learning" | "practising"} Activity
 * @typedef {"knockout" | "double" | "round_robin" | "swiss" | "arena" | "sprint"} Format
 * @typedef {"open" | "running" | "finished"} Stage
 * @typedef {{id: string, name: string, own_name: string, badge: string, renamed: boolean,
 *   muted: boolean}} Player
 * @typedef {Player & {bot: boolean, away: boolean, address: string, room: string | null,
 *   activity: Activity}} PlayerRow
 * @typedef {{name: string, host: string | null, tournament: string | null, rules: string,
 *   seated: number, watching: number, state: "waiting" | "held" | "playing" | "paused",
 *   is_class: boolean}} RoomRow
 * @typedef {{name: string, format: Format, state: Stage, held: boolean, entrants: number}} TournamentRow
 * @typedef {{date: string, room: string | null, speaker: string | null, text: string,
 *   phrase?: Phrase | null}} LogRow
 */
/**
 * @typedef {object} Overview
 * @property {string[]} links
 * @property {PlayerRow[]} players
 * @property {RoomRow[]} rooms
 * @property {TournamentRow[]} tournaments
 * @property {{name: string, address: string | null}[]} bans
 * @property {string[]} mutes
 * @property {Renaming[]} renamings
 * @property {boolean} door_closed
 * @property {DoorRow[]} at_door
 * @property {string[]} invited
 * @property {string[]} admitted
 * @property {Phrase | null} disk_warning_phrase
 * @property {boolean} chat
 * @property {boolean} projector_chat
 * @property {boolean} lower_places
 * @property {LogRow[]} log
 * @property {ClaimRow[]} claims
 * @property {NamePolicy} name_policy
 * @property {string[]} blocked_words
 * @property {Renaming[]} unapproved
 */
/**
 * @typedef {"any" | "approved" | "class_list" | "nicknames"} NamePolicy
 * @typedef {{old: string, new: string}} Renaming
 * @typedef {{number: number, name: string, known: boolean, device: string, address: string}} DoorRow
 * @typedef {{number: number, name: string, state: "waiting" | "allowed" | "refused", device: string,
 *   address: string,
 *   doubt: "contested" | "playing" | "banned" | "other_player" | "namesake" | null}} ClaimRow
 * @typedef {Player & {here: boolean, seen: string | null, banned: boolean, group: string | null}} FoundPlayer
 * @typedef {{players: FoundPlayer[], next: string | null}} PlayerPage
 * @typedef {{id: string, label: string, seen: string | null, in_use: boolean}} DeviceRow
 * @typedef {FoundPlayer & {approved: boolean, devices: DeviceRow[], merged: string[]}} PlayerReport
 * @typedef {{player: string, into: string}} Merge
 * @typedef {Merge & {reason: "numbered" | "same_device" | "class_list"}} LikelyPair
 * @typedef {{merges: Merge[], likely: LikelyPair[]}} Merges
 * @typedef {{finished: boolean, replays_left: number, problem: Phrase | null, notes: Phrase[]}} Forgetting
 */
/**
 * @typedef {Omit<import("../shared/ui/room-settings.js").ShownRoom, "playing" | "locked" | "host"> &
 *   {password: string | true}} RoomSettings
 * @typedef {{name: string, present: boolean, seated: boolean, ready: boolean, wins: number,
 *   team: number | null, handicap: import("../shared/generated/events.js").Handicap,
 *   level: number}} MemberRow
 * @typedef {{room: RoomRow, settings: RoomSettings, members: MemberRow[], champions: string[],
 *   matches: string[], removed: string[], round: string | null}} RoomDetails
 */
/**
 * @typedef {{match: string, date: string, room: string | null, rules: string, mode: string,
 *   voided: boolean, void_causes: ("hand" | "round" | "tournament")[],
 *   players: {name: string, place: number | null, score: number, outcome: string, won: boolean,
 *   height: number}[]}} MatchSummary
 * @typedef {{results: MatchSummary[], next: string | null}} ResultsPage
 */
/**
 * @typedef {{id: string, device: string, address: string, paired: string, expires: string}} ConsoleRow
 * @typedef {{consoles: ConsoleRow[], you: string | null}} Consoles
 * @typedef {{code: string, path: string, seconds: number}} PairingCode
 */
/**
 * @typedef {{id: string, name: string, card_name: string, has_come: boolean,
 *   came_today: boolean, seen: string | null}} Pupil
 * @typedef {{name: string, pupils: Pupil[]}} SchoolClass
 * @typedef {{name: string, class: string, code: string, link: string, image: string}} Card
 * @typedef {{letter: string, heading: string, samples: string[]}} Column
 * @typedef {"title" | "heading" | "note" | "no_name" | "adult" | "repeated" | "asked"} SkipReason
 * @typedef {{name: string, listed_name: string, class: string, row: number, namesake: boolean,
 *   status: "new" | "listed" | "player", was: string | null, was_in: string | null}} LoadedPupil
 * @typedef {object} LoadedList
 * @property {LoadedPupil[]} players
 * @property {{listed_name: string}[]} missing
 * @property {{sheet: string, sheets: string[], name_columns: string[], columns: Column[],
 *   skipped: {row: number, text: string, reason: SkipReason}[], skipped_count: number}} understood
 */

export {};
