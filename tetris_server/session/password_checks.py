"""Requests that wait for the slow check of a room's password, which only a restart makes needed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Final

from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import Unknown
from tetris_core.translation import phrase
from tetris_server.players.rate_limits import address_group
from tetris_server.players.refusal import Refusal
from tetris_server.players.room_password import RoomPassword, SlowCheckNeeded
from tetris_server.session.peer import Peer

InThread = Callable[[Callable[[], bool], Callable[[bool, float], None]], None]
"""Runs a job away from the ticks, and then passes on its answer and the time."""
Message = requests.Request | Unknown

MAX_HELD: Final = 20
_RELEASED_PER_TICK: Final = 4


@dataclass(slots=True)
class _Waiting:
    password: RoomPassword
    guess: bytes
    messages: list[Message]
    """The join, and what was sent after it: a program may get ready without waiting."""


class PasswordChecks:
    """One check runs at a time, and addresses take turns, so a guesser mostly delays themselves."""

    def __init__(self, in_thread: InThread) -> None:
        self._in_thread = in_thread
        self._by_address: dict[str, dict[Peer, _Waiting]] = {}
        self._waiting: dict[Peer, _Waiting] = {}
        self._running = False

    def add(self, peer: Peer, needed: SlowCheckNeeded, message: Message) -> None:
        waiting = self._waiting[peer] = _Waiting(needed.password, needed.guess, [message])
        self._by_address.setdefault(address_group(peer.address), {})[peer] = waiting

    def holds(self, peer: Peer, message: Message) -> bool:
        """Whether the message has been put behind a join that waits. Raises Refusal."""
        if not (waiting := self._waiting.get(peer)):
            return False
        if len(waiting.messages) >= MAX_HELD:
            why = phrase("password_being_checked", "The room's password is still being checked.")
            raise Refusal(ErrorCode.BUSY, why)
        waiting.messages.append(message)
        return True

    def remove(self, peer: Peer) -> None:
        if self._waiting.pop(peer, None):
            # What is left of the address's queue goes to the back.
            queue = self._by_address.pop(address := address_group(peer.address))
            del queue[peer]
            if queue:
                self._by_address[address] = queue

    def release(self) -> Iterator[tuple[Peer, Message]]:
        """A tick's share of the messages that can now be served, in their order."""
        for _ in range(_RELEASED_PER_TICK):
            if self._running or not self._by_address:
                return
            peer, waiting = next(iter(next(iter(self._by_address.values())).items()))
            if waiting.password.verdict(waiting.guess) is None:
                self._running = True
                job = partial(waiting.password.test_slowly, waiting.guess)
                self._in_thread(job, partial(self._finish, waiting))
            else:
                self.remove(peer)
                yield from ((peer, message) for message in waiting.messages)

    def _finish(self, waiting: _Waiting, right: bool, now: float) -> None:
        waiting.password.learn(waiting.guess, right)
        self._running = False
