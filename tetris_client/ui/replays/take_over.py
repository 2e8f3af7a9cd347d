"""Practice on a board that is taken over from a replay."""

from collections.abc import Sequence
from random import Random

from tetris_client.ui.app import App
from tetris_client.ui.practice.screen import PracticeScreen
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.setup import Setup
from tetris_core.practice.exercises import Exercises
from tetris_core.practice.free_play import FreePlay
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.take_over import TakeOver
from tetris_core.search.placements import Target
from tetris_core.translation import tr
from tetris_core.words import replays as replay_words


class TakeOverScreen(PracticeScreen):
    def __init__(
        self,
        app: App,
        seek_index: SeekIndex,
        moment: int | TakeOver,
        seat: int,
        better: Target | None = None,
    ) -> None:
        """`moment` is a tick, or the seat as it has been taken over already."""
        board = TakeOver(seek_index, moment, seat) if isinstance(moment, int) else moment
        self._seek_index, self._began = seek_index, board.seat.game.tick
        self._names = replay_words.names_of(seek_index.replay.header)
        self._player, self._names[seat] = self._names[seat], tr("you")
        random = Random()
        super().__init__(app, Exercises(FreePlay(board, app.now, random, better), random))

    @staticmethod
    def at_piece(
        app: App, seek_index: SeekIndex, seat: int, piece: int, better: Target
    ) -> "TakeOverScreen":
        """After `piece` pieces had locked, with `better` as the hint for the next."""
        board = TakeOver.at_piece(seek_index, seat, piece)
        return TakeOverScreen(app, seek_index, board, seat, better)

    def _match(self) -> tuple[Setup, Sequence[str]]:
        return self._seek_index.replay.header.setup, self._names

    def _headings(self) -> tuple[str, str, str]:
        beyond = self._scene.setup.versus and self.practice.game.tick >= self._seek_index.ticks
        remark = self._try(tr("the recording has ended")) if beyond else self._try()
        origin = tr("from {name} at {time}", name=self._player, time=clock_text(self._began))
        return tr("Take-over"), origin, remark
