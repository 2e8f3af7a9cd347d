"""The messages that a server sends."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

from tetris_core.engine.awards import Award
from tetris_core.engine.boss import BossView
from tetris_core.engine.bounds import Signed, Ticks
from tetris_core.engine.modes import Mode
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.result import Result
from tetris_core.engine.rule_data import RuleData
from tetris_core.engine.setup import MAX_SEATS, MAX_TEAMS, Handicap, Setup
from tetris_core.engine.state import Private, Status
from tetris_core.engine.stats import Counts
from tetris_core.engine.targeting import Aim
from tetris_core.engine.well import EMPTY, GARBAGE, HEIGHT
from tetris_core.protocol.daily import Daily
from tetris_core.protocol.player_page import PlayerPage
from tetris_core.protocol.practice import PracticeState
from tetris_core.protocol.progress import Progress, Stars
from tetris_core.protocol.rankings import RankingEntry as RankingEntry
from tetris_core.protocol.rankings import Rated
from tetris_core.protocol.requests import Badge, Controls, Count, FetchRankings, Message
from tetris_core.protocol.timeline import Seconds, Timeline
from tetris_core.translation import Phrase

SeatCount = Annotated[int, Meta(ge=0, le=MAX_SEATS)]
Row = Annotated[str, Meta(pattern=f"^[{EMPTY}{GARBAGE}{KINDS}]*$")]
EntrantStanding = Literal["playing", "waiting", "bye", "resting", "done", "out", "withdrawn"]
NameChoice = Literal["any", "approved", "class_list", "nicknames"]

RECENT_CLIMBS: Final = 9

ORGANISER: Final = "the organiser"
"""The host in the listing of a room that has no player as its host, and an announcement's name."""


class Challenge(Message, frozen=True):
    """Tells the client which of its tokens to show."""

    server: str


