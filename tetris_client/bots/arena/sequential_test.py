"""Deciding a duel in as few games as its results allow.

Two of Wald's sequential probability ratio tests run side by side, as Sobel and Wald proposed: each
weighs "they are equal" against "this bot is stronger by the margin". Unlike an interval, they may
be looked at after every game.
"""

from math import log
from typing import Final, Literal

from tetris_client.bots.arena.ratings import ELO, win_chance

ERROR_RATE: Final = 0.05
"""Of naming a stronger bot where there is none, and of missing one that leads by the margin."""

_FALSE_ALARM: Final = ERROR_RATE / 2
# Wald's safe thresholds. His usual ones, a little nearer, keep the error rates only roughly.
_ACCEPT: Final = -log(_FALSE_ALARM)
_REJECT: Final = log(ERROR_RATE)

Finding = Literal["A", "B", "close"]


class SequentialTest:
    def __init__(self, margin: float) -> None:
        """`margin` is in Elo points."""
        self.margin = margin
        self.decision: Finding | None = None
        """The stronger bot, or that neither leads by the margin."""
        chance = win_chance(margin / ELO)
        self._win, self._loss = log(2 * chance), log(2 * (1 - chance))
        self._evidence: dict[Finding, float] = {"A": 0.0, "B": 0.0}
        """The log likelihood ratio for each bot that may still be the stronger."""

    def add(self, share: float) -> None:
        """Count a game: 1 if A won, 0 if B won, and 0.5 for a draw.

        Games must come in an order that was fixed beforehand. In the order in which they end, short
        games would count first, and a bot that wins quickly would be favoured.
        """
        for bot in list(self._evidence):
            won = share if bot == "A" else 1 - share
            self._evidence[bot] += won * self._win + (1 - won) * self._loss
            if self._evidence[bot] >= _ACCEPT:
                self.decision = bot
            elif self._evidence[bot] <= _REJECT:
                del self._evidence[bot]
        if not self._evidence:
            self.decision = "close"
