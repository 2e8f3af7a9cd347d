"""A view's placements, found only when they are read.

They are listed by fewest keys, so there is no listing them without finding their keys. What can
wait is the whole list, which a bot that looks ahead never reads for most of its views.
"""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from msgspec import to_builtins

from tetris_core.engine.game import Game
from tetris_core.search.placements import Placement, placements


class LazyPlacements(Enum):
    """Stands in for the tuple inside a struct, where msgspec reads it without asking the class.

    It is an `Enum` with no members because that is the one kind of object whose value msgspec's
    encoders ask for. So a view can still be encoded with no hook, as in the first release.
    """

    _source: Game | tuple[Placement, ...]

    @classmethod
    def of(cls, game: Game) -> Any:
        """The game must not change afterwards."""
        lazy = object.__new__(cls)
        lazy._source = game
        return lazy

    def found(self) -> tuple[Placement, ...]:
        source = self._source
        if isinstance(source, Game):
            source = self._source = placements(source)
        return source

    def __getattr__(self, name: str) -> Any:
        # msgspec takes an enum's value to be made of builtin types already.
        return to_builtins(self.found()) if name == "_value_" else getattr(self.found(), name)

    def __iter__(self) -> Iterator[Placement]:
        return iter(self.found())

    def __len__(self) -> int:
        return len(self.found())

    def __getitem__(self, index: Any) -> Any:
        return self.found()[index]

    def __eq__(self, other: object) -> bool:
        return self.found() == other

    def __hash__(self) -> int:
        return hash(self.found())

    def __repr__(self) -> str:
        return repr(self.found())

    __str__ = __repr__

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return tuple, (self.found(),)


def resolve_on_reading(struct: type, field: str) -> None:
    """Make a struct's field give the real tuple in place of a `LazyPlacements`."""
    slot = getattr(struct, field)

    def read(instance: object) -> object:
        value = slot.__get__(instance)
        return value.found() if isinstance(value, LazyPlacements) else value

    setattr(struct, field, property(read, slot.__set__))
