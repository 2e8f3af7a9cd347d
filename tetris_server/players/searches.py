"""How the server's logic has slow work done for a player: a bot's move, a hint or a review.

Each urgency has its own processes, at its own priority below the ticks', so the system breaks off
a review to find a bot's move. Within an urgency an owner has one job under way at a time, so
owners take turns, and long work should come as several short jobs.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Final, Protocol, TypeVar

from tetris_core.translation import phrase

_T = TypeVar("_T")

SHARE: Final = 4
"""The jobs of one urgency that an owner may have waiting or under way."""
SHARE_USED: Final = phrase(
    "search_share_used", "The server is still working on what you asked for. Wait a moment."
)
WORKERS_FULL: Final = phrase(
    "search_workers_full", "The server has too much to think about just now. Try again soon."
)

Cancel = Callable[[], None]


class Urgency(Enum):
    MOVE = auto()
    HINT = auto()
    REVIEW = auto()
    BULK = auto()


class Searches(Protocol):
    def processes(self, urgency: Urgency) -> int:
        """How many such jobs can run at once."""

    def submit(
        self,
        urgency: Urgency,
        owner: str,
        job: Callable[[], _T],
        then: Callable[[_T | None, float], None],
    ) -> Cancel:
        """Raises Refusal if the owner's share or the queue is full.

        The job and its answer are pickled, the job only when its turn comes: so give it copies.
        `then` is called between ticks, with the time, unless the job has been cancelled. Its answer
        is None if the job failed, which is logged.
        """

    def prepare(self, urgency: Urgency) -> None:
        """Such jobs are likely soon, so start their processes now. This costs next to nothing."""
