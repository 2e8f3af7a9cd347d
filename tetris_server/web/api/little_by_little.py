"""Work on every player, done between the ticks."""

from collections.abc import Iterable, Iterator
from typing import Final, TypeVar

import trio

from tetris_server.organiser.steps import Steps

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


async def result_of(steps: Steps[_T]) -> _T:
    """The same for steps that end by returning their answer."""

    def then_the_answer() -> Iterator[tuple[_T] | None]:
        yield ((yield from steps),)

    ((answer,),) = await little_by_little(then_the_answer())
    return answer
