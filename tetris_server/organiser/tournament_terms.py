"""The choices that the organiser has for a tournament, beside its rooms' settings."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, structs

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import MAX_FIRST_TO
from tetris_core.translation import phrase
from tetris_server.players.refusal import Refusal
from tetris_server.tournament.record import NoShowSeconds, TournamentRecord
from tetris_server.tournament.results import MAX_ENTRANTS, TIMED, Format

Minutes = Annotated[int, Meta(ge=1, le=240)]
Rounds = Annotated[int, Meta(ge=0, le=20)]
Groups = Annotated[int, Meta(ge=1, le=64)]
FirstTo = Annotated[int, Meta(ge=0, le=MAX_FIRST_TO)]
LongRounds = Annotated[int, Meta(ge=1, le=3)]
Rows = Literal[20, 40, 100]
EntrantCount = Annotated[int, Meta(ge=2, le=MAX_ENTRANTS)]

_WITH_A_FINAL: Final = ("knockout", "double", "swiss")
_FORMATS_OF: Final = {
    "minutes": TIMED,
    "rows": ("sprint",),
    "rounds": ("swiss",),
    "groups": ("round_robin",),
    "third_place": ("knockout",),
    "single_final": ("double",),
    "final_first_to": _WITH_A_FINAL,
    "long_rounds": _WITH_A_FINAL,
}
_FIXED_AT_THE_START: Final = (
    "format", "groups", "third_place", "single_final", "rows", "qualifier", "top",
)  # fmt: skip


class Terms(Struct, frozen=True):
    """A choice that is left out stays as it is."""

    format: Format | None = None
    no_show_seconds: NoShowSeconds | None = None
    held: bool | None = None
    minutes: Minutes | None = None
    rounds: Rounds | None = None
    """0 makes them as many as a knockout has."""
    groups: Groups | None = None
    third_place: bool | None = None
    single_final: bool | None = None
    final_first_to: FirstTo | None = None
    """0 makes the last rounds as long as the rest."""
    long_rounds: LongRounds | None = None
    late_entry: bool | None = None
    rows: Rows | None = None
    qualifier: str | None = None
    """Its name, or "" for none."""
    top: EntrantCount | None = None

    @property
    def given(self) -> dict[str, object]:
        return {name: value for name, value in structs.asdict(self).items() if value is not None}

    def apply_to(self, record: TournamentRecord, qualifier: str | None) -> None:
        """`qualifier` is the id that the record is to have. A Refusal changes nothing."""
        top = self.top or (record.top if qualifier else None)
        if bool(qualifier) != bool(top) and self.qualifier != "":
            why = phrase(
                "qualifier_and_top", 'Give a "qualifier" and its "top": how many go through.'
            )
            raise Refusal(ErrorCode.BAD_SETTING, why)
        given = self.given | {"qualifier": qualifier, "top": top if qualifier else None}
        format = self.format or record.format
        usual = TournamentRecord("", "knockout", record.settings)
        changes = {name: it for name, it in given.items() if it != getattr(record, name)}
        for name, value in changes.items():
            is_chosen = value and value != getattr(usual, name)
            if is_chosen and format not in _FORMATS_OF.get(name, (format,)):
                why = phrase(
                    "not_for_format", '"{field}" is not a choice in this format.', field=name
                )
                raise Refusal(ErrorCode.BAD_SETTING, why)
            if record.state != "open" and name in _FIXED_AT_THE_START:
                why = phrase("format_fixed", "The format can be chosen only before the start.")
                raise Refusal(ErrorCode.NOT_ALLOWED, why)
        if "minutes" in changes and record.state != "open" and not record.seconds_left:
            raise Refusal(ErrorCode.NOT_ALLOWED, phrase("time_is_up", "Its time is up."))
        for name, value in changes.items():
            setattr(record, name, value)
        record.rounds = record.rounds or None
        record.final_first_to = record.final_first_to or None
        for name, formats in _FORMATS_OF.items():
            if format not in formats:
                setattr(record, name, getattr(usual, name))


def check_size(record: TournamentRecord) -> None:
    """Raises Refusal if there are too few entrants to start as it is planned."""
    count = len(record.entrants)
    if count < 2 and record.format != "sprint":
        why = phrase("too_few_entrants", "A tournament needs two entrants.")
        raise Refusal(ErrorCode.TOO_FEW, why)
    if 2 <= count < 2 * record.groups:
        why = phrase("too_many_groups", "Each group needs two entrants: choose fewer groups.")
        raise Refusal(ErrorCode.TOO_FEW, why)
    if count >= 2:
        _check_no_repeat(record.rounds or 0, count)


def check_new_rounds(record: TournamentRecord, rounds: int, paired: int) -> None:
    """Raises Refusal if a Swiss that has paired so many rounds cannot be changed to `rounds`."""
    if rounds == (record.rounds or 0):
        return
    if structs.replace(record.plan, rounds=rounds).swiss_rounds < paired:
        why = phrase("rounds_paired", "Round {number} has been paired already.", number=paired)
        raise Refusal(ErrorCode.NOT_ALLOWED, why)
    _check_no_repeat(rounds, len(record.entrants))


def _check_no_repeat(rounds: int, entrants: int) -> None:
    if rounds > entrants - 1 + entrants % 2:
        why = phrase("too_many_rounds", "Entrants would meet twice: choose fewer rounds.")
        raise Refusal(ErrorCode.TOO_FEW, why)
