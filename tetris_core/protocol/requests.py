"""The messages that a client sends.

A message's `type` is its class's name in snake case, unless it has a `tag`. Released fields stay as
they are; a new field needs a default, and the other side ignores it if it is older.
"""

import re
from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct, field

from tetris_core.engine.bosses import BOSS_COUNT
from tetris_core.engine.gravity import MAX_SPEED, MIN_SPEED
from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.setup import MAX_SEATS, MAX_TEAMS, Handicap
from tetris_core.engine.targeting import Aim
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.protocol.limits import BOT_LEVELS, MAX_FIRST_TO, SOLO_COUNTDOWN
from tetris_core.protocol.proof import MAX_HINTS
from tetris_core.protocol.timeline import Seconds

Count = Annotated[int, Meta(ge=0, le=2**53)]
RowsPerSecond = Annotated[int, Meta(ge=MIN_SPEED, le=MAX_SPEED)]
Seats = Annotated[int, Meta(ge=2, le=MAX_SEATS)]
BotLevel = Annotated[int, Meta(ge=1, le=BOT_LEVELS)]
Row = Annotated[int, Meta(ge=0, lt=VISIBLE_ROWS)]
Column = Annotated[int, Meta(ge=0, lt=COLUMNS)]
Secret = Annotated[str, Meta(min_length=16, max_length=128)]
Badge = Annotated[str, Meta(pattern=f"^([{KINDS}]{{2}})?$", max_length=2)]
"""The piece whose shape it has, and the one whose colour. Empty leaves it to the name."""
Board = Literal["scores", "ratings", "history"]

RULE_DATA: Final = "rule_data"
"""In `Hello.understands`: the client knows no rule set, and needs each match's as data."""
WOULD_LOSE: Final = "would_lose"
"""In `Hello.understands`: as a host, the client wants to be asked before a score is lost."""


def _snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class Message(Struct, frozen=True, omit_defaults=True, tag=_snake_case):
    pass


class Hello(Message, frozen=True):
    version: int
    name: str = "player"
    bot: bool = False
    boards: Literal["all", "own"] = "all"
    identify: bool = False
    """Ask for a `challenge`, and answer it with `identify`, to own a name and to keep a seat."""
    password: str = ""
    """The server's, if it has one."""
    keep_seat: bool = False
    """With no token: ask for a `resume` all the same, as a bot does."""
    resume: Secret | None = None
    """With no token: the one from the `welcome` of a connection that has dropped."""
    understands: tuple[str, ...] = ()
    """Only `RULE_DATA` and `WOULD_LOSE` have a meaning here. Other words are passed over."""
    role: Literal["player", "visitor", "projector"] = "player"
    """A visitor has yet to give a name. A projector has nobody at it, so it cannot host a room."""
    if_owned: Literal["number", "refuse", "ask"] = "number"
    """For a name that is another player's: take a numbered one, be told, or ask the organiser."""
    typed: bool = False
    """Whether the name was just typed, so that it is not one of the device's players' old names."""
    device: str = ""
    """What a list of devices should call this one, such as "iPhone, Safari"."""


class Identify(Message, frozen=True):
    token: Secret
    """Made up by the client, for this server alone."""
    resume: Secret | None = None
    """From the `welcome` of a connection that has dropped."""
    player: str | None = None
    """From a `welcome`: which of the device's players this is, whatever their name is now."""
    known_as: str = ""
    """With no id: a name that one of the device's players has or had. It makes no new player."""


class Prove(Message, frozen=True):
    """Before `identify`: ask the server to show that it knows a token. See `proof.py`."""

    hints: Annotated[tuple[str, ...], Meta(max_length=MAX_HINTS)]
    nonce: Secret


class Rename(Message, frozen=True):
    name: str


class SetBadge(Message, frozen=True):
    badge: Badge


class Controls(Struct, frozen=True):
    """Handling and keys that follow a player. Each holds only what differs from the defaults."""

    version: Count
    handling: dict[str, Annotated[float, Meta(ge=0, le=10**6)]] = field(default_factory=dict)
    """By the names of the settings, such as `das`. A page could read no welcome with a NaN."""
    keys: dict[str, dict[str, tuple[str, ...]]] = field(default_factory=dict)
    """By style and then by action, as the settings have them."""


