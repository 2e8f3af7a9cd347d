"""Taking the steps of an organiser's long action, with the ticks in between."""

from typing import Final, TypeVar, cast

import trio

from tetris_server.organiser.steps import Steps

WORK_SECONDS: Final = 0.002
"""Steps are taken for this long at a time, and then the ticks have as long."""

_T = TypeVar("_T")


async def paced(steps: Steps[_T]) -> _T:
    while True:
        rest_at = trio.current_time() + WORK_SECONDS
        try:
            while trio.current_time() < rest_at:
                next(steps)
        except StopIteration as end:
            return cast(_T, end.value)
        await trio.sleep(WORK_SECONDS)
