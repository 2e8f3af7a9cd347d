"""A tournament as the API reports it."""

from collections.abc import Sequence

from msgspec import Raw, Struct

from tetris_core.protocol.names import name_key
from tetris_core.translation import Phrase
from tetris_server.tournament.record import TournamentStatus
from tetris_server.tournament.results import Format, SetResult
from tetris_server.tournament.tournament import Tournament


class EntrantRow(Struct, frozen=True):
    name: str
    present: bool
    withdrawn: bool


class StandingRow(Struct, frozen=True):
    name: str
    place: int
    sets_won: int
    sets_lost: int
    out: bool
    tie_breaks: tuple[int, ...]


class PlayingSetRow(Struct, frozen=True):
    key: str
    stage: str
    stage_phrase: Phrase
    players: tuple[str, str]
    wins: tuple[int, int]
    room: str | None
    """None until the pair is seated."""
    forfeit_seconds: int | None


class DecidedSetRow(Struct, frozen=True):
    key: str
    stage: str
    stage_phrase: Phrase
    players: tuple[str, str]
    wins: tuple[int, int]
    winner: str | None
    forfeit: bool
    matches: tuple[str, ...]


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
    sets: Raw = Raw(b"[]")
    """`DecidedSetRow`s, already encoded: there can be too many to encode between two ticks."""


def tournament_report(tournament: Tournament, now: float) -> TournamentReport:
    record, progress = tournament.record, tournament.progress
    names, withdrawn = [entrant.name for entrant in record.entrants], tournament.withdrawn
    players = [tournament.entrants.player_of(number) for number in range(len(names))]
    entrants = [
        EntrantRow(names[number], player is not None and not player.away, number in withdrawn)
        for number, player in enumerate(players)
    ]
    standings = [
        StandingRow(names[it.entrant], it.place, it.sets_won, it.sets_lost, it.out, it.tie_breaks)
        for it in (progress.standings if progress else ())
    ]
    return TournamentReport(
        record.name, record.format, tournament.status, record.held, record.no_show_seconds,
        record.settings.shown, entrants, standings, _playing(tournament, names, now),
    )  # fmt: skip


def _playing(tournament: Tournament, names: Sequence[str], now: float) -> list[PlayingSetRow]:
    pairs = {pair.pairing: pair for pair in tournament.seating.in_play}
    rows = []
    for pairing in tournament.progress.pairings if tournament.progress else ():
        pair, players = pairs.get(pairing), (names[pairing.players[0]], names[pairing.players[1]])
        wins, room = (pair.wins, pair.room.name) if pair else ((0, 0), None)
        left = max(0, round(pair.forfeit_at - now)) if pair and pair.forfeit_at else None
        stage = pairing.stage.phrase
        rows.append(PlayingSetRow(pairing.key, stage.text, stage, players, wins, room, left))
    return rows


class DecidedSets:
    """The sets decided by one moment, in the bracket's order. Later results change nothing."""

    def __init__(self, tournament: Tournament, player: str | None, last: int | None) -> None:
        self._names = names = [entrant.name for entrant in tournament.record.entrants]
        slots = tournament.progress.bracket if tournament.progress else ()
        if player is not None:
            keys, key = [name_key(name) for name in names], name_key(player)
            entrant = keys.index(key) if key in keys else -1
            slots = tuple(slot for slot in slots if entrant in slot.players)
        self._slots = [slot for slot in slots if slot.result][-(last or 0) :]

    def __len__(self) -> int:
        return len(self._slots)

    def rows(self, start: int, count: int) -> list[DecidedSetRow]:
        slots = self._slots[start : start + count]
        return [self._row(slot.stage.phrase, slot.result) for slot in slots if slot.result]

    def _row(self, stage: Phrase, result: SetResult) -> DecidedSetRow:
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
        )
