"""Where a player takes the lesson or does an exercise. Nobody else can find it.

Nothing here is ranked, so the client keeps the game's clock: the game runs as far as the latest
stamp and no further. So prediction is exact at any lag, and a lost connection stops the piece.
Only the waits between tries go by the server's time.
"""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from tetris_core.engine.game_state import Arrangement
from tetris_core.engine.rule_data import RuleData
from tetris_core.engine.units import MAX_TICKS, TICKS_PER_SECOND
from tetris_core.practice.exercise import Exercise, PracticeError
from tetris_core.practice.fumen import Fumen, fumen_of, left_out_of
from tetris_core.practice.lesson import Lesson
from tetris_core.practice.search_job import SearchJob, run_to_end
from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.practice import PracticeState
from tetris_core.translation import Phrase, phrase
from tetris_server.match.handle import MatchHandle
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import Cancel, Searches, Urgency
from tetris_server.practice import tools
from tetris_server.practice.states import exercise_state, lesson_state
from tetris_server.rooms.lobby import Lobby
from tetris_server.rooms.place import Activity, Place

MOST_UNDOS: Final = 200
MOST_TICKS_AT_ONCE: Final = 2 * TICKS_PER_SECOND
"""A stamp moves the game on by no more, which bounds the work of one message."""

_LOOK_EVERY: Final = 0.1
"""How often an exercise is asked whether time has changed it."""
_SEARCH_FAILED: Final = phrase("practice_search_failed", "The server could not work that out.")

_T = TypeVar("_T")


