"""What every format shares: looking a set up in the log, and turning merits into places."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from tetris_server.tournament.results import (
    LogEntry,
    Pairing,
    Progress,
    Rank,
    SetResult,
    Slot,
    Withdrawal,
)


class Outcomes:
    """The log as a format reads it, with a count of the sets that the format has asked about."""

    def __init__(self, log: Sequence[LogEntry]) -> None:
        self.withdrawn: dict[int, int] = {}
        """For each who has withdrawn, where in the log."""
        self.decided: list[SetResult] = []
        self.won: Counter[int] = Counter()
        self.lost: Counter[int] = Counter()
        self.round_difference: Counter[int] = Counter()
        self.read_up_to = -1
        """The latest place in the log on which any of those sets depends."""
        self._unread: dict[tuple[str, int, int], tuple[int, SetResult]] = {}
        for number, entry in enumerate(log):
            if isinstance(entry, Withdrawal):
                self.withdrawn.setdefault(entry.entrant, number)
            else:
                self._unread[entry.key, min(entry.players), max(entry.players)] = number, entry

    def result(self, key: str, first: int, second: int) -> SetResult | None:
        """None if it has yet to be played. Ask once for each set."""
        players = first, second
        found = self._unread.pop((key, min(players), max(players)), None)
        found = found or self._walkover(key, players)
        if found is None:
            return None
        number, result = found
        if result.players != players:
            result = replace(result, players=players, wins=(result.wins[1], result.wins[0]))
        self.read_up_to = max(self.read_up_to, number)
        self.decided.append(result)
        lead = result.wins[0] - result.wins[1]
        for player, difference in ((first, lead), (second, -lead)):
            (self.won if player == result.winner else self.lost)[player] += 1
            self.round_difference[player] += difference
        return result

    def progress(
        self,
        pairings: Sequence[Pairing],
        bracket: Sequence[Slot],
        merits: Sequence[tuple[int, ...]],
        still_in: Collection[int],
    ) -> Progress:
        """`merits` is by entrant. The highest is best. Its later parts are tie-breaks."""
        order = sorted(range(len(merits)), key=merits.__getitem__, reverse=True)
        places: dict[tuple[int, ...], int] = {}
        standings = tuple(
            Rank(
                entrant,
                places.setdefault(merits[entrant], position),
                self.won[entrant],
                self.lost[entrant],
                not pairings or entrant not in still_in or entrant in self.withdrawn,
                merits[entrant][1:],
            )
            for position, entrant in enumerate(order, 1)
        )
        obsolete = tuple(result for _, result in self._unread.values())
        return Progress(tuple(pairings), tuple(self.decided), standings, tuple(bracket), obsolete)

    def _walkover(self, key: str, players: tuple[int, int]) -> tuple[int, SetResult] | None:
        gone = [player for player in players if player in self.withdrawn]
        if not gone:
            return None
        staying = [player for player in players if player not in gone]
        result = SetResult(key, players, (0, 0), staying[0] if staying else None, forfeit=True)
        return min(self.withdrawn[player] for player in gone), result
