"""When each season began, and which events the organiser has left out of the points."""

from collections.abc import Callable
from datetime import datetime
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.audit import AuditLog
from tetris_server.players.documents import Documents
from tetris_server.players.refusal import Refusal
from tetris_server.season.corrected_sets import CorrectedSets

MAX_SEASONS: Final = 1000
NO_SUCH_SEASON: Final = phrase("no_such_season", "There is no such season.")
_KEY: Final = "seasons"


class Season(Struct, frozen=True):
    number: int
    began: datetime | None
    """None for the first, which has everything before the second."""
    ended: datetime | None


class Calendar(Struct, frozen=True):
    starts: tuple[datetime, ...] = ()
    """When each season but the first began, in order."""
    left_out: frozenset[str] = frozenset()
    """The ids of events."""


class Seasons:
    def __init__(
        self, documents: Documents, audit: AuditLog, today: Callable[[], datetime]
    ) -> None:
        self._documents, self._audit, self._today = documents, audit, today
        self.calendar = next(documents.take(_KEY, Calendar), Calendar())
        self.corrected_sets = CorrectedSets(documents)

    @property
    def current(self) -> Season:
        return self.numbered(len(self.calendar.starts) + 1)

    def all(self) -> list[Season]:
        return [self.numbered(number) for number in range(1, self.current.number + 1)]

    def numbered(self, number: int) -> Season:
        edges = (None, *self.calendar.starts, None)
        if not 1 <= number < len(edges):
            raise Refusal(ErrorCode.NO_ROOM, NO_SUCH_SEASON)
        return Season(number, edges[number - 1], edges[number])

    def start(self) -> Season:
        starts = self.calendar.starts
        if self.current.number >= MAX_SEASONS:
            why = phrase("too_many_seasons", "A server keeps {limit} seasons.", limit=MAX_SEASONS)
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        # The host's clock may have been put back since the last one.
        self._save(replace(self.calendar, starts=(*starts, max((self._today(), *starts[-1:])))))
        number = self.current.number
        self._audit.action(phrase("you_began_season", "You started season {number}", number=number))
        return self.current

    def undo_start(self, number: int) -> None:
        """The number keeps a request that is sent twice from undoing two."""
        if self.numbered(number) != self.current or number == 1:
            why = phrase("not_latest_season", "Only the latest new season can be undone.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        self._save(replace(self.calendar, starts=self.calendar.starts[:-1]))
        self._audit.action(
            phrase("you_undid_season", "You undid the start of season {number}", number=number)
        )

    def set_left_out(self, event: str, name: str, left_out: bool) -> None:
        before = self.calendar.left_out
        after = before | {event} if left_out else before - {event}
        if after != before:
            self._save(replace(self.calendar, left_out=after))
            self._audit.action(
                phrase("you_left_out_event", "You left {name} out of the points", name=name)
                if left_out
                else phrase("you_counted_event", "You put {name} back in the points", name=name)
            )

    def _save(self, calendar: Calendar) -> None:
        self.calendar = calendar
        self._documents.save(_KEY, calendar)
