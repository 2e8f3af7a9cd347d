"""Work that would delay a tick if it were done at once."""

from collections.abc import Generator
from typing import TypeVar

_T = TypeVar("_T")

Steps = Generator[None, None, _T]
"""Its caller takes every step, and lets the ticks run in between. So the hub can change at each."""