class KeepControls(Message, frozen=True):
    controls: Controls | None = None
    """Left out, the server forgets them."""


class AddDevice(Message, frozen=True):
    """Ask for a code with which another device can be this player."""


class RemoveDevice(Message, frozen=True):
    device: str


class FetchDevices(Message, frozen=True):
    pass


class Ping(Message, frozen=True):
    stamp: Seconds = 0.0


class Solo(Message, frozen=True):
    """Start a game alone, giving up any game in progress."""

    rules: str = "classic"
    mode: str = "endless"
    speed: RowsPerSecond = MIN_SPEED
    countdown: Annotated[float, Meta(ge=0, le=SOLO_COUNTDOWN)] = SOLO_COUNTDOWN
    """Seconds before the game starts."""
    keep_set: bool = False
    """As for `join`."""
    in_room: bool = False
    """Stay in the room, count as ready, and be called back for its next match."""
    daily: bool = False
    """Play today's challenge, which has rules, a mode and a speed of its own."""


class PlayBot(Message, frozen=True):
    """Start a duel with a built-in bot, for stars, giving up any game in progress."""

    level: BotLevel
    rules: str = "modern"
    keep_set: bool = False
    """As for `join`."""


class EndSolo(Message, frozen=True):
    """End a game that is `in_room`, and be shown the room's match again."""


class Join(Message, frozen=True):
    """Enter a room, or change between playing and watching. The settings are for a new room."""

    room: str | None = None
    """Left out, a new room is made and named after the player."""
    rules: str = "classic"
    speed: RowsPerSecond = MIN_SPEED
    seats: Seats = MAX_SEATS
    password: str = ""
    watch: bool = False
    invitation: str = ""
    """For a bot: from the `welcome` of the player who brought it."""
    create: bool = True
    """False has a room that does not exist refused, rather than made."""
    only_new: bool = False
    """True has a room that exists refused, rather than entered."""
    keep_set: bool = False
    """True has it refused if it would take the player out of a set, which the server may have put
    them in after they sent it."""


class FindMatch(Message, frozen=True):
    """Play alone until a rival for a ranked duel is found, or stop looking for one."""

    looking: bool = True


class Browse(Message, frozen=True):
    """Choose which rooms `lobby` messages list."""

    search: str = ""
    offset: Count = 0


class Leave(Message, frozen=True):
    pass


class Ready(Message, frozen=True):
    ready: bool = True


class Configure(Message, frozen=True):
    """The host changes the room. A field left out stays as it is."""

    rules: str | None = None
    speed: RowsPerSecond | None = None
    mode: str | None = None
    seats: Seats | None = None
    first_to: Annotated[int, Meta(ge=1, le=MAX_FIRST_TO)] | None = None
    teams: Literal[0, 2, 3, 4] | None = None
    password: str | None = None
    options: dict[str, Any] | None = None
    """All that differ from the rule set. The engine checks them, so that a refusal names one."""
    win_by_two: bool | None = None
    ranked: bool | None = None
    pauses: bool | None = None
    auto_start: Annotated[int, Meta(ge=0, le=MAX_SEATS)] | None = None
    """With this many ready, a count starts the match without the rest. 0 is off."""
    hold_start: bool | None = None
    """Whether nothing but `begin` starts a match."""
    guest_bots: bool | None = None
    """Whether a bot may join that the host did not bring."""
    boss: Annotated[int, Meta(ge=0, lt=BOSS_COUNT)] | None = None
    """Which boss comes next, from 0. A win moves it on."""


class Assign(Message, frozen=True):
    """The host gives a player a team or a handicap."""

    player: str
    team: Annotated[int, Meta(ge=0, lt=MAX_TEAMS)] | None = None
    handicap: Handicap | None = None


class SetHandicaps(Message, frozen=True):
    """The host gives everyone the handicap that the room's last matches suggest, or none."""

    suggested: bool = True


class Begin(Message, frozen=True):
    """The host starts without those who are not ready."""


class Remove(Message, frozen=True):
    """The host puts a player out of the room."""

    player: str


