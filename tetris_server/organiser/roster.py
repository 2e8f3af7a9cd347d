"""What the organiser does with class lists. Each action is logged, or raises Refusal."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import quoted
from tetris_core.translation import phrase, plural_phrase
from tetris_server.class_lists.class_list import Pupil
from tetris_server.class_lists.limits import MAX_LISTED
from tetris_server.class_lists.marks import alias_of, is_firm
from tetris_server.organiser.finding import person_named
from tetris_server.organiser.pupil_labels import Labeller
from tetris_server.organiser.steps import Steps
from tetris_server.players.person import Listed, Person
from tetris_server.players.refusal import Refusal
from tetris_server.session.hub import Hub

NOT_LISTED: Final = phrase("nobody_listed", "Nobody of that name is on a class list.")


class Loaded(Struct, frozen=True, rename={"class_name": "class"}):
    """What became of one row. In a preview, whatever does not exist yet is None."""

    name: str
    code: str | None
    id: str | None
    listed_name: str
    class_name: str
    row: int
    status: Literal["new", "listed", "player"]
    """A "player" was known to the server under this very name, but was on no list."""
    namesake: bool
    """Whether the name needed a class or a number after it."""
    was: str | None = None
    """The name that the list had for them before, if it was another."""
    was_in: str | None = None
    """Likewise their class."""


class Missing(Struct, frozen=True, rename={"class_name": "class"}):
    id: str
    name: str
    listed_name: str
    class_name: str


class Roster:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._registry = hub.registry

    def listed(self) -> Steps[list[tuple[Person, Listed]]]:
        """Every line, in the order of its coming. A player has several after a merge."""
        found = []
        for person in self._registry:
            if person.listed:
                found.append((person, person.listed))
            yield
        return sorted(found, key=lambda it: it[1].place)

    def load(
        self, pupils: Sequence[Pupil], now: Callable[[], float], *, save: bool
    ) -> Steps[tuple[list[Loaded], list[Missing]]]:
        """Nobody is taken off a list, since this one may hold only a latecomer."""
        lines = yield from self.listed()
        added = sum(it.line is None for it in pupils)
        if added and (len(lines) + added > MAX_LISTED or self._registry.is_full):
            why = phrase(
                "lists_full",
                "The server has no room for more pupils. Its lists hold at most {limit}.",
                limit=MAX_LISTED,
            )
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        places = count(lines[-1][1].place + 1 if lines else 1)
        labels = Labeller(self._hub)
        for pupil in pupils:
            labels.expect(pupil)
            yield
        loaded = []
        for pupil in pupils:
            person = self._registry.record(pupil.line or "")
            if person and person.listed:
                loaded.append((yield from self._relist(person, pupil, labels, now, save)))
            else:
                loaded.append((yield from self._enlist(pupil, next(places), labels, now, save)))
            yield
        if save:
            self._hub.audit.action(
                plural_phrase(
                    "you_loaded_list",
                    "You loaded a class list of {count} name",
                    "You loaded a class list of {count} names",
                    len(pupils),
                )
            )
        return loaded, (yield from self._missing(lines, loaded))

    def replace_card(self, name: str) -> str:
        """The old card stops working. Devices that it has let in stay the player's."""
        person, records = self._records_of(name)
        codes = [self._registry.issue_card(it, it.listed) for it in records if it.listed]
        self._hub.audit.action(
            phrase("you_replaced_card", "You gave {name} a new card", name=quoted(person.name))
        )
        return codes[0]

    def remove(self, name: str, now: float) -> None:
        """The player stays, with their results and their devices."""
        registry = self._registry
        person, records = self._records_of(name)
        self._hub.audit.action(
            phrase("you_unlisted", "You took {name} off the class list", name=quoted(person.name))
        )
        for record in records:
            with registry.changing(record):
                record.listed = None
                # With neither a card nor a device, nobody could ever use the name again.
                record.free = not registry.devices_of(person)
        self._hub.labels.settle(person, now)

    def _records_of(self, name: str) -> tuple[Person, list[Person]]:
        person = person_named(self._registry, name)
        if records := [it for it in self._registry.family(person) if it.listed]:
            return person, records
        raise Refusal(ErrorCode.NO_PLAYER, NOT_LISTED)

    def _enlist(
        self, pupil: Pupil, place: int, labels: Labeller, now: Callable[[], float], save: bool
    ) -> Steps[Loaded]:
        registry = self._registry
        label, tag, person = yield from labels.choose(pupil)
        status: Literal["new", "player"] = "player" if person else "new"
        listed = Listed(
            pupil.name, label, pupil.class_name, pupil.mark, "", tag, _alias(pupil), place
        )
        code = None
        if save:
            person = person or registry.make(label)
            if (whole := registry.whole(person)) is not person:
                whole.free = False
                registry.save(whole)
            code = registry.issue_card(person, listed)
            if status == "new":  # Nobody has seen the name, so nobody need be told of a change.
                self._hub.labels.policy.settle(person)
            else:
                self._hub.labels.settle(registry.whole(person), now())
        shown = person and registry.whole(person)
        name, id = (shown.name, shown.id) if shown else (label, None)
        return Loaded(name, code, id, pupil.name, listed.group, pupil.row, status, bool(tag))

    def _relist(
        self, person: Person, pupil: Pupil, labels: Labeller, now: Callable[[], float], save: bool
    ) -> Steps[Loaded]:
        registry, old = self._registry, person.listed
        assert old
        label, tag = old.label, old.tag
        if pupil.name != old.name:
            label, tag, _ = yield from labels.choose(pupil, person)
        keeps_mark = not pupil.mark or (is_firm(old.key) and not is_firm(pupil.mark))
        new = replace(
            person.listed or old,  # The card may have been replaced between two steps.
            name=pupil.name,
            label=label,
            tag=tag,
            group=pupil.class_name or old.group,
            key=old.key if keeps_mark else pupil.mark,
            alias=_alias(pupil) or (old.alias if pupil.name == old.name else ""),
        )
        # A name that the child or the organiser has chosen since is left alone.
        follows_list = person.own_name == old.label != label and not (
            person.merged_into or person.is_renamed
        )
        if save and person.listed and new != person.listed:
            with registry.changing(person):
                person.listed = new
            if follows_list:
                self._hub.labels.rename(person, label, now())
            self._hub.labels.settle(registry.whole(person), now())
        whole = registry.whole(person)
        name = label if follows_list and not person.cover else whole.name
        return Loaded(
            name, new.card, whole.id, new.name, new.group, pupil.row, "listed", bool(tag),
            old.name if old.name != new.name else None,
            old.group if old.group != new.group else None,
        )  # fmt: skip

    def _missing(
        self, lines: Sequence[tuple[Person, Listed]], loaded: Sequence[Loaded]
    ) -> Steps[list[Missing]]:
        """Those of the list's classes whom it does not have."""
        classes = {it.class_name for it in loaded} | {it.was_in for it in loaded}
        seen, missing = {it.id for it in loaded}, []
        for person, listed in lines:
            if listed.group in classes and (whole := self._registry.whole(person)).id not in seen:
                seen.add(whole.id)
                missing.append(Missing(whole.id, whole.name, listed.name, listed.group))
            yield
        return missing


def _alias(pupil: Pupil) -> str:
    return "" if pupil.plain_name == pupil.name else alias_of(pupil.plain_name)
