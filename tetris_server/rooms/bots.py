"""The built-in bots as players, and how many of them the server takes on."""

from collections.abc import Iterable
from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.recipient import Ticket
from tetris_server.players.refusal import Refusal

LOAD_A_PROCESS: Final = 600
"""In the units of `load_of`. The rest of the process's time keeps its queue short."""

_LOADS: Final = {7: 8, 8: 16, 9: 45, 10: 160}
_LEAST_LOAD: Final = 5
"""Any bot also costs the ticks' own thread something, which this keeps within bounds."""
_NO_MORE_BOTS: Final = phrase(
    "no_more_bots", "The server is playing as many bots as it can. Try again soon."
)
_NO_STRONG_BOT: Final = phrase(
    "no_strong_bot", "The server is too busy for such a strong bot. Try a lower level, or wait."
)


def bot_player(level: int, number: int) -> Player:
    """`number` tells it from the other bots of its place. It has no connection to be sent to."""
    name = f"Level {level} bot"  # untranslated: a name, which results and replays keep
    player = Player.absent(Person(f"bot-{level}-{number}", name), bot=True)
    player.level, player.ticket = level, Ticket(-number)
    return player


def load_of(levels: Iterable[int]) -> int:
    """About the milliseconds that their searches take in each second of play."""
    return sum(_LOADS.get(level, _LEAST_LOAD) for level in levels)


def check_load(level: int, playing: Iterable[int], processes: int) -> None:
    """Raises Refusal if one more bot would slow those that are here."""
    spare = processes * LOAD_A_PROCESS - load_of(playing)
    if spare < load_of([level]):
        raise Refusal(ErrorCode.BUSY, _NO_STRONG_BOT if spare >= _LEAST_LOAD else _NO_MORE_BOTS)
