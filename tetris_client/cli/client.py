"""The `tetris-client` command."""

import argparse
import contextlib
import os
import sys
from collections.abc import Sequence
from functools import partial

from tetris_client.cli import bot_mode, shell
from tetris_client.files.folders import data_folder, make_data_private
from tetris_client.net.access import TRUST_VARIABLE, Access
from tetris_client.net.address import Address, code_in_link, request_in_link
from tetris_client.net.connector import Connector
from tetris_client.net.identity import Identity
from tetris_client.net.nearby import Nearby
from tetris_client.net.protocol import Disconnected
from tetris_core import __version__
from tetris_core.engine.modes import MODES, ROOM_MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.protocol import limits
from tetris_core.protocol.codes import code_in
from tetris_core.protocol.discovery import MDNS_VARIABLE
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import printable, tidy_name
from tetris_core.protocol.requests import Join, Solo

_EXAMPLES = """\
examples:
  tetris-client                                       play on this machine
  tetris-client 192.168.1.20                          join a server
  tetris-client tls://example.org --password sesame   join an encrypted, locked one
  tetris-client --solo --rules modern --mode sprint   start a 40-row sprint at once
  tetris-client --solo --rules league --mode dig100   dig through 100 rows of garbage
  tetris-client club.local:7420 --room friday         join a room, making it if need be
  tetris-client club.local --room friday --bot 5      send a bot to that room
  tetris-client club.local --watch friday             show that room on a projector
"""
_PROJECTOR = "Projector"
_MODE_HELP = (
    "alone (default: the last chosen, or endless); race, climb and boss are chosen in a room"
)
_RULES_HELP = "(default: the last chosen, or classic; for bots, classic; with --fumen, modern)"


def _word(text: str) -> str:
    return text.strip().lower()


def _solo_mode(text: str) -> str:
    if (name := _word(text)) in ROOM_MODES and name not in MODES:
        raise argparse.ArgumentTypeError(
            f"{name} is played in a room: give --room NAME, and choose it as the Game"
        )
    return name


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris-client",
        description="Play Tetris, alone or against others.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add, name = parser.add_argument, shell.argument(tidy_name)
    add("address", nargs="?", metavar="HOST[:PORT]", help="the server (default: start one here)")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    add("--name", type=name, help="who plays, by name or code (default: whoever did last)")
    add("--rules", type=_word, choices=RULE_SETS, help=_RULES_HELP)
    add("--mode", type=_solo_mode, choices=MODES, help=_MODE_HELP)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--solo", action="store_true", help="start a game at once")
    where.add_argument("--room", type=name, metavar="NAME", help="join it, making it if need be")
    where.add_argument("--watch", type=name, metavar="ROOM", help="show it, as for a projector")
    where.add_argument("--fumen", metavar="TEXT", help="practise from a fumen string or link")
    add(
        "--config",
        type=shell.path,
        metavar="FILE",
        help="a settings file to use instead of your own",
    )
    add(
        "--password",
        default=os.environ.get(limits.SERVER_PASSWORD_VARIABLE, ""),
        help=f"the server's (default: ${limits.SERVER_PASSWORD_VARIABLE})",
    )
    add(
        "--tls-trust",
        type=shell.path,
        default=os.environ.get(TRUST_VARIABLE) or None,
        metavar="FILE",
        help=f"the certificate of a tls:// server that signed its own (default: ${TRUST_VARIABLE})",
    )
    bot_mode.add_arguments(parser)
    return parser


@shell.command
def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.fumen is not None and arguments.address:
        parser.error("--fumen is practice on this machine, so it takes no address")
    password = arguments.password
    if len(password) > limits.MAX_PASSWORD_LENGTH or printable(password) != password:
        parser.error(f"a password is at most {limits.MAX_PASSWORD_LENGTH} printable characters")
    try:
        address = None if arguments.address is None else Address.parse(arguments.address)
        code = code_in_link(arguments.address or "")
    except ValueError as error:
        print(error, file=sys.stderr)
        return 2
    # An option that says where to go wins over the link.
    is_told = arguments.solo or arguments.room or arguments.watch
    linked = None if is_told else request_in_link(arguments.address or "")
    if isinstance(linked, Join) and arguments.bot:
        arguments.room = linked.room
    elif isinstance(linked, Join) and linked.watch:
        arguments.watch, linked = linked.room, None
    if arguments.bot:
        if address is None or arguments.watch:
            parser.error("--bot needs the address of a server, and does not go with --watch")
        arguments.rules, arguments.mode = arguments.rules or "classic", arguments.mode or "endless"
        return bot_mode.run(arguments, address, Access(arguments.password, arguments.tls_trust))
    # These are imported here, so that a process of bots does not load them.
    from tetris_client.settings.file import SettingsError
    from tetris_client.ui.launch import NoWindow

    if code_as_name := code_in(arguments.name or ""):
        code, arguments.name = code_as_name, None
    try:
        if arguments.fumen is not None:
            return _practise(arguments)
        return _play(arguments, address, code, linked)
    except (SettingsError, Disconnected, NoWindow) as error:
        print(_error_text(error), file=sys.stderr)
        return 2 if isinstance(error, SettingsError) else 1
    except KeyboardInterrupt:
        return 130


