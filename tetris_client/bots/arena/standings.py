"""What the arena's games add up to."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from tetris_client.bots.arena.arena_match import Report
from tetris_client.bots.arena.ratings import CONFIDENCE, Rating, ratings


@dataclass(slots=True)
class Totals:
    """One bot's."""

    games: int = 0
    wins: int = 0
    draws: int = 0
    pieces: int = 0
    attack: int = 0
    forfeits: int = 0
    ticks: int = 0

    @property
    def share(self) -> float:
        """Of its games, with a draw as half a win."""
        return (self.wins + self.draws / 2) / max(1, self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval for `share`, which stays honest for few games and for clean sweeps."""
        z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
        share, games = self.share, self.games
        centre = share + z * z / (2 * games)
        spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games))
        scale = 1 + z * z / games
        return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


class ArenaScore:
    """A bot is known by its place on the command line, so one that is named twice is two."""

    def __init__(self, bots: int) -> None:
        self.games = 0
        self.draws = 0
        self.totals = [Totals() for _ in range(bots)]
        self.points = [[0.0] * bots for _ in range(bots)]
        """By bot and by opponent: wins, with a draw as half."""

    def add(self, report: Report, bots: tuple[int, int] = (0, 1)) -> None:
        """`bots` says who had each seat."""
        result = report.result
        self.games += 1
        self.draws += not result.winners
        for seat, bot in enumerate(bots):
            totals = self.totals[bot]
            totals.games += 1
            totals.wins += seat in result.winners
            totals.draws += not result.winners
            totals.pieces += result.standings[seat].pieces
            totals.attack += report.attack[seat]
            totals.forfeits += seat in report.forfeits
            totals.ticks += result.ticks
            self.points[bot][bots[1 - seat]] += report.share(seat)

    def ratings(self) -> list[Rating]:
        """Of a round robin. The two games of a mirrored seed count as one piece of evidence.

        Between bots that use no chance they are the same game, and to count both would make the
        intervals too narrow.
        """
        return ratings([[points / 2 for points in row] for row in self.points])
