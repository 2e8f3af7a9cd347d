"""`/watch/NAME/state.json`: what the name stands for, and how its tournament stands."""

from dataclasses import dataclass
from typing import Final, Literal
from urllib.parse import unquote
from weakref import WeakKeyDictionary

import trio
from msgspec import Struct, json
from msgspec.structs import replace

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_server.players.refusal import Refusal
from tetris_server.players.room_password import RoomPassword, quick_digest
from tetris_server.rooms.place import ListedPlace
from tetris_server.session.guess_limit import SECONDS_A_GUESS, TOO_MANY_PASSWORDS, GuessLimit
from tetris_server.session.hub import Hub
from tetris_server.tournament.results import Progress
from tetris_server.tournament.tournament import Tournament
from tetris_server.web.messages import HttpError, Request, Response, json_response
from tetris_server.web.projector.state import Results, Scoreboard, results_of, scoreboard_of
from tetris_server.web.static_files import StaticFile

FRESH_SECONDS: Final = 0.25
"""However many ask, a tournament is looked at only once in so long."""
PASSWORD_HEADER: Final = "room-password"

Kind = Literal["nothing", "room", "tournament", "locked"]


class ProjectorState(Struct, frozen=True):
    build: str
    chat: bool
    lower_places: bool
    kind: Kind
    """It is "locked" for a tournament whose password the request has not shown."""
    name: str
    scoreboard: Scoreboard | None = None
    results: Results | None = None


@dataclass(slots=True)
class _Cached:
    state: ProjectorState
    progress: Progress | None
    file: StaticFile
    checked_at: float


def place_named(hub: Hub, name: str) -> ListedPlace | None:
    """Normalising a long text is slow, so one far too long for a name is not looked up."""
    return hub.lobby.named(" ".join(name.split())) if len(name) <= 4 * MAX_NAME_LENGTH else None


class ProjectorStates:
    def __init__(self, hub: Hub, build: str) -> None:
        self._hub = hub
        self._build = build
        self._cached: WeakKeyDictionary[Tournament, _Cached] = WeakKeyDictionary()
        hub.caches.append(self._cached.clear)
        self._making = trio.Lock()
        self._hashing = trio.Lock()
        self._guesses = GuessLimit(TOO_MANY_PASSWORDS)

    async def get(self, request: Request, name: str) -> Response:
        place = place_named(self._hub, name)
        if place is None:
            state = self._state("nothing", "")
        elif not place.listing().tournament:
            state = self._state("room", place.name)
        elif await self._admits(request, tournament := self._hub.tournaments.named(place.name)):
            return await (await self._file_of(tournament)).get(request)
        else:
            state = self._state("locked", place.name)
        return json_response(state)

    def _state(self, kind: Kind, name: str, scoreboard: Scoreboard | None = None) -> ProjectorState:
        orders = self._hub.moderation.orders
        chat, lower_places = orders.projector_chat, orders.lower_places
        return ProjectorState(self._build, chat, lower_places, kind, name, scoreboard)

    async def _admits(self, request: Request, tournament: Tournament) -> bool:
        password = tournament.settings.password
        shown = unquote(request.headers.get(PASSWORD_HEADER, ""))
        if not password or not shown:
            return not password
        if password.verdict(guess := quick_digest(shown)) is not None:
            return await self._is_right(request, password, guess)
        async with self._hashing:  # In turn, so that each guess counts before the next is tried.
            return await self._is_right(request, password, guess)

    async def _is_right(self, request: Request, password: RoomPassword, guess: bytes) -> bool:
        now = trio.current_time()
        try:
            self._guesses.check(request.address, now)
        except Refusal as refusal:
            raise HttpError(429, refusal.phrase, {"Retry-After": str(SECONDS_A_GUESS)}) from None
        if (right := password.verdict(guess)) is None:
            right = await trio.to_thread.run_sync(password.test_slowly, guess)
            password.learn(guess, right)
        if not right:
            self._guesses.note_wrong(request.address, now)
        return right

    async def _file_of(self, tournament: Tournament) -> StaticFile:
        async with self._making:
            cached, now = self._cached.get(tournament), trio.current_time()
            if cached and now < cached.checked_at + FRESH_SECONDS:
                return cached.file
            name, progress = tournament.record.name, tournament.progress
            scoreboard = scoreboard_of(tournament, self._hub.registry)
            state = self._state("tournament", name, scoreboard)
            if not (cached and cached.progress is progress and cached.state == state):
                file = await trio.to_thread.run_sync(_encode, state, progress)
                cached = self._cached[tournament] = _Cached(state, progress, file, now)
            cached.checked_at = now
            return cached.file


def _encode(state: ProjectorState, progress: Progress | None) -> StaticFile:
    if progress and state.scoreboard:
        state = replace(state, results=results_of(progress, state.scoreboard.format))
    return StaticFile(json.encode(state), ".json")
