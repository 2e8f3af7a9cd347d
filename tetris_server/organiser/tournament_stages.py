"""What the organiser is told of a tournament's qualifier, and of the stages that follow it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tetris_core.translation import Phrase, phrase
from tetris_server.tournament.cut import TIE_BREAKS, TieBreak, Verdict
from tetris_server.tournament.qualifiers import Qualifiers
from tetris_server.tournament.record import TournamentStatus
from tetris_server.tournament.results import Progress
from tetris_server.tournament.tournament import Tournament


class VerdictRow(Struct, frozen=True):
    name: str
    place: int
    verdict: Verdict


class TieReport(Struct, frozen=True):
    names: list[str]
    by: TieBreak
    phrase: Phrase


class CutReport(Struct):
    state: Literal["waiting", "ready", "changed", "deleted"]
    note: Phrase | None
    rows: list[VerdictRow] = []
    tie: TieReport | None = None


class NextStageRow(Struct, frozen=True):
    name: str
    top: int | None
    state: TournamentStatus
    through: list[str]


def waiting_for(qualifier: Tournament) -> Phrase:
    return phrase(
        "qualifier_unfinished",
        "Its players come from {qualifier}, which has not finished yet.",
        qualifier=qualifier.record.name,
    )


def cut_report(stage: Tournament) -> CutReport | None:
    qualifier, cut = stage.qualifier, stage.record.cut
    if not stage.record.qualifier:
        return None
    if not qualifier:
        note = phrase("qualifier_deleted", "Its qualifier has been deleted. The same players play.")
        return CutReport("deleted", note)
    if not cut:
        return CutReport("waiting", waiting_for(qualifier))
    names = [entrant.name for entrant in qualifier.record.entrants]
    rows = [VerdictRow(names[it.entrant], it.place, it.verdict) for it in cut.rows]
    report = CutReport("ready", None, rows)
    if tie := cut.tie:
        report.tie = TieReport([names[it] for it in tie.entrants], tie.by, TIE_BREAKS[tie.by])
    if stage.has_started and qualifier.progress and not cut.stands_in(qualifier.progress):
        report.state = "changed"
        report.note = phrase(
            "qualifier_changed",
            "{qualifier} was corrected after this stage began. The same players play.",
            qualifier=qualifier.record.name,
        )
    return report


def next_stage_rows(qualifier: Tournament) -> list[NextStageRow]:
    return [
        NextStageRow(it.record.name, it.record.top, it.status, _names_through(qualifier, it))
        for it in qualifier.next_stages
    ]


def stage_losses(qualifier: Tournament, after: Progress, rule: Qualifiers) -> Iterator[Phrase]:
    """What a change to a qualifier would do to the stages that it has filled."""
    for stage in qualifier.next_stages:
        cut, new, name = stage.record.cut, rule.cut_for(stage, after), stage.record.name
        if cut and stage.has_started and not cut.stands_in(after):
            yield phrase(
                "stage_keeps_players", "{stage} has begun, and keeps its players.", stage=name
            )
        elif cut and not stage.has_started and not new:
            yield phrase(
                "stage_waits_again",
                "{stage} cannot start until this tournament has finished again.",
                stage=name,
            )
        elif cut and not stage.has_started and new:
            for entrant in sorted({*cut.through} - {*new.through}):
                yield phrase(
                    "loses_place_in_stage",
                    "{name} is no longer through to {stage}.",
                    name=qualifier.record.entrants[entrant].name,
                    stage=name,
                )


def orphaned_stages(qualifier: Tournament) -> list[Phrase]:
    """What deleting a qualifier would do."""
    return [
        phrase(
            "stage_loses_qualifier",
            "Nobody goes through to {stage}, which anyone can then enter.",
            stage=stage.record.name,
        )
        for stage in qualifier.next_stages
        if not stage.record.cut
    ]


def _names_through(qualifier: Tournament, stage: Tournament) -> list[str]:
    through = stage.record.cut.through if stage.record.cut else ()
    return [qualifier.record.entrants[entrant].name for entrant in through]
