/* Generated from the Python by `make generate`. Do not edit. */

/** @typedef {"attacker" | "in_turn" | "random" | "weakest"} Aim */
/** @typedef {"history" | "ratings" | "scores"} Board */
/** @typedef {"ccw" | "cw" | "down" | "drop" | "flip" | "floor" | "hold" | "left" | "left_wall" | "right" | "right_wall"} Key */
/** @typedef {{type: "hello", version: number, name?: string, bot?: boolean, boards?: "all" | "own", identify?: boolean, password?: string, keep_seat?: boolean, resume?: string | null, understands?: ReadonlyArray<string>, role?: "player" | "projector" | "visitor", if_owned?: "ask" | "number" | "refuse", typed?: boolean, device?: string}} Hello */
/** @typedef {{type: "prove", hints: ReadonlyArray<string>, nonce: string}} Prove */
/** @typedef {{type: "identify", token: string, resume?: string | null, player?: string | null, known_as?: string}} Identify */
/** @typedef {{type: "ping", stamp?: number}} Ping */
/** @typedef {{type: "solo", rules?: string, mode?: string, speed?: number, countdown?: number, keep_set?: boolean, in_room?: boolean, daily?: boolean}} Solo */
/** @typedef {{type: "join", room?: string | null, rules?: string, speed?: number, seats?: number, password?: string, watch?: boolean, invitation?: string, create?: boolean, only_new?: boolean, keep_set?: boolean}} Join */
/** @typedef {{type: "browse", search?: string, offset?: number}} Browse */
/** @typedef {{type: "leave"}} Leave */
/** @typedef {{type: "ready", ready?: boolean}} Ready */
/** @typedef {{type: "say", text: string}} Say */
/** @typedef {{type: "configure", rules?: string | null, speed?: number | null, mode?: string | null, seats?: number | null, first_to?: number | null, teams?: 0 | 2 | 3 | 4 | null, password?: string | null, options?: Record<string, unknown> | null, win_by_two?: boolean | null, ranked?: boolean | null, pauses?: boolean | null, auto_start?: number | null, hold_start?: boolean | null, guest_bots?: boolean | null, boss?: number | null}} Configure */
/** @typedef {{type: "assign", player: string, team?: number | null, handicap?: {sent?: number, received?: number, speed?: number | null, gravity?: number} | null}} Assign */
/** @typedef {{type: "set_handicaps", suggested?: boolean}} SetHandicaps */
/** @typedef {{type: "begin"}} Begin */
/** @typedef {{type: "remove", player: string}} Remove */
/** @typedef {{type: "add_bot", level: number}} AddBot */
/** @typedef {{type: "press", key: "ccw" | "cw" | "down" | "drop" | "flip" | "floor" | "hold" | "left" | "left_wall" | "right" | "right_wall", seq?: number, tick?: number | null, piece?: number | null, repeat?: boolean, match?: string | null}} Press */
/** @typedef {{type: "set_speed", speed: number, seq?: number, tick?: number | null, match?: string | null}} SetSpeed */
/** @typedef {{type: "set_aim", aim: "attacker" | "in_turn" | "random" | "weakest", seq?: number, tick?: number | null, match?: string | null}} SetAim */
/** @typedef {{type: "pause", seq?: number, tick?: number | null, match?: string | null}} Pause */
/** @typedef {{type: "resume", seq?: number, at?: number | null, match?: string | null}} Resume */
/** @typedef {{type: "follow", seat?: number | null, match?: string | null}} Follow */
/** @typedef {{type: "fetch_replay", match: string, offset?: number}} FetchReplay */
/** @typedef {{type: "fetch_rankings", board: "history" | "ratings" | "scores", rules?: string, mode?: string, name?: string}} FetchRankings */
/** @typedef {{type: "share"}} Share */
/** @typedef {{type: "mute", player: string, muted?: boolean}} Mute */
/** @typedef {{type: "withdraw", tournament: string}} Withdraw */
/** @typedef {{type: "rest", tournament: string, resting?: boolean}} Rest */
/** @typedef {{type: "rename", name: string}} Rename */
/** @typedef {{type: "set_badge", badge: string}} SetBadge */
/** @typedef {{type: "keep_controls", controls?: {version: number, handling?: Record<string, number>, keys?: Record<string, Record<string, ReadonlyArray<string>>>} | null}} KeepControls */
/** @typedef {{type: "add_device"}} AddDevice */
/** @typedef {{type: "remove_device", device: string}} RemoveDevice */
/** @typedef {{type: "fetch_devices"}} FetchDevices */
/** @typedef {{type: "agree"}} Agree */
/** @typedef {{type: "fetch_season"}} FetchSeason */
/** @typedef {{type: "find_match", looking?: boolean}} FindMatch */
/** @typedef {{type: "end_solo"}} EndSolo */
/** @typedef {{type: "play_bot", level: number, rules?: string, keep_set?: boolean}} PlayBot */
/** @typedef {{type: "fetch_progress"}} FetchProgress */
/** @typedef {{type: "fetch_daily"}} FetchDaily */
/** @typedef {{type: "fetch_player_page", name?: string}} FetchPlayerPage */
/** @typedef {{type: "practise", exercise?: string, rules?: string, match?: string, seat?: number, tick?: number, keep_set?: boolean, in_room?: boolean}} Practise */
/** @typedef {{type: "use_tool", tool: string, text?: string, number?: number}} UseTool */
/** @typedef {{type: "paint", cells: ReadonlyArray<[number, number]>, brush?: string | null}} Paint */
/** @typedef {{type: "pass_time", tick: number, match?: string | null}} PassTime */
/** @typedef {{type: "keep_best", key: string, value?: number}} KeepBest */
/** @typedef {Hello | Prove | Identify | Ping | Solo | Join | Browse | Leave | Ready | Say | Configure | Assign | SetHandicaps | Begin | Remove | AddBot | Press | SetSpeed | SetAim | Pause | Resume | Follow | FetchReplay | FetchRankings | Share | Mute | Withdraw | Rest | Rename | SetBadge | KeepControls | AddDevice | RemoveDevice | FetchDevices | Agree | FetchSeason | FindMatch | EndSolo | PlayBot | FetchProgress | FetchDaily | FetchPlayerPage | Practise | UseTool | Paint | PassTime | KeepBest} Request */
