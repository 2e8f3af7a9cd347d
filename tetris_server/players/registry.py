"""Every player whom the server knows, by id, name, device and code.

Each is stored as a document, so a change to one shares a transaction with whatever else the same
action changed. A guest, who owns no name, is here only while connected, unless something is saved.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Final

from msgspec.structs import replace

from tetris_core.protocol.names import name_key
from tetris_core.protocol.proof import HINT_DIGITS
from tetris_server.players.codes import CODE_SECONDS, new_code
from tetris_server.players.documents import Documents
from tetris_server.players.look_alikes import skeleton, skeletons
from tetris_server.players.name_index import NameIndex
from tetris_server.players.naming import short_forms
from tetris_server.players.person import Device, Listed, OneTimeCode, Person, guest_id

MAX_PLAYERS: Final = 100_000
MAX_DEVICES: Final = 16
"""Past this many, a player loses the device that they used longest ago."""
FORMER_NAMES: Final = 6
PREFIX: Final = "player/"
FORGOTTEN: Final = "forgotten/"
FORGETTING: Final = "forgetting/"
"""Under this is an order for each player of whom something is still to be removed."""


class Registry:
    def __init__(
        self, documents: Documents, random_bits: Callable[[int], int], today: Callable[[], datetime]
    ) -> None:
        self.names = NameIndex()
        self.renamed: dict[Person, None] = {}
        """Those whose names the organiser has chosen."""
        self.merged: dict[Person, None] = {}
        """Those who have been merged into others."""
        self.tagged: dict[Person, Listed] = {}
        """Pupils whom a tag, such as "(2)", tells from someone else of their name."""
        self._documents = documents
        self._random_bits = random_bits
        self._today = today
        self._by_id: dict[str, Person] = {}
        self._guests: set[Person] = set()
        self._by_device: dict[str, list[Person]] = {}
        self._devices_by_hint: dict[str, str] = {}
        self._by_code: dict[str, Person] = {}
        self._by_short_form: dict[str, set[Person]] = {}
        self.forgotten = set(documents.take(FORGOTTEN, str))
        """Their ids, so that a device which remembers one does not bring the name back."""
        self._index(list(documents.take(PREFIX, Person)))

    # Finding

    def __iter__(self) -> Iterator[Person]:
        """Those who were merged into others come too."""
        return iter(list(self._by_id.values()))

    @property
    def is_full(self) -> bool:
        return len(self._by_id) - len(self._guests) >= MAX_PLAYERS

    def record(self, id: str) -> Person | None:
        """The very one with this id, even if they have been merged into another."""
        return self._by_id.get(id)

    def get(self, id: str) -> Person | None:
        """Whoever the id now stands for."""
        return self.whole(person) if (person := self._by_id.get(id)) else None

    def whole(self, person: Person) -> Person:
        while person.merged_into and (into := self._by_id.get(person.merged_into)):
            person = into
        return person

    def family(self, person: Person) -> list[Person]:
        """The player, and all who were merged into them."""
        return [person, *(self._by_id[id] for id in person.parts if id in self._by_id)]

    def recall(self, id: str, name: str) -> Person:
        """For something that was stored with an id and a name, which may be a guest's."""
        return self.get(id) or Person(id, name, free=True)

    def name_of(self, id: str, otherwise: str) -> str:
        return person.name if (person := self.get(id)) else otherwise

    def named(self, name: str) -> Person | None:
        """By any name that is theirs, shown or not."""
        return self.whole(person) if (person := self.names.holder_of(name)) else None

    def pupils_called(self, name: str) -> set[Person]:
        """By a short form of their name on a class list, such as their first name."""
        return set(map(self.whole, self._by_short_form.get(name_key(name).rstrip("."), ())))

    def id_shown_as(self, name: str) -> str:
        """For a player's question. A name that is covered leads to nobody."""
        holder = self.names.holder_of(name)
        if holder and name_key(holder.name) == name_key(name):
            whole = self.whole(holder)
            if whole is holder or not whole.cover:
                return whole.id
        return self._unused_guest_id(name)

    def guest_id(self, name: str) -> str:
        """A guest who has the name of a forgotten one is someone new."""
        id = guest_id(name)
        while id in self.forgotten:
            id = guest_id(id)
        return id

    def with_code(self, code: str) -> Person | None:
        """The record that holds the code, which may have been merged into another."""
        person = self._by_code.get(code)
        once = person and person.code
        return None if once and once.text == code and once.expires <= self._today() else person

    def on_device(self, device: str) -> list[Person]:
        return list(dict.fromkeys(map(self.whole, self._by_device.get(device, ()))))

    def device_hinted(self, hint: str) -> str | None:
        return self._devices_by_hint.get(hint)

    def asked_for(self, device: str, name: str, *, typed: bool) -> Person | None:
        """The one of a device's players whom this name means.

        A device may remember a name that has since changed. But a name that was just typed there
        may be another child's, so it must be a present one.
        """
        key, players = name_key(name), self.on_device(device)
        for person in players:
            if person.cover and name_key(person.own_name) == key:
                return person
        if (holder := self.named(name)) and holder in players:
            return holder
        is_released = self.is_released(name)
        for person in () if typed else players:
            for part in self.family(person):
                if key in map(name_key, part.former if is_released else (part.asked, *part.former)):
                    return person
        return None

    def is_released(self, name: str) -> bool:
        """If so, a device that has made do with a numbered name gets this one when it asks."""
        holder = self.named(name)
        return holder is not None and holder.free and not self.is_guest(holder)

    def keys_named(self, listed: Mapping[str, str], name: str) -> list[str]:
        """Which keys of a list of orders this name means. Each has the name that it had then."""
        ids = person.ids if (person := self.named(name)) else ()
        return [key for key in listed if key in ids] or [
            key for key, then in listed.items() if name_key(then) == name_key(name)
        ]

    def devices_of(self, person: Person) -> dict[str, Device]:
        return {id: it for part in reversed(self.family(person)) for id, it in part.devices.items()}

    def holder_of_device(self, person: Person, device: str | None) -> Person | None:
        """The player, or the one merged into them, through whom the device is theirs."""
        return next((it for it in self.family(person) if device in it.devices), None)

    def listing_of(self, person: Person) -> Listed | None:
        return next((part.listed for part in self.family(person) if part.listed), None)

    def is_free(self, name: str, person: Person) -> bool:
        """Whether this player could take the name."""
        return self.names.is_free(name, self.family(person))

    def free_name(self, wanted: str) -> str:
        return next(name for name, holder in self.names.candidates(wanted) if holder is None)

    def is_guest(self, person: Person) -> bool:
        return person in self._guests

    # Making and changing

    def new_id(self) -> str:
        return f"{self._random_bits(64):016x}"

    def make(self, wanted: str) -> Person:
        """A player with no device yet. A name that is taken gets a number."""
        person = Person(self.new_id(), self.free_name(wanted))
        person.asked = "" if person.name == wanted else wanted
        self._index([person])
        self.save(person)
        return person

    def make_guest(self, name: str) -> Person:
        """The name must be free. Call `depart` when they have gone."""
        person = Person(self._unused_guest_id(name), name, free=True)
        self._index([person])
        self._guests.add(person)
        return person

    def depart(self, person: Person) -> None:
        if person in self._guests:
            self.delete(person)

    def save(self, person: Person) -> None:
        """Enough by itself after a change to anything but names, devices and codes."""
        self._guests.discard(person)
        self._documents.save(PREFIX + person.id, person)

    @contextmanager
    def changing(self, person: Person) -> Iterator[None]:
        """For a change to names, devices or codes. A guest stays a guest."""
        old = person.name
        self._unindex(person)
        try:
            yield
        finally:
            if person.name != old:
                kept = [name for name in person.former if name not in (old, person.name)]
                person.former = (*kept, old)[-FORMER_NAMES:]
            self._index([person])
            if person not in self._guests:
                self.save(person)

    def delete(self, person: Person) -> None:
        self._unindex(person)
        if person in self._guests:
            self._guests.remove(person)
        else:
            self._documents.delete(PREFIX + person.id)

    def forget(self, id: str) -> None:
        if person := self.record(id):
            self.delete(person)
        self.forgotten.add(id)
        self._documents.save(FORGOTTEN + id, id)

    def note_use(self, person: Person, device: str, label: str) -> None:
        """The player is here on this device, which is theirs from now on."""
        now = person.seen = self._today().replace(microsecond=0)
        if holder := self.holder_of_device(person, device):
            holder.devices.pop(device)  # They are kept in the order of their last use.
            holder.devices[device] = Device(label, now)
            self.save(holder)
        else:
            self.add_device(person, device, Device(label, now))
        self.save(person)

    def add_device(self, person: Person, id: str, device: Device) -> None:
        with self.changing(person):
            person.devices[id] = device
            if len(person.devices) > MAX_DEVICES:
                del person.devices[next(iter(person.devices))]
        self._mark_owned(person)

    def remove_device(self, person: Person, device: str) -> None:
        for part in self.family(person):
            if device in part.devices:
                with self.changing(part):
                    del part.devices[device]

    def release(self, names: Iterable[str]) -> None:
        """Each of these players loses their devices, and is whoever next asks for the name."""
        for person in filter(None, map(self.named, names)):
            for device in self.devices_of(person):
                self.remove_device(person, device)
            person.free = True
            self.save(person)

    def merge(self, part: Person, whole: Person) -> None:
        """The part keeps all that is theirs, and the whole answers to it too."""
        with self.changing(part):
            part.merged_into = whole.id
        whole.parts, whole.free = (*whole.parts, *part.ids), whole.free and part.free
        self.save(part)
        self.save(whole)

    def part(self, part: Person) -> None:
        """Undo a merge. Call `tell_apart` next, since the two may share a name."""
        above = part
        while into := self._by_id.get(above.merged_into or ""):
            above, into.parts = into, tuple(id for id in into.parts if id not in part.ids)
            self.save(into)
        with self.changing(part):
            part.merged_into = None

    def tell_apart(self, part: Person, whole: Person) -> None:
        """Each name of the part's that the whole has taken, or taken the like of, gets a number."""
        taken = [name for person in self.family(whole) for name in person.names]
        keys, looks = set(map(name_key, taken)), set(skeletons(taken))
        for person in self.family(part):
            for name in person.names:
                if name_key(name) in keys or skeleton(name) in looks:
                    numbered = self.free_name(name)
                    with self.changing(person):
                        person.replace_name(name, numbered)

    def issue_code(self, person: Person) -> str:
        """A code that works once. The player's earlier one stops working."""
        code = self._unused_code(card=False)
        with self.changing(person):
            person.code = OneTimeCode(code, self._today() + timedelta(seconds=CODE_SECONDS))
        self.save(person)
        return code

    def spend_code(self, person: Person, code: str) -> None:
        if person.code and person.code.text == code:
            with self.changing(person):
                person.code = None

    def issue_card(self, person: Person, listed: Listed) -> str:
        """Put a player on a class list, with a new card. Their earlier one stops working."""
        card = self._unused_code(card=True)
        with self.changing(person):
            person.listed = replace(listed, card=card)
        self._mark_owned(person)
        return card

    def _mark_owned(self, person: Person) -> None:
        """Asking for the name is no longer enough, nor for that of any whole they are part of."""
        person.free = False
        self.save(person)
        if into := self._by_id.get(person.merged_into or ""):
            self._mark_owned(into)

    def _unused_guest_id(self, name: str) -> str:
        id = self.guest_id(name)
        while id in self._by_id:  # That guest is shown under another name now.
            id = self.guest_id(id)
        return id

    def _unused_code(self, *, card: bool) -> str:
        while (code := new_code(self._random_bits, card=card)) in self._by_code:
            pass
        return code

    def _index(self, persons: list[Person]) -> None:
        self.names.add(persons)
        for person in persons:
            self._by_id[person.id] = person
            if person.is_renamed:
                self.renamed[person] = None
            if person.merged_into:
                self.merged[person] = None
            if person.listed and person.listed.tag:
                self.tagged[person] = person.listed
            for device in person.devices:
                self._by_device.setdefault(device, []).append(person)
                self._devices_by_hint[device[:HINT_DIGITS]] = device
            for code in _codes_of(person):
                self._by_code[code] = person
            for key in short_forms(person.listed.name) if person.listed else ():
                self._by_short_form.setdefault(key, set()).add(person)

    def _unindex(self, person: Person) -> None:
        self.names.remove(person)
        del self._by_id[person.id]
        self.renamed.pop(person, None)
        self.merged.pop(person, None)
        self.tagged.pop(person, None)
        for device in person.devices:
            self._by_device[device].remove(person)
            if not self._by_device[device]:
                del self._by_device[device]
                self._devices_by_hint.pop(device[:HINT_DIGITS], None)
        for code in _codes_of(person):
            del self._by_code[code]
        for key in short_forms(person.listed.name) if person.listed else ():
            self._by_short_form[key].remove(person)
            if not self._by_short_form[key]:
                del self._by_short_form[key]


def _codes_of(person: Person) -> list[str]:
    codes = (person.code and person.code.text, person.listed and person.listed.card)
    return [code for code in codes if code]
