"""Long work on a storage thread, paced so that ticks get the interpreter's lock in time."""

import time
from collections.abc import Iterable, Iterator
from typing import Final, TypeVar

WORK_SECONDS: Final = 0.001
REST_SECONDS: Final = 0.0002

_T = TypeVar("_T")


def paced(items: Iterable[_T]) -> Iterator[_T]:
    """Without a rest, the trio thread would wait up to 5 ms after each of its system calls."""
    rest_at = time.perf_counter() + WORK_SECONDS
    for item in items:
        yield item
        if time.perf_counter() >= rest_at:
            time.sleep(REST_SECONDS)
            rest_at = time.perf_counter() + WORK_SECONDS
