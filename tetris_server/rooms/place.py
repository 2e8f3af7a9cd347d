"""Somewhere that a player can be, apart from the lobby: a room, a lounge, a solo game or a duel.

The lobby, the hub and the dispatcher know places only through these two protocols. A method with
a body here is what a place does unless it says otherwise.
"""

from collections.abc import Collection
from typing import Final, Literal, Protocol

from tetris_core.engine.setup import Setup
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.match.handle import MatchHandle
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.news import RoomNews

Activity = Literal[
    "lobby", "solo", "lounge", "watching", "waiting", "ready", "playing", "looking", "duel",
    "learning", "practising",
]  # fmt: skip

NOT_HOST: Final = phrase("not_host", "Only a room's host can do that.")
NO_GAME_BESIDE: Final = phrase("no_game_beside", "You cannot play alone here just now.")


class Place(Protocol):
    name: str
    """Empty for a place that nobody else can find."""
    live: MatchHandle | None
    """From the start of a match until its result has been announced."""
    closes_after_bug: bool = True

    @property
    def players(self) -> Collection[Player]: ...

    @property
    def deserted(self) -> bool:
        """Whether the lobby should close the place, now that someone has left."""

    @property
    def shows_match(self) -> bool:
        """Whether its clients need a `lobby` message before they will show another place."""
        return self.live is not None

    @property
    def bot_levels(self) -> Collection[int]:
        """Of the built-in bots that the server plays here, or has promised to."""
        return ()

    def activity_of(self, player: Player) -> Activity: ...

    def can_spare(self, player: Player) -> bool:
        """Whether a tournament may call this player away to a set."""
        return True

    def would_leave_set(self, player: Player, wanted: str | None) -> bool:
        """Whether asking for this room, or for a new place, takes the player out of a set."""
        return False

    # Coming and going

    def come_back(self, player: Player, now: float) -> None:
        """Tell a player's new connection all that the old one knew."""

    def note_absence(self, player: Player, now: float) -> None:
        """A player has gone away, or is back."""

    def relabel(self, person: Person, old: str) -> None:
        """Someone's name or badge has changed. They may never have been here."""

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        """Keep nothing that names these players, but for the place's name and its members."""

    def note_removal(self, players: Collection[Player]) -> None:
        """The organiser is putting these players out, which must win nobody a rating or a set."""
        return

    def leave(self, players: Collection[Player], now: float, *, to_solo: bool = False) -> None: ...

    # Requests, each of which may raise Refusal

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        return

    def set_ready(self, player: Player, ready: bool, now: float) -> None:
        return

    def play_beside(self, player: Player, setup: Setup, countdown: float, now: float) -> None:
        """Start a solo game for a player who stays here."""
        raise Refusal(ErrorCode.NOT_ALLOWED, NO_GAME_BESIDE)

    def end_game_beside(self, player: Player, now: float) -> None:
        return

    def command(
        self, player: Player, command: requests.HostCommand | requests.Agree, now: float
    ) -> None:
        raise Refusal(ErrorCode.NOT_HOST, NOT_HOST)

    def say(self, player: Player, line: events.Chat) -> None: ...

    # Time

    @property
    def busy(self) -> bool:
        """Whether `run` will have more to do, although nobody asks for anything."""

    def is_due(self, now: float) -> bool:
        """Whether `run` may have anything to do now. On most ticks of a match it has not."""

    def run(self, now: float) -> None: ...

    def shift(self, seconds: float, now: float) -> None:
        """Take back time that the server lost."""
        if self.live:
            self.live.shift(seconds, now)

    def stop(self, now: float) -> None:
        """End any match with no winner."""
        if self.live:
            self.live.stop(now)
            self.run(now)


class ListedPlace(Place, Protocol):
    """A place in the list of rooms, which players join by its name."""

    news: RoomNews

    def listing(self) -> events.Listing: ...

    def answer_join(
        self, player: Player, request: requests.Join, inviter: Player | None, now: float
    ) -> bool:
        """Whether the player is to `enter`. Raises Refusal if they may not."""

    def enter(self, player: Player, watch: bool, now: float) -> None:
        """For a player who is here already, only `watch` may change."""

    def note_change(self) -> None:
        """Have the members and the lobby told how the place stands now."""
