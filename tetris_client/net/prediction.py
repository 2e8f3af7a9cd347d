"""The player's own board, ahead of the server.

It is always the latest snapshot with the unacknowledged inputs played on top, by the same engine
that the server runs. Nothing predicted outlives the next snapshot, so the server always decides.
"""

from collections import deque
from typing import Final

from tetris_core.engine.game import Game
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Private, Status
from tetris_core.engine.units import MAX_TICKS
from tetris_core.engine.well import Well
from tetris_core.protocol.requests import Input, Press, SetSpeed

_MAX_UNACKNOWLEDGED: Final = 600
"""Each snapshot plays them all again, so a server that takes none must not make that endless."""


class Prediction:
    def __init__(self, setup: Setup) -> None:
        self.game: Game | None = None
        """None until the first snapshot."""
        self.tick = 0
        self.corrections = 0
        """How often the server's well differed from the one predicted."""
        self._blank = setup.new_game()
        self._confirmed: Game | None = None
        self._unacknowledged: deque[Input] = deque()
        self._wells: dict[int, Well] = {}
        """As first predicted, by the count of pieces locked."""

    @property
    def last_stamp(self) -> int:
        """The tick of the newest input that is on its way, or 0."""
        return self._unacknowledged[-1].tick or 0 if self._unacknowledged else 0

    def advance_to(self, tick: int) -> None:
        """Time never runs backwards here: a client that is too far ahead waits."""
        self.tick = min(max(self.tick, tick), MAX_TICKS)
        if self.game:
            self._run_to(self.game, self.tick)

    def apply(self, message: Input) -> bool:
        """Play an input that is stamped with `tick`. Returns whether it is worth sending.

        A press always is, and a repeat only if it changes the game.
        """
        if self.game is None or len(self._unacknowledged) >= _MAX_UNACKNOWLEDGED:
            return False
        changed = self._play(self.game, message)
        if changed or not (isinstance(message, Press) and message.repeat):
            self._unacknowledged.append(message)
            return True
        return False

    def confirm(self, well: Well, status: Status, private: Private, ack: int) -> None:
        self.advance_to(status.tick)
        self._confirmed = self._blank.restored(well, status, private)
        while self._unacknowledged and self._unacknowledged[0].seq <= ack:
            self._unacknowledged.popleft()
        is_emptied = status.back_at or (status.falls and not well.bits)  # That takes no lock.
        if self._wells.get(status.pieces, well) != well and not is_emptied:
            self.corrections += 1
            self._wells.clear()
        self._wells = {
            pieces: seen for pieces, seen in self._wells.items() if pieces > status.pieces
        }
        self._rebuild()

    def withdraw(self, seq: int) -> None:
        """Forget an input that the server refused."""
        self._unacknowledged = deque(sent for sent in self._unacknowledged if sent.seq != seq)
        self._rebuild()

    def rewind(self) -> None:
        """Go back as far as the latest snapshot and the inputs on their way allow."""
        self.tick = 0
        self._rebuild()

    def _rebuild(self) -> None:
        if self._confirmed is None:
            return
        self.game = game = self._confirmed.copy()
        for message in self._unacknowledged:
            self._run_to(game, message.tick or 0)
            self._play(game, message)
        self.advance_to(game.tick)

    def _run_to(self, game: Game, tick: int) -> None:
        game.advance(max(0, tick - game.tick))
        self._wells.setdefault(game.pieces, game.well)

    def _play(self, game: Game, message: Input) -> bool:
        if isinstance(message, SetSpeed):
            game.speed = message.speed
        if not isinstance(message, Press):
            return True
        changed = message.piece == game.pieces and game.press(message.key)
        self._wells.setdefault(game.pieces, game.well)
        return changed
