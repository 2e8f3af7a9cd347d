"""All that the rest of the server can do with a match: commands go in, and events come out.

Only plain values cross, and a client is named by a ticket. The match looks a ticket up in its own
context to send boards there. So a caller holds nothing of a match, and a match nothing of a room.
"""

from collections.abc import Collection
from typing import Protocol

from tetris_core.engine.match import ForfeitReason
from tetris_core.protocol import events, requests
from tetris_server.match.context import MatchContext
from tetris_server.match.live_match import LiveMatch
from tetris_server.match.messages import Announced, Competitor, MatchEvent, MatchPlan, Phase
from tetris_server.players.mentions import Mentions
from tetris_server.players.recipient import Ticket


class MatchHandle(Protocol):
    """Only `run` and `store` return events. Any other command may bring `due` forward."""

    @property
    def id(self) -> str: ...

    @property
    def phase(self) -> Phase: ...

    @property
    def due(self) -> float:
        """Before this time `run` has nothing to do."""

    # Viewers, who are the competitors and the spectators

    def admit(self, ticket: Ticket, person: str, now: float) -> None:
        """Show the match as it stands, even if it has ended, with this person's best."""

    def readmit(self, ticket: Ticket, person: str, now: float) -> None:
        """Show the match afresh to a viewer who has a new connection."""

    def join(
        self, competitor: Competitor, ids: Collection[str], team: int | None, now: float
    ) -> int | None:
        """Seat and admit a player in a party mode, in the seat of any of their `ids` that has one.

        Returns the seat, or None if the match is full or over.
        """

    def is_playing(self, ticket: Ticket) -> bool:
        """Whether this is a competitor whose game is not over."""

    def corner(self) -> events.Corner: ...

    def note_presence(self, ticket: Ticket, away: bool, now: float) -> None:
        """A viewer has gone away, or is back."""

    def set_aside(self, ticket: Ticket, now: float) -> None:
        """A competitor counts as away, and is sent nothing until they are readmitted."""

    def look_away(self, ticket: Ticket) -> None:
        """Send a viewer nothing until they are admitted again. They keep any seat."""

    def relabel(self, ids: Collection[str], name: str, badge: str) -> None:
        """The player who has these ids has another name or badge, even if they have left."""

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        """Their seats become anonymous, in the replay too, and the match goes on."""

    def play(self, ticket: Ticket, message: requests.Play, now: float) -> None:
        """Raises Refusal. The caller has checked that a spectator may pause or resume."""

    def note_removal(self, ticket: Ticket) -> None:
        """The organiser is putting a competitor out, so their forfeit must move no rating."""

    def forfeit(self, ticket: Ticket, why: ForfeitReason, now: float) -> None:
        """End a competitor's game, if they have one in play."""

    def dismiss(self, ticket: Ticket) -> None:
        """Send a viewer nothing more."""

    # Time

    def hold(self, now: float) -> None:
        """Pause for the organiser, in place of any other pause."""

    def release(self, now: float) -> None:
        """End any pause, for the organiser. Raises Refusal if there is none."""

    def shift(self, seconds: float, now: float) -> None:
        """Take back time that the server lost, so that no piece falls in it."""

    def advance(self, now: float) -> None:
        """Close the ticks that have passed. It is the first half of `run`, and may go ahead."""

    def run(self, now: float) -> MatchEvent | None:
        """Catch up with the time, and send the viewers what is new."""

    # The end

    def stop(self, now: float) -> None:
        """End the match with no winner."""

    def store(self, now: float) -> Announced | None:
        """The answer to `Decided`. Documents saved before it share the result's transaction."""

    def abandon(self) -> None:
        """Keep what there is of a match that a bug has stopped."""


def start_match(context: MatchContext, plan: MatchPlan, now: float) -> MatchHandle:
    return LiveMatch(context, plan, now)
