"""Who is practising, and the way into each exercise.

To add a kind of exercise, put an `Opener` into `Practices.openers` under the name that `practise`
will give. It gets a new `PracticePlace`, whose player is already in it and whose `asked` is the
request. At once or later, it calls the place's `show` with an `Exercise`, or else its `fail`. The
place's `on_change` can add to each state. In the page, `play/practice/panels.js` is the other half.
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from typing import Final
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.rules import rule_set
from tetris_core.practice.bests import LESSON, MEASURES
from tetris_core.practice.exercises import TITLES, Exercises
from tetris_core.practice.free_play import FreePlay
from tetris_core.practice.lesson import Lesson
from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.practice import PracticeState
from tetris_core.translation import phrase
from tetris_server.match.archive import PublicReplays
from tetris_server.match.context import MatchContext
from tetris_server.players.player import Player
from tetris_server.players.records import Records
from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import Urgency
from tetris_server.practice.beside import BesideRooms
from tetris_server.practice.place import PracticePlace
from tetris_server.practice.take_over import open_take_over
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.settings import checked_setup

Opener = Callable[[PracticePlace, float], None]
"""It may raise Refusal, which is the same as calling `fail`."""

_FREE_PLAY: Final = phrase(
    "free_play_by_touch", "Play as you like. Undo a move, ask for a hint, or paint the board."
)


class Practices:
    def __init__(
        self, context: MatchContext, lobby: Lobby, records: Records, replays: PublicReplays
    ) -> None:
        self.openers: dict[str, Opener] = {
            "lesson": self._open_lesson,
            **dict.fromkeys(TITLES, self._open_exercise),
            "take_over": partial(open_take_over, replays, self.new_random),
        }
        self._context, self._lobby, self._records = context, lobby, records
        self.beside = BesideRooms(lobby)
        self._board_ids = count(1)
        self._kept: WeakKeyDictionary[Player, Exercises] = WeakKeyDictionary()
        """For as long as the player is here, so that a stray Back or a set loses no board."""

    def new_random(self) -> Random:
        return Random(self._context.random_bits(128))

    def enter(self, player: Player, request: requests.Practise, now: float) -> None:
        """Asking for what is under way, as a second tab's link does, goes on with it."""
        here = self._lobby.place_of(player)
        room = here if request.in_room and here and here.name else None
        asked = replace(request, keep_set=False, in_room=room is not None)
        if not (opener := self.openers.get(asked.exercise)):
            why = phrase("no_such_exercise", "There is no exercise of that name.")
            raise Refusal(ErrorCode.BAD_SETTING, why)
        checked_setup(asked.rules, "endless", MIN_SPEED, seats=1)
        if isinstance(here, PracticePlace) and here.asked == asked and not here.is_spent:
            here.come_back(player, now)
            return
        place = PracticePlace(self._lobby, self._context.searches, self._board_ids, player, asked)
        self.beside.end(player, now)
        if room:
            self.beside.begin(place, room)
        else:
            self._lobby.put(player, place, now)
        try:
            opener(place, now)
        except Refusal as refusal:
            place.fail(refusal, now)

    def serve(self, player: Player, request: requests.InPractice, now: float) -> None:
        """Outside practice these do nothing, since a tournament may just have called the player."""
        place = self.beside.of(player) or self._lobby.place_of(player)
        if isinstance(place, PracticePlace):
            place.serve(request, now)

    def keep_best(self, player: Player, request: requests.KeepBest) -> None:
        """For a client that runs the lesson and the drills itself, and is taken at its word."""
        measure = MEASURES.get(request.key)
        if request.key == LESSON:
            self._records.note(player, LESSON, "highest", 1)
        elif measure and request.value >= measure.least:
            kind: Final = "lowest" if measure.is_lowest else "highest"
            self._records.note(player, request.key, kind, request.value)
        else:
            raise Refusal(
                ErrorCode.BAD_SETTING, phrase("no_such_best", "No drill has such a best.")
            )

    def _open_lesson(self, place: PracticePlace, now: float) -> None:
        def note_end(state: PracticeState) -> PracticeState:
            if state.finished and not place.is_spent:
                self.keep_best(place.player, requests.KeepBest(LESSON))
            return state

        place.on_change = note_end
        place.teach(Lesson(rule_set(place.asked.rules), now, counts_ticks=False))

    def _open_exercise(self, place: PracticePlace, now: float) -> None:
        player, name, rules = place.player, place.asked.exercise, place.asked.rules
        if not (exercises := self._kept.get(player)):
            random = self.new_random()
            exercises = self._kept[player] = Exercises(FreePlay.empty(rules, now, random), random)
            exercises.free_play.instructions = _FREE_PLAY
        bests = exercises.bests
        bests.take_in(self._records.of(player.person))
        noted = dict(bests)

        def note_bests(state: PracticeState) -> PracticeState:
            for key, value in bests.items() - noted.items():
                self.keep_best(player, requests.KeepBest(key, value))
                noted[key] = value
            return state

        if exercises.rules != rules:
            exercises.change_rules(rules, now)
        exercises.choose(name, now)
        self._context.searches.prepare(Urgency.HINT)
        place.on_change = note_bests
        place.show(exercises.current, TITLES[name])
