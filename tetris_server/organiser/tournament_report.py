"""A tournament as the API reports it."""

from collections.abc import Sequence

from msgspec import Raw, Struct

from tetris_core.protocol.names import name_key
from tetris_core.translation import Phrase
from tetris_server.organiser.tournament_stages import (
    CutReport,
    NextStageRow,
    cut_report,
    next_stage_rows,
)
from tetris_server.tournament.estimate import Estimate
from tetris_server.tournament.log import SetResult
from tetris_server.tournament.record import TournamentStatus
from tetris_server.tournament.results import NO_TRY, Format, Slot
from tetris_server.tournament.tournament import Tournament


class EntrantRow(Struct, frozen=True):
    name: str
    present: bool
    withdrawn: bool
    resting: bool
    late: bool
    qualified: bool
    trying: bool


class StandingRow(Struct, frozen=True):
    name: str
    place: int
    sets_won: int
    sets_lost: int
    out: bool
    tie_breaks: tuple[int, ...]
    came: bool
    bye: bool
    group: int | None
    group_place: int | None
    points: int | None
    streak: int
    tries: int
    ticks: int | None
    rows: int | None
    match: str | None


class PlayingSetRow(Struct, frozen=True):
    key: str
    stage: str
    stage_phrase: Phrase
    players: tuple[str, str]
    wins: tuple[int, int]
    room: str | None
    """None until the pair is seated."""
    forfeit_seconds: int | None
    replayed: bool
    """Whether the organiser has it played again, which can be undone until it begins."""


class ByeRow(Struct, frozen=True):
    stage: str
    stage_phrase: Phrase
    player: str


class DecidedSetRow(Struct, frozen=True):
    key: str
    stage: str
    stage_phrase: Phrase
    players: tuple[str, str]
    wins: tuple[int, int]
    winner: str | None
    forfeit: bool
    matches: tuple[str, ...]
    corrected: bool
    """Whether the organiser gave it this score, which can be undone."""


class TournamentReport(Struct):
    name: str
    format: Format
    state: TournamentStatus
    held: bool
    no_show_seconds: int
    settings: dict[str, object]
    entrants: list[EntrantRow]
    standings: list[StandingRow]
    playing: list[PlayingSetRow]
    byes: list[ByeRow]
    latecomers: list[str]
    """Those who have asked to play, and wait to be entered."""
    shut: Phrase | None
    """Why the organiser cannot enter anyone."""
    held_by_itself: bool
    seconds_left: int | None
    minutes: int
    rounds: int | None
    groups: int
    third_place: bool
    single_final: bool
    final_first_to: int | None
    long_rounds: int
    late_entry: bool
    rows: int
    qualifier: str | None
    top: int | None
    cut: CutReport | None
    next_stages: list[NextStageRow]
    estimate: Estimate | None = None
    sets: Raw = Raw(b"[]")
    """`DecidedSetRow`s, already encoded: there can be too many to encode between two ticks."""


def tournament_report(tournament: Tournament, now: float) -> TournamentReport:
    record, progress = tournament.record, tournament.progress
    names, withdrawn = [entrant.name for entrant in record.entrants], tournament.withdrawn
    players = [tournament.entrants.player_of(number) for number in range(len(names))]
    trying, qualifier = tournament.tries.trying, tournament.qualifier
    bests = {it.entrant: it.match for it in (progress.best_tries if progress else ())}
    entrants = [
        EntrantRow(
            names[number], player is not None and not player.away, number in withdrawn,
            record.entrants[number].resting, tournament.has_started and number >= record.seeded,
            record.entrants[number].qualified, number in trying,
        )
        for number, player in enumerate(players)
    ]  # fmt: skip
    standings = [
        StandingRow(
            names[it.entrant], it.place, it.sets_won, it.sets_lost, it.out, it.tie_breaks, it.came,
            it.bye, it.group, it.group_place, it.points, it.streak, best.tries, best.ticks,
            best.rows, bests.get(it.entrant),
        )
        for it in (progress.standings if progress else ())
        for best in [it.best or NO_TRY]
    ]  # fmt: skip
    # A round robin has too many sets to look through, and no bye among them.
    slots = progress.bracket if progress and record.format != "round_robin" else ()
    byes = [
        ByeRow(slot.stage.phrase.text, slot.stage.phrase, names[player])
        for slot in slots
        for player in slot.players
        if slot.bye and player is not None
    ]
    left = record.seconds_left
    return TournamentReport(
        record.name, record.format, tournament.status, record.held, record.no_show_seconds,
        record.settings.shown, entrants, standings, _playing(tournament, names, now), byes,
        [player.name for player in tournament.entries.asking],
        tournament.entries.obstacle(by_organiser=True), record.held_by_itself,
        None if left is None else round(left), record.minutes, record.rounds, record.groups,
        record.third_place, record.single_final, record.final_first_to, record.long_rounds,
        record.late_entry, record.rows, qualifier.record.name if qualifier else None, record.top,
        cut_report(tournament), next_stage_rows(tournament),
    )  # fmt: skip


def _playing(tournament: Tournament, names: Sequence[str], now: float) -> list[PlayingSetRow]:
    seating, progress = tournament.seating, tournament.progress
    pairs, rows = {pair.pairing: pair for pair in seating.in_play}, []
    for pairing in progress.pairings if progress else ():
        pair, players = pairs.get(pairing), (names[pairing.players[0]], names[pairing.players[1]])
        wins, room = (pair.wins, pair.room.name) if pair else (seating.score_of(pairing), None)
        left = max(0, round(pair.forfeit_at - now)) if pair and pair.forfeit_at else None
        stage = pairing.stage.phrase
        replayed = progress is not None and pairing.key in progress.replayed
        rows.append(
            PlayingSetRow(pairing.key, stage.text, stage, players, wins, room, left, replayed)
        )
    return rows


class DecidedSets:
    """A snapshot of the decided sets, in the bracket's order, to be read over several ticks."""

    def __init__(self, tournament: Tournament, player: str | None, last: int | None) -> None:
        self._names = names = [entrant.name for entrant in tournament.record.entrants]
        slots = tournament.progress.bracket if tournament.progress else ()
        if player is not None:
            keys, key = [name_key(name) for name in names], name_key(player)
            entrant = keys.index(key) if key in keys else -1
            slots = tuple(slot for slot in slots if entrant in slot.players)
        decided = [slot for slot in slots if slot.result]
        if tournament.record.groups > 1:  # Otherwise the last few would all be of the last group.
            decided.sort(key=lambda slot: (slot.section == "late", slot.round))
        self._slots = decided[-(last or 0) :]

    def __len__(self) -> int:
        return len(self._slots)

    def rows(self, start: int, count: int) -> list[DecidedSetRow]:
        slots = self._slots[start : start + count]
        return [self._row(slot, slot.result) for slot in slots if slot.result]

    def _row(self, slot: Slot, result: SetResult) -> DecidedSetRow:
        stage = slot.stage.phrase
        first, second = (self._names[entrant] for entrant in result.players)
        winner = None if result.winner is None else self._names[result.winner]
        return DecidedSetRow(
            result.key,
            stage.text,
            stage,
            (first, second),
            result.wins,
            winner,
            result.forfeit,
            result.matches,
            slot.ruled,
        )
