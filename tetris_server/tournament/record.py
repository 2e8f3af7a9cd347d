"""A tournament as it is stored: its terms and entrants, its log, and the sets being played."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

from tetris_core.protocol.names import name_key
from tetris_server.players.documents import Documents
from tetris_server.rooms.saved_room import SavedRoom
from tetris_server.rooms.settings import RoomSettings
from tetris_server.tournament.results import Format, LogEntry, Pairing

NoShowSeconds = Annotated[int, Meta(ge=1, le=24 * 3600)]
TournamentStatus = Literal["open", "running", "finished"]
NO_SHOW_SECONDS: Final = 120

_RECORDS: Final = "tournament/"


class Entrant(Struct):
    person: str
    name: str
    bot: bool


class TournamentRecord(Struct):
    name: str
    format: Format
    settings: RoomSettings
    """Of each pair's room."""
    no_show_seconds: NoShowSeconds = NO_SHOW_SECONDS
    state: TournamentStatus = "open"
    entrants: list[Entrant] = field(default_factory=list)
    """Once it has started, by seed."""
    held: bool = False
    """While it is, no more pairs are seated and nobody forfeits."""
    obsolete_matches: frozenset[str] = frozenset()
    """Those that were voided because a correction undid their pairing."""


class SavedSet(Struct, frozen=True):
    pairing: Pairing
    room: SavedRoom


class _Numbered(Struct, frozen=True):
    number: int
    entry: LogEntry


def stored_records(documents: Documents) -> list[TournamentRecord]:
    return list(documents.take(_RECORDS, TournamentRecord))


class TournamentStore:
    """Each entry of the log is a document of its own, so a result costs the same in any size."""

    def __init__(self, documents: Documents, name: str) -> None:
        self._documents = documents
        self._file_under(name)
        self.log = {it.number: it.entry for it in documents.take(self._log, _Numbered)}
        """By number, oldest first."""
        self.stored_sets = {it.pairing: it.room for it in documents.take(self._sets, SavedSet)}
        """Those that were being played at the restart, and have no room again yet."""

    def save(self, record: TournamentRecord) -> None:
        self._documents.save(_RECORDS + self._id, record)

    def write(self, entry: LogEntry, number: int | None = None) -> None:
        """Add to the log, or replace the entry of this number."""
        number = next(reversed(self.log), -1) + 1 if number is None else number
        self.log[number] = entry
        self._documents.save(f"{self._log}{number:06}", _Numbered(number, entry))

    def erase(self, number: int) -> None:
        del self.log[number]
        self._documents.delete(f"{self._log}{number:06}")

    def save_set(self, pairing: Pairing, room: SavedRoom) -> None:
        self._documents.save(self._sets + pairing.key, SavedSet(pairing, room))

    def delete_set(self, pairing: Pairing) -> None:
        self.stored_sets.pop(pairing, None)
        self._documents.delete(self._sets + pairing.key)

    def move(self, name: str) -> None:
        """Store the log under another name. The caller saves the record and the sets again."""
        log = dict(self.log)
        self.delete()
        self._file_under(name)
        for number, entry in log.items():
            self.write(entry, number)

    def _file_under(self, name: str) -> None:
        self._id = name_key(name).encode().hex()  # A name may hold a slash.
        self._log, self._sets = f"log/{self._id}/", f"set/{self._id}/"

    def delete(self) -> None:
        self._documents.delete(_RECORDS + self._id)
        for number in list(self.log):
            self.erase(number)
        for pairing in list(self.stored_sets):
            self.delete_set(pairing)
