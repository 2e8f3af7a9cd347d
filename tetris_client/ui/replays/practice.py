"""Practice on a board that is taken over from a replay."""

from tetris_client.ui.app import App
from tetris_client.ui.practice.screen import PracticeBoardScreen, PracticeScreen
from tetris_client.words import replays as replay_words
from tetris_core.engine.clock_text import clock_text
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.take_over import TakeOver
from tetris_core.search.placements import Target

__all__ = ["PracticeScreen", "TakeOverScreen"]


class TakeOverScreen(PracticeBoardScreen):
    def __init__(self, app: App, seek_index: SeekIndex, tick: int, seat: int) -> None:
        self._seek_index = seek_index
        names = replay_words.names_of(seek_index.replay.header)
        self._player, names[seat] = names[seat], "you"
        setup = seek_index.replay.header.setup
        super().__init__(app, lambda: TakeOver(seek_index, tick, seat), setup, names)

    @staticmethod
    def at_piece(
        app: App, seek_index: SeekIndex, seat: int, piece: int, better: Target
    ) -> "TakeOverScreen":
        screen = TakeOverScreen(app, seek_index, 0, seat)
        screen._start, screen._tries = lambda: TakeOver.at_piece(seek_index, seat, piece), 0
        screen._try_again()
        return screen

    def _headings(self) -> tuple[str, str, str]:
        beyond = self._setup.versus and self.practice.game.tick >= self._seek_index.ticks
        remark = "the recording has ended" if beyond else "not ranked"
        began = clock_text(self._first.status.tick)
        return "Take-over", f"from {self._player} at {began}", f"try {self._tries}  ·  {remark}"
