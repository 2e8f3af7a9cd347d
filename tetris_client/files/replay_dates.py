"""When a replay was played, in this machine's time zone."""

from datetime import UTC, datetime

from tetris_core.replay.records import Header
from tetris_core.translation import tr


def began(header: Header) -> datetime | None:
    """In the local time zone. None if the file's date is not one."""
    try:
        date = datetime.fromisoformat(header.date)
        return date.replace(tzinfo=date.tzinfo or UTC).astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def date_text(header: Header) -> str:
    date = began(header)
    return f"{date:%Y-%m-%d %H:%M}" if date else tr("Unknown date")
