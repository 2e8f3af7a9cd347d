"""The day's seed, who may play it and how, and who may see its replays.

A replay holds the seed, and so every piece to come. Until the day ends, the replays of the
challenge are therefore open only to those whose first try is over. They are known by their ids,
which have `CHALLENGE_TAG` and the time of their start, so one that a crash cut short is closed too.
"""

import hmac
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from math import ceil
from typing import Final

from msgspec import Struct

from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.engine.setup import Setup
from tetris_core.protocol.daily import MODE, RULES, Daily, DailyRow, FirstTry
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import PAGE
from tetris_core.translation import phrase
from tetris_server.daily.table import Table, Try, place_of
from tetris_server.match.context import MatchContext
from tetris_server.match.messages import CHALLENGE_TAG, ChallengeTry, Decided
from tetris_server.players.documents import Documents
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import same_secret
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.solo import Occasion, SoloGame

CLOSED: Final = phrase(
    "daily_replay_closed",
    "This replay shows the pieces of today's challenge. It opens once you have played the "
    "challenge yourself, and to everyone tomorrow.",
)

_DAY: Final = "daily/day"
# untranslated: it is stored with results
_FIRST_TRIES: Final = "Today's challenge (first try)"
"""No real room has a name this long."""
_ORGANISER: Final = "organiser"
"""Whom a pass is for, in the place of a player's id."""
_NEEDS_NAME: Final = phrase(
    "daily_needs_name", "Today's challenge is for people who play under a name of their own."
)
_CANNOT_STORE: Final = phrase(
    "daily_cannot_store",
    "The server cannot store results just now, so your try would not count. Tell the organiser.",
)


class _Day(Struct, frozen=True):
    date: date
    seed: bytes


class Challenge:
    def __init__(self, context: MatchContext, lobby: Lobby, documents: Documents) -> None:
        self._context, self._lobby, self._documents = context, lobby, documents
        self._day = next(documents.take(_DAY, _Day), None)
        """None until someone plays."""
        self._table = Table(documents, context.registry, context.bests.hidden)
        self._in_play: set[str] = set()

    # Playing

    def play(self, player: Player, countdown: float, now: float) -> None:
        if player.bot or not player.owns_name:
            raise Refusal(ErrorCode.NOT_ALLOWED, _NEEDS_NAME)
        today, person = self._turn_day(), player.person
        is_first = not self._table.tries_of(person)
        if is_first and self._context.archive.problem:
            raise Refusal(ErrorCode.NOT_RECORDED, _CANNOT_STORE)
        if self._day is None:
            seed = self._context.random_bits(8 * SEED_BYTES).to_bytes(SEED_BYTES)
            self._day = _Day(today, seed)
            self._documents.save(_DAY, self._day)
        occasion = Occasion(
            on_decided=partial(self._on_decided, player, person.id),
            challenge=ChallengeTry(int.from_bytes(self._day.seed), is_first),
            listed_under=_FIRST_TRIES if is_first else "",
        )
        game = self._lobby.play_alone(player, Setup.newest(RULES, MODE), countdown, now, occasion)
        if is_first:
            self._table.begin(person.id, game.match)
            self._in_play.add(game.match)
        self.send(player)

    def _on_decided(
        self, player: Player, played_as: str, game: SoloGame, match: Decided, now: float
    ) -> None:
        self._in_play.discard(match.match)
        if not match.idle:
            ((lines, _),) = match.efforts
            self._table.finish(played_as, match.match, match.scores, lines)
        self.send(player)

    # The table

    def send(self, player: Player) -> None:
        midnight = _start_of(self._turn_day() + timedelta(days=1))
        seconds_left = max(0, ceil((midnight - self._context.today()).total_seconds()))
        person = player.person if player.owns_name else None  # Anyone can take a guest's name.
        first_try, standings = self._first_try(person), self._table.standings()

        def row(it: Try) -> DailyRow:
            shown = self._context.registry.recall(it.player, "")
            match = it.match if first_try == "over" else ""
            place = place_of(it, standings)
            return DailyRow(place, shown.name, it.score, it.lines, shown.badge, match)

        own = None
        if person and person.id not in self._context.bests.hidden:
            own = next((row(it) for it in self._table.tries_of(person)[:1] if it.has_score), None)
        rows, pace = tuple(map(row, standings[:PAGE])), standings[0].pace if standings else ()
        key = self._pass_for(person.id) if person and first_try == "over" else ""
        player.send(Daily(seconds_left, first_try, rows, len(standings), own, pace, key))

    @property
    def matches(self) -> list[str]:
        """The ids of the first tries."""
        return [it.match for it in self._table]

    def set_voided(self, matches: Mapping[str, bool]) -> None:
        """A voided try leaves the table. Its player has seen the pieces, so gets no other."""
        self._table.set_voided(matches)

    def forget(self, ids: Collection[str]) -> None:
        self._table.remove(ids)

    # Replays

    def is_closed(self, match: str) -> bool:
        """Whether this is the id of a replay that only some may see."""
        if f"-{CHALLENGE_TAG}-" not in match:
            return False
        return match >= f"{_start_of(self._turn_day()):%Y%m%d-%H%M%S}"

    def check_open(self, match: str, player: Player) -> None:
        person = player.person if player.owns_name else None
        if self.is_closed(match) and self._first_try(person) != "over":
            raise Refusal(ErrorCode.NO_REPLAY, CLOSED)

    def organisers_pass(self) -> str:
        self._turn_day()
        return self._pass_for(_ORGANISER)

    def takes_any(self, passes: Iterable[str]) -> bool:
        """Whether one of these opens today's replays. An undone merge can spoil a pass."""
        for shown in passes:
            holder = shown.partition(".")[0]
            if same_secret(shown, self._pass_for(holder)) and (
                holder == _ORGANISER
                or self._first_try(self._context.registry.get(holder)) == "over"
            ):
                return True
        return False

    def _pass_for(self, holder: str) -> str:
        if self._day is None:
            return ""
        return f"{holder}.{hmac.new(self._day.seed, holder.encode(), 'sha256').hexdigest()[:32]}"

    def _first_try(self, person: Person | None) -> FirstTry:
        tries = self._table.tries_of(person) if person else []
        if not tries:
            return "open"
        return "playing" if any(it.match in self._in_play for it in tries) else "over"

    def _turn_day(self) -> date:
        """Drop what is left of any other day. Returns the host's own date."""
        today = self._context.today().astimezone().date()
        if self._day and self._day.date != today:
            self._day = None
            self._documents.delete(_DAY)
            self._table.remove([it.player for it in self._table])
        return today


def _start_of(day: date) -> datetime:
    """The host's midnight, in UTC."""
    return datetime.combine(day, time()).astimezone(UTC)