class PracticePlace(Place):
    """It is empty until `show` or `teach` is called, since what was asked for may take a while."""

    def __init__(
        self,
        lobby: Lobby,
        searches: Searches,
        board_ids: Iterator[int],
        player: Player,
        asked: requests.Practise,
    ) -> None:
        self.name = ""
        self.live: MatchHandle | None = None
        self.player, self.asked = player, asked
        self.is_open = True
        """False once the player has left."""
        self.on_change: Callable[[PracticeState], PracticeState] = lambda state: state
        """Sees each state before it is sent, and may add to it."""
        self._lobby, self._searches = lobby, searches
        self._task: Lesson | Exercise | None = None
        self._describe: Callable[[requests.Practise, str], PracticeState]
        self._board_of: object = None
        self._board_ids, self._board_id = board_ids, ""
        self._ack = 0
        self._sent: PracticeState | None = None
        self._sent_rules: RuleData | None = None
        self._fumen: tuple[Arrangement, str] | None = None
        self._job: SearchJob[Any] | None = None
        self._cancel_job: Cancel = lambda: None
        self._cancel_work: Cancel = lambda: None
        self._due = math.inf

    # Filling it

    def show(self, exercise: Exercise, title: Phrase) -> None:
        exercise.counts_ticks, exercise.most_undos = False, MOST_UNDOS
        exercise.wait_for_key()
        self._task, self._describe = exercise, partial(exercise_state, exercise, title)
        self._due = 0

    def teach(self, lesson: Lesson) -> None:
        self._task, self._describe, self._due = lesson, partial(lesson_state, lesson), 0

    def fail(self, refusal: Refusal, now: float) -> None:
        """Say why there is nothing to show, and send the player back to the lobby or their room."""
        if self.is_open:
            self._tell(refusal)
            if self.asked.in_room:
                self.is_open = False
            else:
                self._lobby.leave(self.player, now)

    def work(
        self, urgency: Urgency, job: Callable[[], _T], then: Callable[[_T | None, float], None]
    ) -> None:
        """As `Searches.submit`, in place of any earlier such job. Leaving cancels it."""
        self._cancel_work()
        self._cancel_work = self._searches.submit(urgency, self.player.person.id, job, then)

    @property
    def is_spent(self) -> bool:
        return bool(self._sent and self._sent.finished)

    # As a place

    @property
    def players(self) -> Collection[Player]:
        return (self.player,) * self.is_open

    @property
    def deserted(self) -> bool:
        return not self.is_open

    @property
    def shows_match(self) -> bool:
        return True

    @property
    def busy(self) -> bool:
        return self.is_open

    def activity_of(self, player: Player) -> Activity:
        return "learning" if isinstance(self._task, Lesson) else "practising"

    def come_back(self, player: Player, now: float) -> None:
        if isinstance(self._task, Lesson):
            self._task.pause()
        elif self._task:
            self._task.wait_for_key()
        self._sent = self._sent_rules = self._board_of = None
        self.run(now)

    def note_absence(self, player: Player, now: float) -> None:
        """The game stands still by itself while no stamps come."""

    def relabel(self, person: Person, old: str) -> None:
        """No name is shown here."""

    def forget(self, ids: Collection[str], mentions: Mentions) -> None:
        """No name is kept here."""

    def leave(self, players: Collection[Player], now: float, *, to_solo: bool = False) -> None:
        self.is_open = False
        self._cancel_job()
        self._cancel_work()
        if self.asked.in_room and self._sent:
            self.player.send(replace(self._sent, closed=True))

    def say(self, player: Player, line: events.Chat) -> None:
        player.send(line)

    def play(self, player: Player, message: requests.Play, now: float) -> None:
        if isinstance(message, requests.Press) and (task := self._run_to(message, now)):
            self._ack = message.seq
            if message.piece in (None, task.game.pieces):
                task.press(message.key, now, repeat=message.repeat)

    def is_due(self, now: float) -> bool:
        return now >= self._due

    def run(self, now: float) -> None:
        if not (task := self._task):
            return
        self._due = now + _LOOK_EVERY
        task.update(now)
        if isinstance(task, Exercise):
            self._follow_search(task)
        state = self._describe(self.asked, self._board(task))
        fumen = self._fumen[1] if self._fumen and self._fumen[0] == task.game.arrangement() else ""
        state = self.on_change(replace(state, ack=self._ack, fumen=fumen))
        if state != self._sent and not self.player.transport.backlog:
            rules = RuleData.of_game(task.game)
            self.player.send(
                state if rules == self._sent_rules else replace(state, rule_data=rules)
            )
            self._sent, self._sent_rules = state, rules

    # Its own requests

    def serve(self, request: requests.InPractice, now: float) -> None:
        task, self._due = self._task, 0
        with _refusing():
            if isinstance(request, requests.PassTime):
                self._run_to(request, now)
            elif isinstance(task, Exercise) and isinstance(request, requests.Paint):
                tools.paint(task, request)
            elif isinstance(task, Exercise) and isinstance(request, requests.UseTool):
                self._use_tool(task, request)
            elif isinstance(task, Lesson) and request == requests.UseTool("hint"):
                task.show(now)
            else:
                raise PracticeError(tools.NO_SUCH_TOOL)

    def _use_tool(self, exercise: Exercise, request: requests.UseTool) -> None:
        if request.tool == "copy":
            arrangement = exercise.game.arrangement()
            self._fumen = arrangement, fumen_of(arrangement)
            if left_out := left_out_of(arrangement):  # The rest is copied all the same.
                raise PracticeError(left_out)
        elif request.tool == "paste":
            self._paste(exercise, request.text)
        else:
            tools.use_tool(exercise, request)

    def _paste(self, exercise: Exercise, text: str) -> None:
        play = tools.editable(exercise)

        def then(pasted: Fumen | Phrase | None, now: float) -> None:
            self._due = 0
            try:
                with _refusing():
                    if not isinstance(pasted, Fumen):
                        raise PracticeError(pasted or _SEARCH_FAILED)
                    play.set_fumen(pasted)
            except Refusal as refusal:
                self._tell(refusal)

        self.work(Urgency.HINT, partial(tools.fumen_or_problem, text), then)

    def _run_to(
        self, message: requests.Press | requests.PassTime, now: float
    ) -> Lesson | Exercise | None:
        """Returns what is being played, unless the message was meant for an earlier board."""
        task, self._due = self._task, 0
        if not task or message.match not in (None, board := self._board(task)):
            return None
        task.run_to(min(message.tick or 0, task.game.tick + MOST_TICKS_AT_ONCE, MAX_TICKS), now)
        return task if self._board(task) == board else None

    def _board(self, task: Lesson | Exercise) -> str:
        of = task.game if isinstance(task, Lesson) else (task, task.jumps, task.gravity)
        if of != self._board_of:
            self._board_of, self._board_id, self._ack = of, f"board-{next(self._board_ids)}", 0
        return self._board_id

    def _follow_search(self, exercise: Exercise) -> None:
        if (job := exercise.search_job) is self._job:
            return
        self._cancel_job()
        self._job = job

        def then(answer: object, now: float) -> None:
            self._due = 0
            if exercise.search_job is not job:
                return
            if answer is None:
                give_up(Refusal(ErrorCode.BUSY, _SEARCH_FAILED))
            else:
                exercise.end_search(answer)

        def give_up(refusal: Refusal) -> None:
            exercise.drop_search()
            self._tell(refusal)

        if job:
            urgency, work = Urgency.BULK if job.is_long else Urgency.HINT, job.work
            try:
                owner = self.player.person.id
                self._cancel_job = self._searches.submit(
                    urgency, owner, partial(run_to_end, work), then
                )
            except Refusal as refusal:
                give_up(refusal)

    def _tell(self, refusal: Refusal) -> None:
        self.player.send(events.Error.of(refusal.code, refusal.phrase))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except PracticeError as error:
        raise Refusal(ErrorCode.NOT_ALLOWED, error.phrase) from None
