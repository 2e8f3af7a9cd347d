"""Which results the organiser has asked for."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from typing import Final
from zoneinfo import ZoneInfo

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.players.refusal import Refusal

MAX_OFFSET_MINUTES: Final = 14 * 60
_YEARS: Final = range(1970, 9999)


@dataclass(frozen=True, slots=True)
class Selection:
    """Every part that is given must hold. A match belongs to the day on which it began."""

    room: str = ""
    tournament: str = ""
    first: date | None = None
    last: date | None = None
    zone: tzinfo = UTC

    @classmethod
    def parse(
        cls,
        room: str = "",
        tournament: str = "",
        first: str = "",
        last: str = "",
        utc_offset: str = "",
        zone: str = "",
    ) -> "Selection":
        """`utc_offset` is in minutes east of UTC."""
        start, end = _day(first), _day(last)
        if start and end and start > end:
            raise Refusal(
                ErrorCode.BAD_SETTING,
                phrase("days_reversed", "The first day, {day}, is after the last.", day=str(start)),
            )
        fixed = _fixed_zone(utc_offset.strip()) if utc_offset.strip() else None
        return cls(room.strip(), tournament.strip(), start, end, zone_of(zone, fixed) or UTC)

    def names(self) -> dict[str, str]:
        """The columns of `matches` that must be equal to something."""
        wanted = {"room_key": self.room, "tournament_key": self.tournament}
        return {
            column: name_key(name.encode(errors="replace").decode())
            for column, name in wanted.items()
            if name
        }

    def span(self) -> tuple[str, str]:
        """Texts that every stored date of the selection sorts between."""
        return (
            self._midnight(self.first) if self.first else "",
            self._midnight(self.last + timedelta(days=1)) if self.last else "~",
        )

    def local_time(self, stored: str) -> str:
        """In the form that a spreadsheet reads as a date and time."""
        return f"{datetime.fromisoformat(stored).astimezone(self.zone):%Y-%m-%d %H:%M:%S}"

    def day_of(self, stored: str) -> date:
        return datetime.fromisoformat(stored).astimezone(self.zone).date()

    def _midnight(self, day: date) -> str:
        return f"{datetime.combine(day, time(), self.zone).astimezone(UTC):%Y-%m-%dT%H:%M:%S}"


def _day(text: str) -> date | None:
    if not text:
        return None
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).year in _YEARS:
            return day
    raise Refusal(
        ErrorCode.BAD_SETTING,
        phrase("not_a_date", "{text} is not a date such as 2030-01-31.", text=repr(text[:40])),
    )


def zone_of(name: str, otherwise: tzinfo | None) -> tzinfo | None:
    """A browser may name a zone that is newer than the server's, so it gives an offset too."""
    # `ZoneInfo` opens a file and imports a package by this name, so it gets no dots.
    if re.fullmatch(r"[\w+-]{1,30}(/[\w+-]{1,30}){0,2}", name, re.ASCII):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    if otherwise or not name:
        return otherwise
    raise Refusal(
        ErrorCode.BAD_SETTING,
        phrase(
            "bad_zone", "{text} is not a time zone such as Europe/Berlin.", text=repr(name[:40])
        ),
    )


def _fixed_zone(minutes: str) -> timezone:
    if not re.fullmatch(r"[+-]?[0-9]{1,3}", minutes) or abs(int(minutes)) > MAX_OFFSET_MINUTES:
        raise Refusal(
            ErrorCode.BAD_SETTING,
            phrase(
                "bad_utc_offset",
                "The offset from UTC is in minutes, from -{limit} to {limit}, and not {text}.",
                limit=MAX_OFFSET_MINUTES,
                text=repr(minutes[:40]),
            ),
        )
    return timezone(timedelta(minutes=int(minutes)))
