"""The bounds of the values that travel to a client. Decoding refuses a value outside them.

The pages' readers are generated from these annotations. There a plain `int` is never negative.
"""

from typing import Annotated, Final

from msgspec import Meta

from tetris_core.engine.units import MAX_TICKS

MAX_GARBAGE: Final = 100_000
"""Far more rows than any match sends."""

Signed = Annotated[int, Meta(ge=-(2**53))]
Positive = Annotated[int, Meta(ge=1)]
Ticks = Annotated[int, Meta(ge=0, le=MAX_TICKS)]
GarbageRows = Annotated[int, Meta(ge=0, le=MAX_GARBAGE)]
BatchRows = Annotated[int, Meta(ge=1, le=MAX_GARBAGE)]
