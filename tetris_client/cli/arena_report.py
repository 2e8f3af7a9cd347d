"""How `tetris-arena` prints its results."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from rich.table import Table

from tetris_client.bots.arena.arena_match import ArenaMatch
from tetris_client.bots.arena.ratings import CONFIDENCE, Rating
from tetris_client.bots.arena.sequential_test import SequentialTest
from tetris_client.bots.arena.standings import ArenaScore
from tetris_core.engine.options import describe_options
from tetris_core.engine.units import TICKS_PER_SECOND


def label(bot: int) -> str:
    """A, B and so on to Z, and then AA."""
    higher, letter = divmod(bot, len(ascii_uppercase))
    return (label(higher - 1) if higher else "") + ascii_uppercase[letter]


@dataclass(frozen=True, slots=True)
class ArenaReport:
    match: ArenaMatch
    """The pattern for every match, with all the bots in its `specs`."""
    typed: list[str]
    """Each bot as the command line gave it."""
    score: ArenaScore
    test: SequentialTest | None

    @property
    def is_duel(self) -> bool:
        return len(self.typed) == 2

    def name(self, bot: int) -> str:
        return f"{label(bot)} ({self.match.specs[bot].name})"

    def as_json(self) -> dict[str, Any]:
        totals = self.score.totals
        report: dict[str, Any] = {
            "wins": [each.wins for each in totals],
            "draws": self.score.draws,
            "pieces": [each.pieces for each in totals],
        }
        if self.test:
            report["decision"] = self.test.decision
        if not self.is_duel:
            report["table"] = [
                {
                    "bot": self.typed[bot],
                    "wins": totals[bot].wins,
                    "draws": totals[bot].draws,
                    "games": totals[bot].games,
                    "forfeits": totals[bot].forfeits,
                    "label": label(bot),
                    "rating": round(rating.estimate),
                    "interval": [round(rating.low), round(rating.high)],
                }
                for bot, rating in self._ranked()
            ]
        return report

    def table(self) -> Table:
        match, score = self.match, self.score
        played = ", ".join(
            [f"{match.rules} rules", *describe_options(match.options), f"seed {match.seed}"]
        )
        table = Table(
            caption=f"{played}; games: {score.games}, drawn: {score.draws}",
            caption_justify="left",
            box=None,
        )
        table.add_column("bot", overflow="fold")
        estimate = "share" if self.is_duel else "rating"
        rates = "attack\na piece", "pieces\na second"
        for heading in ("wins", estimate, f"{CONFIDENCE:.0%} interval", *rates, "forfeits"):
            table.add_column(heading, justify="right", no_wrap=True)
        for bot, *figures in self._shares() if self.is_duel else self._ratings():
            totals = score.totals[bot]
            table.add_row(
                self.name(bot),
                str(totals.wins),
                *figures,
                f"{totals.attack / max(1, totals.pieces):.2f}",
                f"{totals.pieces * TICKS_PER_SECOND / max(1, totals.ticks):.2f}",
                str(totals.forfeits),
            )
        return table

    def decision(self) -> str:
        assert self.test is not None
        games = self.score.games
        if self.test.decision is None:
            return f"Undecided after {games} games."
        if self.test.decision == "close":
            return f"Decided after {games} games: neither leads by {self.test.margin:g} points."
        return f"Decided after {games} games: {self.name(self.test.decision == 'B')} is stronger."

    def _shares(self) -> list[tuple[int, str, str]]:
        return [
            (bot, f"{totals.share:.0%}", "{:.0%} – {:.0%}".format(*totals.interval))
            for bot, totals in enumerate(self.score.totals)
        ]

    def _ratings(self) -> list[tuple[int, str, str]]:
        return [
            (bot, f"{round(estimate):+}", f"{round(low):+} to {round(high):+}")
            for bot, (estimate, low, high) in self._ranked()
        ]

    def _ranked(self) -> list[tuple[int, Rating]]:
        return sorted(enumerate(self.score.ratings()), key=lambda row: -round(row[1].estimate))
