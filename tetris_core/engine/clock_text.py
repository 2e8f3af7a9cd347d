"""Ticks as people read them."""

from tetris_core.engine.units import TICKS_PER_SECOND


def clock_text(ticks: int, *, exact: bool = False) -> str:
    """Such as 3:12; or, if exact, 3:12.017, which no other tick shares."""
    seconds, rest = divmod(ticks, TICKS_PER_SECOND)
    text = f"{seconds // 60}:{seconds % 60:02}"
    return f"{text}.{round(rest * 1000 / TICKS_PER_SECOND):03}" if exact else text
