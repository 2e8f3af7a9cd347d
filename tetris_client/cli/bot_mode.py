"""`tetris-client HOST:PORT --bot ...`: the client's options for playing with no window."""

import argparse

from tetris_client.bots.runners.spec import FORMS
from tetris_client.cli import bot_options
from tetris_client.net.access import Access
from tetris_client.net.address import Address

_MOST_BOTS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "bots",
        "Bots need no window and are always ready. With neither --solo nor --room, they join "
        f"whoever waits. They take a room's password from {bot_options.PASSWORD_VARIABLE}.",
    )
    number = bot_options.between
    group.add_argument("--bot", type=bot_options.bot, metavar="BOT", help=FORMS)
    group.add_argument(
        "--count",
        type=number(1, _MOST_BOTS),
        default=1,
        metavar="N",
        help="how many of them (default: %(default)s)",
    )
    group.add_argument(
        "--games",
        type=number(1, 1_000_000),
        metavar="N",
        help="leave after this many (default: play until stopped)",
    )
    group.add_argument(
        "--json", action="store_true", help="print a line of JSON for each bot and match"
    )
    bot_options.add_conditions(group)
    group.add_argument("--until-eof", action="store_true", help="leave when standard input ends")


def run(arguments: argparse.Namespace, address: Address, access: Access) -> int:
    # Here rather than above, because every start of the client imports this module.
    from tetris_client.cli import bot_run

    return bot_run.run(arguments, address, access)