def _error_text(error: Exception) -> str:
    if isinstance(error, Disconnected) and error.code == ErrorCode.WRONG_SERVER_PASSWORD:
        return f"{str(error).removesuffix('.')} (--password)."
    return str(error)


def _play(
    arguments: argparse.Namespace, address: Address | None, code: str, linked: Join | Solo | None
) -> int:
    # These are imported here, so that a process of bots does not load the screens.
    from tetris_client.cli.nickname import own_nickname
    from tetris_client.settings.file import open_settings
    from tetris_client.ui.client.choices import FILE_NAME, Choices
    from tetris_client.ui.client.client import Client
    from tetris_client.ui.client.servers import CurrentServer
    from tetris_client.ui.client.turned_away import step_after
    from tetris_client.ui.launch import open_window
    from tetris_client.ui.router import ScreenRouter

    settings = open_settings(arguments.config)
    make_data_private()
    choices = Choices(data_folder() / FILE_NAME, partial(print, file=sys.stderr))
    connector = Connector(data_folder(), arguments.name, own_nickname(data_folder(), choices))
    is_new = connector.book.is_new  # This is read before connecting, which stores a token.
    if is_new or choices.ask_name:
        choices.choose("ask_name", not (arguments.name or code or connector.book.name))
    connector.nearby = None if os.environ.get(MDNS_VARIABLE) else Nearby()
    connector.trust = arguments.tls_trust
    # With no address, a password from the environment would go to whichever server is tried first.
    if address:
        connector.password = arguments.password
    if code:
        identity = connector.identity_with(code)
    elif arguments.watch:  # As a player, it would take the seat of the window beside it.
        identity = Identity(arguments.name or _PROJECTOR, role="projector")
    elif choices.ask_name and not (arguments.solo or arguments.room):
        identity = Identity(connector.name, role="visitor")
    else:
        identity = connector.identity_at(address)
    with contextlib.closing(connector.connect(address, identity)) as link:
        try:
            link.wait_for_welcome()
        except Disconnected as refusal:
            if not step_after(refusal.code, identity):
                raise
        else:
            # This is done at once, since a code is spent even if the window then fails to open.
            identity = connector.note_welcome(link, identity)
        if connector.book.problem:
            print(connector.book.problem, file=sys.stderr)
        window = open_window(settings)
        server = CurrentServer(connector, address, identity, link, window.app.toast)
        choices.report = window.app.toast
        client = Client(window.app, server, arguments.rules, arguments.mode, choices)
        client.is_new = is_new or choices.ask_name
        ScreenRouter(client).attach()
        if arguments.solo:
            client.on_entry(client.play_solo)
        elif room := arguments.room or arguments.watch:
            client.on_entry(partial(client.join, room, watch=bool(arguments.watch)))
        elif address and linked:
            server.destination = address, linked
        with contextlib.closing(client):
            window.run()
    return 1 if client.session.lost or client.session.interrupted else 0


def _practise(arguments: argparse.Namespace) -> int:
    from tetris_client.export.fumen import game_from_fumen
    from tetris_client.settings.file import open_settings
    from tetris_client.ui.launch import open_window
    from tetris_client.ui.practice.screen import PracticeScreen
    from tetris_core.practice.fumen import FumenError

    try:
        rules = arguments.rules or "modern"
        game = game_from_fumen(arguments.fumen, rules, partial(print, file=sys.stderr))
    except FumenError as error:
        print(error, file=sys.stderr)
        return 2
    window = open_window(open_settings(arguments.config))
    window.app.open(PracticeScreen(window.app, game))
    window.run()
    return 0
