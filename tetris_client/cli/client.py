"""The `tetris-client` command."""

import argparse
import contextlib
import getpass
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tetris_client.cli import bot_mode
from tetris_client.folders import data_folder
from tetris_client.net import embedded
from tetris_client.net.address import Address
from tetris_client.net.connection import Disconnected
from tetris_client.net.link import Link
from tetris_core import __version__
from tetris_core.engine.modes import MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol import limits, requests
from tetris_core.protocol.names import tidy_name

_EXAMPLES = """\
examples:
  tetris-client                                       play on this machine
  tetris-client 192.168.1.20                          join a server
  tetris-client --solo --rules modern --mode sprint   start a 40-row sprint at once
  tetris-client club.local:7420 --room friday         join a room, making it if need be
  tetris-client club.local --room friday --bot 5      send a bot to that room
"""


def _name(text: str) -> str:
    try:
        return tidy_name(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _word(text: str) -> str:
    return text.strip().lower()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris-client",
        description="Play Tetris, alone or against others.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("address", nargs="?", metavar="HOST[:PORT]", help="the server (default: start one here)")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    add("--name", type=_name, help="what others see (default: your login name)")
    add("--rules", type=_word, choices=RULE_SETS, default="classic", help="(default: classic)")
    add("--mode", type=_word, choices=MODES, default="endless", help="alone (default: endless)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--solo", action="store_true", help="start a game at once")
    where.add_argument("--room", type=_name, metavar="NAME", help="join it, making it if need be")
    add("--config", type=Path, metavar="FILE", help="a settings file to use instead of your own")
    bot_mode.add_arguments(parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    try:
        address = None if arguments.address is None else Address.parse(arguments.address)
    except ValueError as error:
        print(error, file=sys.stderr)
        return 2
    if arguments.bot:
        if address is None:
            parser.error("--bot needs the address of a server")
        return bot_mode.run(arguments, address)
    try:
        return _play(arguments, address)
    except KeyboardInterrupt:
        return 130


def _login_name() -> str:
    with contextlib.suppress(ValueError, OSError, KeyError, ImportError):
        return tidy_name(getpass.getuser()[: limits.MAX_NAME_LENGTH])
    return "player"


def _connect(address: Address | None, name: str) -> Link:
    hello = requests.Hello(limits.VERSION, name)
    if address is None:
        return embedded.connect(data_folder(), hello)
    link = Link(address, hello)
    link.wait_for_welcome()
    return link


def _play(arguments: argparse.Namespace, address: Address | None) -> int:
    # Imported here, so that a crowd of bots does not load the screens.
    from tetris_client.settings_file import SettingsError, open_settings
    from tetris_client.ui.client import Client
    from tetris_client.ui.launch import NoWindow, open_window

    connect = partial(_connect, address, arguments.name or _login_name())
    try:
        settings = open_settings(arguments.config)
        link = connect()
        with contextlib.closing(link):
            window = open_window(settings)
            where = str(address or "this machine")
            client = Client(window.app, link, connect, where, arguments.rules, arguments.mode)
            if arguments.solo:
                client.play_solo()
            elif arguments.room:
                client.join(arguments.room)
            with contextlib.closing(client):
                window.run()
    except (SettingsError, Disconnected, NoWindow) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, SettingsError) else 1
    return 1 if client.session.lost else 0
