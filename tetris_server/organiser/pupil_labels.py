"""The name that a list gives a pupil on the screen: "Sam Day", "Sam Day (5B)", "Sam Day (2)"."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Final

from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import cut_name, name_key
from tetris_server.class_lists.class_list import Pupil
from tetris_server.organiser.steps import Steps
from tetris_server.players.look_alikes import skeleton
from tetris_server.players.person import Person
from tetris_server.session.hub import Hub

_LONGEST_TAG: Final = 8


class Labeller:
    """One of these serves one loading of a list."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._registry = hub.registry
        self._expected = Counter[str]()
        self._chosen: set[str] = set()
        """Their skeletons. In a preview the registry does not hold them."""
        self._first_class: dict[str, str] = {}
        self._numbers: dict[str, Iterator[int]] = {}

    def expect(self, pupil: Pupil) -> None:
        key = name_key(pupil.short_name)
        self._expected[key] += pupil.line is None
        self._first_class.setdefault(key, pupil.class_name)

    def choose(
        self, pupil: Pupil, own: Person | None = None
    ) -> Steps[tuple[str, str, Person | None]]:
        """The label, its tag, and the unlisted player who has that name and is taken for the child.

        `own` is the pupil's record, if they have one already.
        """
        family = self._registry.family(self._registry.whole(own)) if own else []
        for tag in self._tags(pupil):
            label = _tagged(pupil.short_name, tag)
            if (looks := skeleton(label)) not in self._chosen:
                holder = None if own else self._unlisted(label)
                if holder and not tag and self._is_contested(pupil):
                    holder = None
                if holder or self._registry.names.is_free(label, family):
                    self._chosen.add(looks)
                    return label, tag, holder
            yield
        raise AssertionError("the numbers have no end")

    def _tags(self, pupil: Pupil) -> Iterator[str]:
        yield ""
        holder = self._registry.named(pupil.short_name)
        rival = holder and self._registry.listing_of(holder)
        key = name_key(pupil.short_name)
        rival_class = rival.group if rival else self._first_class[key]
        if pupil.class_name != rival_class and 0 < len(pupil.class_name) <= _LONGEST_TAG:
            yield f"({pupil.class_name})"
        for number in self._numbers.setdefault(key, count(2)):
            yield f"({number})"

    def _unlisted(self, name: str) -> Person | None:
        """A bot or a projector is no child, and a nickname that the server made up is no name."""
        if not (holder := self._registry.names.holder_of(name)):
            return None
        whole = self._registry.whole(holder)
        here = self._hub.sessions.of(whole)
        is_program = here and (here.bot or here.role != "player")
        is_called = holder.is_renamed or name_key(holder.own_name) == name_key(name)
        return (
            holder if is_called and not (is_program or self._registry.listing_of(whole)) else None
        )

    def _is_contested(self, pupil: Pupil) -> bool:
        """Whether the one player of this name could be either of two new pupils."""
        is_shared = self._expected[name_key(pupil.short_name)] > 1
        return is_shared and not self._unlisted(_tagged(pupil.short_name, "(2)"))


def _tagged(name: str, tag: str) -> str:
    return f"{cut_name(name, MAX_NAME_LENGTH - len(tag) - 1)} {tag}" if tag else name
