"""An evening's points table."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from tetris_core.protocol.names import name_key
from tetris_core.translation import phrase
from tetris_server.storage.pacing import paced
from tetris_server.storage.reports.result_pages import MatchSummary

POINTS_RULE: Final = phrase(
    "points_rule",
    "Each match gives you a point for every player who placed below you, and wins break a tie. "
    "Solo games, stopped matches and voided results do not count, and hidden names are left out.",
)


class PointsRow(Struct, frozen=True):
    place: int
    name: str
    points: int
    matches: int
    wins: int


class PointsTally:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._points = Counter[str]()
        self._matches = Counter[str]()
        self._wins = Counter[str]()

    def add(self, results: Iterable[MatchSummary]) -> None:
        for result in paced(results):
            # Two who met, and were merged later, count once, at the better place.
            players = list({it.player: it for it in reversed(result.players)}.values())
            places = [player.place for player in players if player.place]
            if result.voided or len(places) < 2:
                continue
            for player, place in zip(players, places, strict=True):
                if not player.hidden:
                    key = player.player
                    self._names[key] = player.name
                    self._points[key] += sum(other > place for other in places)
                    self._matches[key] += 1
                    self._wins[key] += player.won

    def table(self) -> tuple[PointsRow, ...]:
        """Those who are level on points and wins share a place."""
        points, wins, rows = self._points, self._wins, []
        places: dict[tuple[int, int], int] = {}
        order = sorted(
            self._names, key=lambda key: (-points[key], -wins[key], name_key(self._names[key]))
        )
        for number, key in enumerate(order, 1):
            place = places.setdefault((points[key], wins[key]), number)
            rows.append(
                PointsRow(place, self._names[key], points[key], self._matches[key], wins[key])
            )
        return tuple(rows)
