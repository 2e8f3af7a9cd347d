"""Work on every player, done between the ticks."""

from collections.abc import Iterable
from typing import Final, TypeVar

import trio

WORK_SECONDS: Final = 0.002

_T = TypeVar("_T")


async def little_by_little(steps: Iterable[_T | None]) -> list[_T]:
    """Take every step, resting for as long as they work. Returns what they gave, but for None."""
    found, rest_at = [], trio.current_time() + WORK_SECONDS
    for step in steps:
        if step is not None:
            found.append(step)
        if trio.current_time() >= rest_at:
            await trio.sleep(WORK_SECONDS)
            rest_at = trio.current_time() + WORK_SECONDS
    return found
