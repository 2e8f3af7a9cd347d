"""The coach's review of one seat: for a program, for the viewer and for a game's results."""

from collections.abc import Awaitable, Callable
from operator import attrgetter
from typing import Final
from urllib.parse import parse_qs

import msgspec
import trio

from tetris_core.engine.setup import MAX_SEATS
from tetris_core.protocol.errors import ErrorCode
from tetris_core.review.puzzles import PUZZLES_A_GAME
from tetris_core.translation import phrase
from tetris_core.words.coaching import plain_fault
from tetris_core.words.review import summary
from tetris_server.coach.jobs import Finding
from tetris_server.coach.review import SeatReview
from tetris_server.coach.reviews import TOO_LONG, Reviews
from tetris_server.players.refusal import Refusal
from tetris_server.web.messages import JSON, HttpError, Request, Response

_AGAIN: Final = {"Retry-After": "1"}
_STATUSES: Final = {
    ErrorCode.NO_REPLAY: 404,
    ErrorCode.NO_SEAT: 404,
    ErrorCode.NOT_ALLOWED: 422,
    ErrorCode.BUSY: 503,
}
_SEATS: Final = {str(seat): seat for seat in range(MAX_SEATS)}


class ReviewRoutes:
    def __init__(self, reviews: Reviews, check: Callable[[str], Awaitable[None]]) -> None:
        """`check` raises HttpError unless the server has that match's replay."""
        self._reviews, self._check = reviews, check

    async def for_program(self, request: Request, match: str) -> Response:
        return await self._mistakes(request, match, attrgetter("report"))

    async def for_viewer(self, request: Request, match: str) -> Response:
        return await self._mistakes(request, match, attrgetter("shown"))

    async def worst(self, request: Request, match: str) -> Response:
        """The first puzzle's picture. Every results screen asks, so this never joins a queue."""
        review = await self._review(request, match, self._reviews.offer)
        body: dict[str, object] = {"pieces": review.pieces}
        if review.knows_worst and (chosen := review.next_puzzle(())):
            puzzle = chosen[1]
            body["worst"] = {
                "puzzles": min(PUZZLES_A_GAME, len(review.findings)),
                "move": puzzle.played,
                "fault": plain_fault(puzzle.reason, puzzle.played),
            }
        return _answer(body, is_ready=review.knows_worst)

    async def _mistakes(
        self, request: Request, match: str, form: Callable[[Finding], bytes]
    ) -> Response:
        review = await self._review(
            request, match, lambda *asked: self._reviews.ask(*asked, whole=True)
        )
        if review.is_cut:
            raise HttpError(422, TOO_LONG)
        findings = review.in_order()
        body = {
            "mistakes": [msgspec.Raw(form(it)) for it in findings],
            "pieces": review.pieces if review.is_played else None,
            "judged": review.judged,
            "summary": summary(findings, review.judged),
        }
        return _answer(body, is_ready=review.is_done)

    async def _review(
        self, request: Request, match: str, ask: Callable[[str, int, float], SeatReview]
    ) -> SeatReview:
        await self._check(match)
        seat = _SEATS.get(parse_qs(request.query).get("seat", [""])[-1])
        if seat is None:
            why = phrase("review_which_seat", "Say whose review, as in ?seat=0 for the first seat.")
            raise HttpError(400, why)
        try:
            return ask(match, seat, trio.current_time())
        except Refusal as refusal:
            status = _STATUSES.get(refusal.code, 500)
            again = {"Retry-After": "5"} if status == 503 else {}
            raise HttpError(status, refusal.phrase, again) from None


def _answer(body: object, *, is_ready: bool) -> Response:
    status, headers = (200, JSON) if is_ready else (202, JSON | _AGAIN)
    return Response(status, headers, msgspec.json.encode(body))