class AddBot(Message, frozen=True):
    """The host seats a built-in bot, which the server plays."""

    level: BotLevel


class Agree(Message, frozen=True):
    """The host goes ahead with the command that was last refused with `would_lose`."""


class Say(Message, frozen=True):
    text: str


class Mute(Message, frozen=True):
    """Stop hearing someone in the room, or hear them again."""

    player: str
    muted: bool = True


class Withdraw(Message, frozen=True):
    tournament: str


class Rest(Message, frozen=True):
    """In an arena: be paired with nobody for now, or be paired again."""

    tournament: str
    resting: bool = True


class Press(Message, frozen=True):
    key: Key
    seq: Count = 0
    tick: Count | None = None
    piece: Count | None = None
    """The count of pieces locked so far. With any other, the keystroke is discarded."""
    repeat: bool = False
    match: str | None = None
    """In every `Play`, the match that it was meant for. In any other it does nothing."""


class SetSpeed(Message, frozen=True):
    speed: RowsPerSecond
    seq: Count = 0
    tick: Count | None = None
    match: str | None = None


class SetAim(Message, frozen=True):
    aim: Aim
    seq: Count = 0
    tick: Count | None = None
    match: str | None = None


class Pause(Message, frozen=True):
    seq: Count = 0
    tick: Count | None = None
    match: str | None = None


class Resume(Message, frozen=True):
    seq: Count = 0
    at: Seconds | None = None
    """Alone: the server time from which to run, so that the client need not wait for a reply."""
    match: str | None = None


class Follow(Message, frozen=True):
    """A spectator asks for one board at the full rate, however large the match."""

    seat: Count | None = None
    match: str | None = None


class Practise(Message, frozen=True):
    """Have the server run the lesson or an exercise, giving up any game in progress."""

    exercise: str = "free_play"
    rules: str = "modern"
    match: str = ""
    """With `seat` and `tick`, the moment of a replay that the exercise is made from."""
    seat: Count = 0
    tick: Count = 0
    keep_set: bool = False
    """As for `join`."""
    in_room: bool = False
    """Whether a room's member stays in it. The room's next match, or `end_solo`, then ends this."""


class UseTool(Message, frozen=True):
    tool: str
    text: str = ""
    number: Count = 0


class Paint(Message, frozen=True):
    cells: tuple[tuple[Row, Column], ...]
    brush: str | None = None
    """Left out, the last stroke goes on."""


class PassTime(Message, frozen=True):
    """In practice, where the client keeps the clock: this tick has come with no key."""

    tick: Count
    match: str | None = None


class KeepBest(Message, frozen=True):
    """From a client that runs the lesson and the drills itself."""

    key: str
    value: Annotated[int, Meta(ge=1, le=10**6)] = 1


class FetchReplay(Message, frozen=True):
    match: str
    offset: Count = 0


class FetchRankings(Message, frozen=True):
    board: Board
    rules: str = "classic"
    mode: str = "endless"
    name: str = ""
    """Whose history."""


class FetchPlayerPage(Message, frozen=True):
    name: str = ""
    """With none, the sender's own."""


class FetchSeason(Message, frozen=True):
    """Ask for the present season's points table."""


class FetchProgress(Message, frozen=True):
    """Ask for the player's stars and the like."""


class FetchDaily(Message, frozen=True):
    """Ask for the table of today's challenge."""


class Share(Message, frozen=True):
    """Open an embedded server to the network."""


Input = Press | SetSpeed | SetAim
Play = Input | Pause | Resume | Follow
HostCommand = Configure | Assign | SetHandicaps | Begin | Remove | AddBot
AboutSelf = Rename | SetBadge | KeepControls | AddDevice | RemoveDevice | FetchDevices
InPractice = UseTool | Paint | PassTime
Request = (
    Hello | Prove | Identify | Ping | Solo | Join | Browse | Leave | Ready | Say | HostCommand
    | Play | FetchReplay | FetchRankings | Share | Mute | Withdraw | Rest | AboutSelf | Agree
    | FetchSeason | FindMatch | EndSolo | PlayBot | FetchProgress | FetchDaily
    | FetchPlayerPage
    | Practise | InPractice | KeepBest
)  # fmt: skip
