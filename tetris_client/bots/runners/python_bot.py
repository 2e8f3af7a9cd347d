"""A bot that is one Python function. It runs in a process of its own, where it can be stopped."""

from collections.abc import Sequence

import msgspec

from tetris_client.bots.runners import python_host
from tetris_client.bots.runners.bot import Conditions, Forfeit, quoted
from tetris_client.bots.runners.process import BotProcess, Deadline
from tetris_client.bots.view import View, without_placements
from tetris_core import child_process
from tetris_core.engine.game import Game
from tetris_core.search.placements import Placement, Target, targets

_decode = msgspec.json.Decoder(python_host.Reply).decode


def command(source: str, function: str, seed: int) -> list[str]:
    entry = f"{python_host.__name__}:main"
    return child_process.command(entry, source, function, str(seed), utf8=True)


class PythonBot:
    def __init__(self, child: BotProcess, conditions: Conditions) -> None:
        """Waits for the function to load."""
        self._child = child
        self._timeout = conditions.timeout
        self._reply(conditions.start_timeout)

    def choose(self, game: Game, rivals: Sequence[Game] = ()) -> Target:
        self._child.send(without_placements(View.of(game, rivals)))
        placement = self._reply(self._timeout)
        if placement is None or Target.of(placement) not in targets(game):
            raise Forfeit("named an impossible move: one that is not among the view's placements")
        return Target.of(placement)

    def rest(self) -> None:
        """A function thinks only when asked."""

    def close(self) -> None:
        self._child.kill()

    def _reply(self, seconds: float) -> Placement | None:
        reply = self._child.receive(_decode, Deadline(seconds))
        if reply.failure is not None:
            raise Forfeit(quoted(reply.failure))
        return reply.placement
