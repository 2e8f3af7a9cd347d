"""The two exercises that the coach sets: a game's worst moves, and the puzzles that are due."""

from typing import Final

from msgspec.structs import replace

from tetris_core.practice.exercise import PracticeError
from tetris_core.practice.own_mistakes import OwnMistakes, PuzzleSource
from tetris_core.review.puzzles import PUZZLES_A_GAME, Candidate, Puzzle
from tetris_core.translation import Phrase, phrase
from tetris_server.coach.puzzle_books import PuzzleBooks
from tetris_server.coach.review import SeatReview
from tetris_server.coach.reviews import Reviews
from tetris_server.match.context import MatchContext
from tetris_server.players.documents import Documents
from tetris_server.players.player import Player
from tetris_server.players.records import MISTAKES_FIXED, Records
from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import Urgency
from tetris_server.practice.place import PracticePlace
from tetris_server.practice.practices import Practices

_PATIENCE_SECONDS: Final = 3
_LONGEST_WAIT_SECONDS: Final = 6
"""The first puzzle is then the worst move so far, and the review goes on behind it. That is after
the shorter time if there are enough mistakes, with a clear one among them."""


class Coach:
    def __init__(self, context: MatchContext, documents: Documents, records: Records) -> None:
        self.reviews = Reviews(context.archive, context.searches)
        self.books = PuzzleBooks(documents, context.registry, context.today)
        self.records, self._searches = records, context.searches
        records.puzzles_due = self.books.count_due

    def add_exercises(self, practices: Practices) -> None:
        def show(place: PracticePlace, source: PuzzleSource, title: Phrase, now: float) -> None:
            exercise = OwnMistakes(source, place.asked.rules, now, practices.new_random())
            self._searches.prepare(Urgency.HINT)
            place.on_change = lambda state: replace(state, puzzle=exercise.state())
            place.show(exercise, title)

        def open_game(place: PracticePlace, now: float) -> None:
            source = _WorstMoves(self, place.player, place.asked.match, place.asked.seat, now)
            show(place, source, phrase("exercise_mistakes", "Fix your moves"), now)

        def open_due(place: PracticePlace, now: float) -> None:
            source = _DuePuzzles(self, place.player)
            show(place, source, phrase("exercise_puzzles", "Your puzzles"), now)

        practices.openers |= {"mistakes": open_game, "puzzles": open_due}


class _Remembering:
    """What every source does with a puzzle's result. Nothing is kept of a guest."""

    def __init__(self, coach: Coach, player: Player) -> None:
        self._coach, self._player = coach, player

    def note_miss(self, puzzle: Puzzle) -> bool:
        if self._player.owns_name:
            self._coach.books.note_miss(self._player.person, puzzle)
            self._coach.records.send_progress(self._player)
        return self._player.owns_name

    def note_fix(self, puzzle: Puzzle) -> None:
        coach, player = self._coach, self._player
        if player.owns_name and coach.books.note_fix(player.person, puzzle):
            coach.records.note(player, MISTAKES_FIXED, "count", 1)
        coach.records.send_progress(player)


class _WorstMoves(_Remembering):
    def __init__(self, coach: Coach, player: Player, match: str, seat: int, now: float) -> None:
        super().__init__(coach, player)
        self._match, self._seat = match, seat
        self._asked_at = now
        self._review = SeatReview()
        self._taken: list[Candidate] = []

    def count(self, now: float) -> int | None:
        try:
            review = self._coach.reviews.ask(self._match, self._seat, now, whole=False)
        except Refusal as refusal:
            raise PracticeError(refusal.phrase) from None
        if len(review.findings) >= len(self._review.findings):  # It may have had to start again.
            self._review = review
        found = min(PUZZLES_A_GAME, len(self._review.findings))
        is_good = found == PUZZLES_A_GAME and self._review.clear_ones
        wait = _PATIENCE_SECONDS if is_good else _LONGEST_WAIT_SECONDS
        is_enough = found and now >= self._asked_at + wait
        return found if is_enough or self._review.knows_worst else None

    def take(self) -> Puzzle:
        chosen = self._review.next_puzzle(self._taken)
        assert chosen
        self._taken.append(chosen[0])
        return chosen[1]


class _DuePuzzles(_Remembering):
    def __init__(self, coach: Coach, player: Player) -> None:
        super().__init__(coach, player)
        self._puzzles = coach.books.due(player.person, PUZZLES_A_GAME * player.owns_name)

    def count(self, now: float) -> int:
        return len(self._puzzles)

    def take(self) -> Puzzle:
        return self._puzzles.pop(0)
