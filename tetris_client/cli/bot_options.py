"""What the commands that run bots share."""

import argparse
from collections.abc import Callable
from typing import Final, TypeVar

from tetris_client.bots.runners.bot import Conditions
from tetris_client.bots.runners.spec import OUTSIDE_PPS, parse_spec
from tetris_client.cli import shell
from tetris_core.player.key_scheduler import MAX_PPS

_N = TypeVar("_N", int, float)

PASSWORD_VARIABLE: Final = "TETRIS_ROOM_PASSWORD"
INVITATION_VARIABLE: Final = "TETRIS_ROOM_INVITATION"
"""Where bots find these two secrets. On a command line, anyone could read them."""

bot: Final = shell.argument(parse_spec)


def between(least: _N, most: _N) -> Callable[[str], _N]:
    """An argument type for numbers in a range. They are whole if its ends are."""

    def number(text: str) -> _N:
        try:
            if least <= (value := type(least)(text)) <= most:
                return value
        except ValueError:
            pass
        kind = "a whole number" if isinstance(least, int) else "a number"
        raise argparse.ArgumentTypeError(f"give {kind} from {least} to {most}")

    return number


def add_conditions(group: argparse._ActionsContainer) -> None:
    defaults = Conditions()
    group.add_argument(
        "--pps",
        type=between(0.1, MAX_PPS),
        metavar="N",
        help=f"pieces a second (default: a level's own pace, and {OUTSIDE_PPS:g} for other bots)",
    )
    group.add_argument(
        "--timeout",
        type=between(0.01, 3600.0),
        default=defaults.timeout,
        metavar="SECONDS",
        help="how long a py: or tbp: bot may take over a move (default: %(default)g)",
    )
    group.add_argument(
        "--think",
        type=between(0.0, 60.0),
        default=defaults.think,
        metavar="SECONDS",
        help="how long a tbp: bot thinks about each move (default: %(default)g)",
    )
    group.add_argument(
        "--show-output",
        action="store_true",
        help="pass on what a py: or tbp: bot prints, tracebacks too, to standard error",
    )


def conditions(arguments: argparse.Namespace) -> Conditions:
    to_start = max(Conditions().start_timeout, arguments.timeout)
    return Conditions(arguments.timeout, arguments.think, arguments.show_output, to_start)
