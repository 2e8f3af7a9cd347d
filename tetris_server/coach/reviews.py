"""The server's reviews: each made once, for all who ask, and only while somebody is asking.

A match is played through once, which ranks every seat's pieces by how much harm they seem to do.
A seat's pieces are then judged a few at a time, the most suspect first. Whoever has nothing to look
at yet goes first, and then whoever has too few mistakes for a game's puzzles. Equals take turns.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Final, NamedTuple, TypeVar

from tetris_core.protocol.errors import ErrorCode
from tetris_core.review.puzzles import PUZZLES_A_GAME
from tetris_core.translation import Phrase, phrase
from tetris_server.coach.jobs import Finding, Part, begin_playing, judge_pieces, play_on
from tetris_server.coach.review import MatchReview, SeatReview
from tetris_server.match.archive import NO_SUCH_REPLAY, Archive, Chunk
from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import Searches, Urgency

_T = TypeVar("_T")

MOST_WANTED: Final = 128
"""Reviews that may be under way."""
MOST_KEPT: Final = 512
MOST_BYTES: Final = 32 * 1024 * 1024
MOST_FILE_BYTES: Final = 2 * 1024 * 1024
WANTED_SECONDS: Final = 30
"""A review stands still once nobody has asked for it for this long."""

_JOBS_AT_ONCE: Final = 5
"""Enough to keep the workers busy, and so few that a newcomer's turn comes soon."""

TOO_LONG: Final = phrase(
    "review_too_long",
    "This game is too long for the server's coach. Download it, and review it with tetris-replay.",
)
_BUSY: Final = phrase("coach_busy", "The coach is helping too many players. Try again soon.")
FAILED: Final = phrase("review_failed", "The coach could not look at this game. Try again later.")


class _Key(NamedTuple):
    match: str
    seat: int


@dataclass(slots=True)
class _Wish:
    turn: int
    until: float = 0
    whole_until: float = 0
    """Until when the worst moves are wanted, and until when every mistake is."""
    is_judging: bool = False


