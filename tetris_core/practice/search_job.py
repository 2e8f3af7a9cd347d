"""A search that an exercise waits for.

The window runs one for a part of each frame, and the server has a worker process run all of it.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

_T = TypeVar("_T")


@dataclass(eq=False)
class SearchJob(Generic[_T]):
    work: Callable[[], Generator[None, None, _T]]
    """It must pickle, and shares nothing with the exercise. It pauses every millisecond or so."""
    then: Callable[[_T], None]
    is_long: bool = False
    """Whether it may take seconds, so that nobody's hint should wait behind it."""

    @cached_property
    def steps(self) -> Generator[None, None, _T]:
        return self.work()


def run_to_end(work: Callable[[], Generator[None, None, _T]]) -> _T:
    steps: Iterator[None] = work()
    try:
        while True:
            next(steps)
    except StopIteration as end:
        answer: _T = end.value
        return answer
