"""The board of a puzzle that the server runs, as this client predicts it. No time passes on it."""

from tetris_client.net.session import Session
from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.well import Well
from tetris_core.protocol.practice import PracticeState
from tetris_core.protocol.requests import Press


class RemotePuzzle:
    def __init__(self, session: Session, state: PracticeState) -> None:
        self.session = session
        self._seq = state.ack
        self._unconfirmed: list[Press] = []
        self._confirm(state)

    def update(self, now: float) -> None:
        if (state := self.session.practice) and state is not self.state:
            self._confirm(state)

    def press(self, key: Key, now: float, *, repeat: bool = False) -> bool:
        is_playable = self.state.phase != "off" and not self.game.pieces
        if not is_playable or (key == "hold" and not self.state.allows_hold):
            return False
        if not self.game.press(key):
            return not repeat
        self._seq += 1
        press = Press(key, seq=self._seq, match=self.state.board, repeat=repeat)
        self._unconfirmed.append(press)
        self.session.send(press)
        return True

    def _confirm(self, state: PracticeState) -> None:
        assert state.rule_data
        self.state = state
        fresh = state.rule_data.new_game()
        self.game: Game = fresh.restored(Well.parse(state.well), state.status, state.private)
        self._unconfirmed = [
            it for it in self._unconfirmed if it.match == state.board and it.seq > state.ack
        ]
        for press in self._unconfirmed:
            self.game.press(press.key)