class Reviews:
    def __init__(self, archive: Archive, searches: Searches) -> None:
        self._archive, self._searches = archive, searches
        self._matches: dict[str, MatchReview] = {}
        """The least recently asked for is first."""
        self._wishes: dict[_Key, _Wish] = {}
        self._turns = count()
        self._jobs = 0

    def ask(self, match: str, seat: int, now: float, *, whole: bool) -> SeatReview:
        """The review as it stands. Ask again for more. Raises Refusal.

        Unless it is wanted `whole`, it goes only as far as `knows_worst`.
        """
        key, found = _Key(match, seat), self._found(match, seat)
        if found.is_done if whole else found.knows_worst:
            return found
        if key not in self._wishes:
            self._drop_wishes(now)
            if len(self._wishes) >= MOST_WANTED:
                raise Refusal(ErrorCode.BUSY, _BUSY)
            self._wishes[key] = _Wish(next(self._turns))
        self._matches.setdefault(match, MatchReview())
        wish = self._wishes[key]
        wish.until = now + WANTED_SECONDS
        if whole:
            wish.whole_until = wish.until
        self._start_jobs(now)
        return self._found(match, seat)

    def offer(self, match: str, seat: int, now: float) -> SeatReview:
        """As `ask`, for worst moves that nobody has asked to see. It waits for an idle coach."""
        self._drop_wishes(now)
        if self._wishes and _Key(match, seat) not in self._wishes:
            return self._found(match, seat)
        return self.ask(match, seat, now, whole=False)

    def _found(self, match: str, seat: int) -> SeatReview:
        if not (review := self._matches.pop(match, None)):
            return SeatReview()
        # Only a fault of the file itself would come again, so after any other there is a new try.
        if not review.problem or review.problem.code == ErrorCode.NOT_ALLOWED:
            self._matches[match] = review
        if review.problem:
            raise Refusal(review.problem.code, review.problem.phrase)
        if 0 < len(review.seats) <= seat:
            why = phrase("review_no_seat", "That match has no seat {seat}.", seat=str(seat))
            raise Refusal(ErrorCode.NO_SEAT, why)
        return review.seats[seat] if review.seats else SeatReview()

    def _drop_wishes(self, now: float) -> None:
        def needs_work(key: _Key, wish: _Wish) -> bool:
            review = self._matches.get(key.match)
            if not review or review.problem or now > wish.until:
                return False
            if not review.is_played:
                return key.seat < len(review.seats) or not review.seats
            if key.seat >= len(review.seats):
                return False
            seat = review.seats[key.seat]
            return not (seat.is_done if now <= wish.whole_until else seat.knows_worst)

        wishes = self._wishes.items()
        self._wishes = {key: it for key, it in wishes if it.is_judging or needs_work(key, it)}

    def _start_jobs(self, now: float) -> None:
        def rank(key: _Key) -> tuple[bool, bool, bool, int]:
            seats = self._matches[key.match].seats
            seat = seats[key.seat] if seats else SeatReview()
            has_enough = len(seat.findings) >= PUZZLES_A_GAME
            return seat.knows_worst, has_enough, seat.has_something, self._wishes[key].turn

        while self._jobs < _JOBS_AT_ONCE:
            self._drop_wishes(now)
            free = [
                key
                for key, wish in self._wishes.items()
                if not (wish.is_judging or self._matches[key.match].is_playing)
            ]
            if not free:
                return
            key = min(free, key=rank)
            review, wish = self._matches[key.match], self._wishes[key]
            wish.turn = next(self._turns)
            if review.is_played:
                self._judge(key, review, wish)
            elif review.playback:
                self._play(key.match, review, partial(play_on, review.playback))
            else:
                review.is_playing = True
                self._jobs += 1
                self._read(key.match, review, b"")

    def _read(self, match: str, review: MatchReview, start: bytes) -> None:
        def go_on(chunk: Chunk | None) -> None:
            if chunk and chunk.data and len(start + chunk.data) < chunk.size <= MOST_FILE_BYTES:
                self._read(match, review, start + chunk.data)
                return
            self._jobs -= 1
            if not chunk:
                review.problem = Refusal(ErrorCode.NO_REPLAY, NO_SUCH_REPLAY)
            elif chunk.size > MOST_FILE_BYTES:
                review.problem = Refusal(ErrorCode.NOT_ALLOWED, TOO_LONG)
            else:
                self._play(match, review, partial(begin_playing, start + chunk.data))
            self._make_room()

        self._archive.read(match, len(start), go_on)

    def _play(self, match: str, review: MatchReview, job: Callable[[], Part | Phrase]) -> None:
        def add(part: Part | Phrase | None) -> None:
            review.is_playing = False
            if isinstance(part, Phrase):
                # Translators: Such as "This replay cannot be reviewed: it is empty."
                why = phrase("review_damaged", "This replay cannot be reviewed: {why}.", why=part)
                review.problem = Refusal(ErrorCode.NOT_ALLOWED, why)
            elif part:
                review.add_part(part)

        review.is_playing = True
        self._submit(match, review, job, add)

    def _judge(self, key: _Key, review: MatchReview, wish: _Wish) -> None:
        def add(findings: list[Finding] | None) -> None:
            wish.is_judging = False
            if findings is not None:
                review.add_findings(seat, len(moments), findings)

        assert review.setup
        seat, wish.is_judging = review.seats[key.seat], True
        moments = seat.most_suspect()
        job = partial(judge_pieces, review.setup, key.seat, moments)
        self._submit(f"{key.match} {key.seat}", review, job, add)

    def _submit(
        self,
        owner: str,
        review: MatchReview,
        job: Callable[[], _T],
        add: Callable[[_T | None], None],
    ) -> None:
        def finish(answer: _T | None, now: float) -> None:
            self._jobs -= 1
            add(answer)
            if answer is None:
                review.problem = Refusal(ErrorCode.NOT_RECORDED, FAILED)
            self._make_room()
            self._start_jobs(now)

        try:
            self._searches.submit(Urgency.REVIEW, owner, job, finish)
            self._jobs += 1
        except Refusal as refusal:
            add(None)
            review.problem = Refusal(ErrorCode.BUSY, refusal.phrase)

    def _make_room(self) -> None:
        """Reviews that nobody wants go first, oldest first, and then the largest of the others."""
        matches, wanted = self._matches, {key.match for key in self._wishes}
        size = sum(it.size for it in matches.values())
        if size <= MOST_BYTES and len(matches) <= MOST_KEPT:
            return
        for match in [it for it in matches if it not in wanted]:
            if size > MOST_BYTES or len(matches) > MOST_KEPT:
                size -= matches.pop(match).size
        while size > MOST_BYTES:
            match = max(matches, key=lambda it: matches[it].size)
            size -= matches[match].size
            matches[match] = MatchReview(problem=Refusal(ErrorCode.BUSY, _BUSY))