class DevicePlayer(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    badge: Badge = ""


class Proof(Message, frozen=True):
    proofs: tuple[str, ...]
    """One for each of the tokens in `prove` that the server knows."""


class Welcome(Message, frozen=True):
    version: int
    server: str
    """A random id that stays with the server's folder."""
    name: str
    """The player's name here, numbered if the one asked for was taken."""
    resume: str | None = None
    """The secret that gets this seat back after a dropped connection."""
    resumed: bool = False
    can_share: bool = False
    invitation: str = ""
    """The secret with which a bot shows a room that this player brought it."""
    seat_lost: str | None = None
    """Why the `resume` that was shown is no good: "restarted" (the server was) or "expired"."""
    renamed: bool = False
    """Whether a rename, a code or the organiser chose `name`, so the client should keep it."""
    player: str = ""
    """The player's id, which never changes. A client that owns no name has none."""
    badge: Badge = ""
    controls: Controls | None = None
    awaiting: str | None = None
    """The player's own name, while `name` is a nickname until the organiser approves it."""
    name_policy: NameChoice = "any"
    players: tuple[DevicePlayer, ...] = ()
    """Everyone who plays on this device, with the latest first."""
    name_fixed: bool = False
    """Whether only the organiser can change the name."""


class KnownDevice(Struct, frozen=True):
    id: str
    label: str
    seen: str | None
    """When the player last came on it: ISO 8601, in UTC."""
    in_use: bool


class Devices(Message, frozen=True):
    devices: tuple[KnownDevice, ...]


class DeviceCode(Message, frozen=True):
    code: str
    seconds: int
    """How long it lasts. It works once."""


class Error(Message, frozen=True):
    code: str
    """An `ErrorCode`, or one that a newer server has added."""
    message: str
    """The English of `phrase`, for programs."""
    phrase: Phrase
    fatal: bool = False
    """Whether the server closes the connection after this."""
    seq: Count | None = None

    @classmethod
    def of(cls, code: str, why: Phrase, *, fatal: bool = False, seq: int | None = None) -> "Error":
        return cls(code, why.text, why, fatal, seq)


class Pong(Message, frozen=True):
    stamp: Seconds
    time: Seconds
    """When the ping arrived."""
    held: Seconds = 0.0
    """How long the ping then waited to be read, which is no part of the round trip."""


class Eligibility(Message, frozen=True):
    """Whether a game counts for the receiver. Sent after `start`, and whenever it changes."""

    ranked: bool
    reason: str = ""
    """For programs: what follows the colon in the English of `phrase`."""
    phrase: Phrase | None = None
    """Why the game is not ranked, or the limit on a game that is, as a whole sentence."""

    @classmethod
    def of(cls, ranked: bool, why: Phrase) -> "Eligibility":
        return cls(ranked, why.text.partition(": ")[2], why)


class Listing(Struct, frozen=True):
    name: str
    rules: str
    host: str
    players: int
    seats: int
    playing: bool
    mode: str
    watching: int
    locked: bool
    tournament: bool = False
    badge: Badge = ""
    """The host's."""
    may_enter: bool = False
    """Whether it is a tournament that `join` would enter, as it may be after its start."""
    is_class: bool = False
    """Whether it is the organiser's class, which a first screen offers before any other room."""


class LobbyState(Message, frozen=True, tag="lobby"):
    rooms: tuple[Listing, ...]
    """Rooms that wait for players come first."""
    online: int
    total: int = 0
    """How many rooms match the search."""
    offset: int = 0
    removed_from: tuple[str, ...] = ()
    """Those of `rooms` that keep the receiver out."""
    looking: Count = 0
    """How many are looking for a match."""


class Search(Message, frozen=True):
    """Whether the receiver is looking for a match, and how many others are."""

    looking: bool
    others: Count = 0


class MemberState(Struct, frozen=True, omit_defaults=True):
    name: str
    bot: bool
    ready: bool
    wins: int
    watching: bool
    away: bool = False
    team: Annotated[int, Meta(ge=0, lt=MAX_TEAMS)] | None = None
    handicap: Handicap | None = None
    badge: Badge = ""
    level: Count = 0
    """Unless 0, this is a built-in bot that the server plays."""


class RoomState(Message, frozen=True, tag="room"):
    name: str
    rules: str
    speed: int
    seats: SeatCount
    host: str
    members: tuple[MemberState, ...]
    playing: bool
    mode: str
    first_to: int
    teams: Annotated[int, Meta(ge=0, le=MAX_TEAMS)]
    locked: bool
    champions: tuple[str, ...] = ()
    """Who has just won the set."""
    next_round: Seconds | None = None
    """When the set goes on by itself."""
    departed: tuple[MemberState, ...] = ()
    """Players of the latest set who have left, so that its score can still be shown."""
    eligibility: Eligibility | None = None
    """Whether a match between those who are seated now would count."""
    options: dict[str, bool | int | str] = field(default_factory=dict)
    """The options that differ from the rule set."""
    win_by_two: bool = False
    ranked: bool = True
    pauses: bool = True
    auto_start: SeatCount = 0
    starts_at: Seconds | None = None
    """When the automatic start comes, while it is counting."""
    hold_start: bool = False
    guest_bots: bool = True
    tournament: str | None = None
    """The room's tournament. The room with the tournament's own name is where entrants wait."""
    id: Count = 0
    """Unless 0, it stays the same when the room is given another name."""
    tie_break: Phrase | None = None
    """After a drawn round that a tournament has given to someone: to whom, and why."""
    boss: Count = 0
    """Which boss comes next, from 0."""


class Chat(Message, frozen=True):
    name: str
    text: str
    announcement: bool = False
    """Whether the line is the organiser's, to everyone on the server, in a room or not."""


class ChatCleared(Message, frozen=True):
    """The organiser has wiped the chat, so nothing of it should stay on show."""


class ChatRenamed(Message, frozen=True):
    """Someone who has spoken in the room has another name, which their lines should now show."""

    old: str
    new: str


class Muted(Message, frozen=True):
    names: tuple[str, ...]
    """The players whom the receiver has muted."""


class LiveSet(Struct, frozen=True):
    room: str
    stage: str
    stage_phrase: Phrase
    players: tuple[str, str]
    wins: tuple[int, int]


class TournamentPlace(Struct, frozen=True, omit_defaults=True):
    name: str
    place: int
    points: int | None = None
    group: int | None = None
    came: bool = True
    """False for someone who never played, who belongs on no podium."""
    through: bool = False
    """Whether they are in the next stage."""
    ticks: Ticks | None = None
    rows: Count | None = None
    """Of their best try in a sprint. One that was paused or not finished has only rows."""
    group_place: Count | None = None
    sets_won: Count = 0
    sets_lost: Count = 0
    out: bool = False
    bye: bool = False


class NextStage(Struct, frozen=True):
    name: str
    top: Count
    state: str


class SprintState(Struct, frozen=True, omit_defaults=True):
    """A `solo` with these rules and this mode is a try. The rest is about the receiver."""

    rules: str
    mode: str
    tries: Count = 0
    ticks: Ticks | None = None
    rows: Count | None = None
    match: str | None = None
    """The try that they are playing, or have just played."""


class TournamentState(Message, frozen=True, tag="tournament"):
    """Sent to its entrants wherever they are, and to others while they are in its room."""

    name: str
    format: str
    state: str
    """One of "open", "running", "finished" or "deleted"."""
    entrants: Count = 0
    live: tuple[LiveSet, ...] = ()
    standings: tuple[TournamentPlace, ...] = ()
    """Only the first few of each."""
    held: bool = False
    entered: bool = False
    """This and the rest are about the receiver."""
    place: Count | None = None
    """There is none until they have played, nor in an elimination until they are out."""
    out: bool = False
    opponent: str | None = None
    stage: str = ""
    stage_phrase: Phrase | None = None
    room: str | None = None
    """The room of the receiver's set, once the pair is seated."""
    forfeit_at: Seconds | None = None
    """When whichever of the two is not in that room forfeits."""
    standing: EntrantStanding | None = None
    """How the receiver stands, once it has started. One who is "done" has played all their sets."""
    points: Count | None = None
    streak: Count = 0
    group: Count | None = None
    group_place: Count | None = None
    seconds_left: Seconds | None = None
    """Of an arena or a sprint, when this was sent. It stands still while that is open or held."""
    shut: Phrase | None = None
    """Why `join` would not enter the receiver."""
    qualifier: str | None = None
    top: Count = 0
    """The entrants are the best `top` of the qualifier."""
    next_stage: NextStage | None = None
    through: bool | None = None
    verdict: Phrase | None = None
    """Whether the receiver is in the next stage, once that is known, and the same in words."""
    sprint: SprintState | None = None
    group_standings: tuple[TournamentPlace, ...] = ()
    """The first few of the receiver's own group."""
    resting: bool = False
    """In an arena, whether they are paired with nobody after any set that they have now."""
    missed: bool = False
    """Whether that is because they missed a set, or pressed no key in it."""


class Best(Struct, frozen=True):
    """A ranked solo game."""

    name: str
    score: int
    lines: int
    pieces: int
    ticks: Ticks
    counts: Counts
    splits: tuple[Ticks, ...] = ()
    """In a sprint, the tick on which each of the mode's splits was reached."""

    @classmethod
    def of(cls, name: str, result: Result, counts: Counts) -> "Best":
        alone = result.standings[0]
        return cls(name, alone.score, alone.lines, alone.pieces, result.ticks, counts)

    def merit(self, mode: Mode) -> int:
        """Higher is better. The server's leaderboards are sorted by this same number."""
        return mode.merit(self.score, self.ticks)

    def beats(self, other: "Best | None", mode: Mode) -> bool:
        return other is None or self.merit(mode) > other.merit(mode)


class Start(Message, frozen=True):
    match: str
    setup: Setup
    players: tuple[str, ...]
    seat: Count | None
    record: Best | None = None
    """The server's best under these rules and mode."""
    best: Best | None = None
    """The player's own."""
    rule_data: RuleData | None = None
    """Only for a client that has asked for it."""
    badges: tuple[Badge, ...] = ()
    """By seat, if anyone has chosen one."""
    in_room: bool = False
    """Whether it is a solo game whose player is still in their room."""
    bot_level: Count = 0
    """Unless 0, this is a duel from `play_bot`."""
    daily: bool = False
    """Whether it is today's challenge."""


class Seated(Message, frozen=True):
    """A latecomer has a new seat in the match, after all the others."""

    name: str
    badge: Badge = ""
    team: Annotated[int, Meta(ge=0, lt=MAX_TEAMS)] | None = None


class BossState(Message, frozen=True, tag="boss"):
    boss: BossView


class Climbs(Message, frozen=True):
    """The receiver's earlier climbs with the same rules and length. Sent only if there are any."""

    match: str
    best: Count
    recent: Annotated[tuple[Count, ...], Meta(max_length=RECENT_CLIMBS)]
    """Oldest first."""


class CornerBoard(Struct, frozen=True):
    name: str
    well: Annotated[tuple[Row, ...], Meta(max_length=HEIGHT)]


class Corner(Message, frozen=True):
    """The room's latest match in brief, for a member who is playing alone."""

    playing: SeatCount = 0
    """How many are still in it, which is 0 once it is over."""
    boards: Annotated[tuple[CornerBoard, ...], Meta(max_length=2)] = ()
    """Those of its leaders."""
    winners: tuple[str, ...] = ()


class Renamed(Message, frozen=True):
    """A player of the match has another name than the one that `start` gave."""

    seat: Count
    name: str


class Clock(Message, frozen=True):
    """Sent at the start, and whenever the match pauses, resumes or is shifted."""

    timeline: Timeline
    countdown: Seconds = 0.0
    """How many seconds before `timeline.at` are shown as a countdown."""
    paused_by: Count | None = None
    resumes_at: Seconds | None = None
    pauses_left: Count | None = None
    """The receiver's own. There is no limit alone."""
    ack: Count = 0
    """The `seq` of the receiver's latest pause or resume."""
    paused_by_host: bool = False
    """Whether the pause is that of a host who only watches. `paused_by` is then None."""
    paused_by_organiser: bool = False


class Snapshot(Message, frozen=True):
    """One board. The fields from `private` on go only to its player."""

    seat: Count
    status: Status
    counts: Counts
    target: Count | None = None
    well: tuple[Row, ...] | None = None
    """Left out when it is the same as in this seat's last snapshot on this connection."""
    private: Private | None = None
    ack: Count = 0
    """The `seq` of the latest input that this state has taken in."""
    early: Signed | None = None
    """The fewest ticks to spare with which an input arrived since the last snapshot."""
    aim: Aim = "random"
    next_target: Count | None = None
    knocked_out_by: Count | None = None
    """After a top-out, the seat that last attacked this board. Every viewer is sent this."""


class End(Message, frozen=True):
    match: str
    result: Result
    ranked: bool = False
    awards: tuple[Award, ...] = ()
    """In a party mode."""


class Saved(Message, frozen=True):
    """What became of a match's replay: where it is, or why there is none."""

    match: str
    path: str | None = None
    problem: str | None = None
    """For programs: the clause of `phrase` that says what went wrong."""
    phrase: Phrase | None = None
    """With a problem: a whole sentence that also says whether the replay was saved."""


class ReplayChunk(Message, frozen=True):
    match: str
    offset: Count
    size: Count
    """The size of the whole file."""
    data: bytes


class Rankings(Message, frozen=True):
    query: FetchRankings
    entries: tuple[RankingEntry, ...]
    badges: dict[str, Badge] = field(default_factory=dict)
    """By name, for those in the entries who have chosen one."""


class SeasonRow(Struct, frozen=True):
    place: int
    name: str
    points: int
    events: int


class SeasonEvent(Struct, frozen=True):
    """How a player did in a tournament, or in an evening in a room."""

    name: str
    date: str
    place: int
    players: int
    points: int
    """0 if another of their rooms counts instead."""


class SeasonTable(Message, frozen=True):
    rule: Phrase
    season: int
    rows: tuple[SeasonRow, ...]
    own: SeasonRow | None = None
    own_events: tuple[SeasonEvent, ...] = ()
    """The latest, newest first."""
    unfinished: tuple[str, ...] = ()
    """The tournaments whose points are still to come."""
    began: str | None = None
    """None for the first season."""


class Shared(Message, frozen=True):
    addresses: tuple[str, ...]
    links: tuple[str, ...] = ()
    """The same for a browser, or none if the server has no pages."""


Event = (
    Challenge | Welcome | Error | Pong | LobbyState | RoomState | Chat | Start | Clock | Snapshot
    | End | Saved | ReplayChunk | Rankings | Shared | Eligibility | ChatCleared | Muted
    | TournamentState | Renamed | ChatRenamed | Devices | DeviceCode | Proof
    | SeasonTable | Search | Seated | BossState | Climbs | Corner | Stars | Progress | Daily
    | PlayerPage | Rated
    | PracticeState
)  # fmt: skip
