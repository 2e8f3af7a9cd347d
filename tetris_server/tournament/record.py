"""A tournament as it is stored: its terms and entrants, its log, and the sets being played."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from tetris_core.engine.modes import MODE_GROUPS
from tetris_core.protocol.names import name_key
from tetris_server.players.documents import Documents
from tetris_server.rooms.saved_room import SavedRoom
from tetris_server.rooms.settings import RoomSettings
from tetris_server.tournament.cut import Cut
from tetris_server.tournament.log import LogEntry, SetResult
from tetris_server.tournament.results import EDITION, TIMED, Format, Pairing, Plan
from tetris_server.tournament.stage import Stage, StageKind

NoShowSeconds = Annotated[int, Meta(ge=1, le=24 * 3600)]
TournamentStatus = Literal["open", "running", "finished"]
NO_SHOW_SECONDS: Final = 120

USUAL_MINUTES: Final = 20

_RECORDS: Final = "tournament/"
_FROM_THE_END: Final[dict[StageKind, int]] = {
    "final": 1, "grand_final": 1, "grand_final_reset": 1,
    "semi_final": 2, "third_place": 2, "winners_final": 2, "losers_final": 2,
    "quarter_final": 3,
}  # fmt: skip


class Entrant(Struct):
    person: str
    name: str
    bot: bool
    invited: bool = False
    """Whether the organiser entered them, so that they may not have come yet."""
    resting: bool = False
    """In an arena, they are not paired meanwhile."""
    qualified: bool = False
    missed: bool = False
    """Whether they are resting because they missed a set, and not by choice."""


class TournamentRecord(Struct):
    name: str
    format: Format
    settings: RoomSettings
    """The settings of each pair's room."""
    no_show_seconds: NoShowSeconds = NO_SHOW_SECONDS
    state: TournamentStatus = "open"
    entrants: list[Entrant] = field(default_factory=list)
    """Once it has started, by seed, and then the latecomers."""
    held: bool = False
    """While it is held, no more pairs are seated and nobody forfeits."""
    obsolete_matches: frozenset[str] = frozenset()
    """The matches that were voided because a correction undid their pairing."""
    id: str = ""
    """Never used again, even for a tournament of the same name."""
    qualifier: str | None = None
    """The id of the tournament whose best go through to this one."""
    top: int | None = None
    """How many go through from the qualifier."""
    cut: Cut | None = None
    """None until the qualifier has finished. From the start it stays as it is."""
    declined: list[str] = field(default_factory=list)
    """Those who qualified and were withdrawn before the start, whose places go to the next."""
    minutes: int = USUAL_MINUTES
    rows: int = 40
    rounds: int | None = None
    groups: int = 1
    third_place: bool = False
    single_final: bool = False
    final_first_to: int | None = None
    long_rounds: int = 1
    """How many of the last rounds are played to `final_first_to`."""
    late_entry: bool = False
    """Whether latecomers can enter by themselves. The organiser can always enter them."""
    barred: list[Entrant] = field(default_factory=list)
    """Those whom a ban took out before the start, and whom its undoing enters again."""
    seeded: int = 0
    """How many were there at the start."""
    edition: int = 1
    started: datetime | None = None
    active: datetime | None = None
    """About when it last ran with a player on the server."""
    held_by_itself: bool = False
    """Whether it is held because it had been left for a long time."""
    elapsed: float = 0.0
    """Seconds of an arena's or a sprint's time that have been played."""

    @property
    def plan(self) -> Plan:
        return Plan(
            self.format, self.seeded, self.rounds, self.groups, self.third_place, self.single_final,
            self.settings.first_to, self.edition,
        )  # fmt: skip

    @property
    def seconds_left(self) -> float | None:
        return max(0.0, 60 * self.minutes - self.elapsed) if self.format in TIMED else None

    @property
    def sprint_mode(self) -> str:
        return next(mode.name for mode in MODE_GROUPS["sprint"] if mode.lines == self.rows)

    def begin(self, order: Sequence[int], today: datetime) -> None:
        self.entrants[:] = [self.entrants[number] for number in order]
        self.state, self.seeded, self.edition = "running", len(order), EDITION
        self.started = self.active = today
        self.barred = []

    def settings_of(self, stage: Stage) -> RoomSettings:
        from_the_end = _FROM_THE_END.get(stage.kind)
        if self.format == "swiss":
            from_the_end = self.plan.swiss_rounds - stage.number + 1
        if self.final_first_to and from_the_end and from_the_end <= self.long_rounds:
            return replace(self.settings, first_to=self.final_first_to)
        return self.settings


class SavedSet(Struct, frozen=True):
    pairing: Pairing
    room: SavedRoom


class _Numbered(Struct, frozen=True):
    number: int
    entry: LogEntry


def stored_records(documents: Documents) -> list[TournamentRecord]:
    """Database version 2 had no ids and no latecomers."""
    records = list(documents.take(_RECORDS, TournamentRecord))
    for record in (it for it in records if not it.id):
        record.id = sha256(name_key(record.name).encode()).hexdigest()[:16]
        record.seeded = len(record.entrants)
    return records


class TournamentStore:
    """Each entry of the log is a document of its own, so a result costs the same in any size."""

    def __init__(self, documents: Documents, name: str) -> None:
        self._documents = documents
        self._file_under(name)
        self.log = {it.number: it.entry for it in documents.take(self._log, _Numbered)}
        """By number, oldest first."""
        self.stored_sets = {it.pairing: it.room for it in documents.take(self._sets, SavedSet)}
        """The sets that were being played at the restart, and have no room again yet."""

    @property
    def matches(self) -> list[str]:
        """The ids of the matches in the log and in `stored_sets`."""
        logged = (it.matches for it in self.log.values() if isinstance(it, SetResult))
        waiting = (it.match for saved in self.stored_sets.values() for it in saved.rounds)
        return [*(match for matches in logged for match in matches), *waiting]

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
