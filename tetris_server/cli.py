"""The `tetris-server` command."""

import argparse
import contextlib
import logging
import os
import re
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import trio

from tetris_core import __version__
from tetris_core.child_process import hand_over_if_child
from tetris_core.protocol.discovery import MDNS_VARIABLE
from tetris_core.protocol.limits import (
    ADMIN_KEY_FILE,
    DEFAULT_PORT,
    EXIT_FOLDER_IN_USE,
    LOG_FILE,
    MAX_PASSWORD_LENGTH,
    SERVER_PASSWORD_VARIABLE,
)
from tetris_core.protocol.names import printable
from tetris_server.announce import announce, announce_pairing, reach_of
from tetris_server.log import logging_audit_to, logging_to
from tetris_server.match.timings import USUAL_TIMINGS, Timings
from tetris_server.net.descriptors import raise_limit
from tetris_server.net.listener import ListenError, listen
from tetris_server.net.port import visitor_capacity
from tetris_server.net.tls import CertificateError, load_certificate
from tetris_server.private_file import private_by_default
from tetris_server.serve import ServeOptions, serve
from tetris_server.session.capacity import Capacity
from tetris_server.storage.faults import FolderError, FolderInUse
from tetris_server.storage.folder import open_folder
from tetris_server.storage.key_file import read_or_make_key
from tetris_server.storage.maintenance import back_up, release
from tetris_server.storage.privacy import make_files_private
from tetris_server.terminal import prepare_output, print_safely, stopping_when_closed
from tetris_server.web.languages import CatalogueError, Languages
from tetris_server.web.pairing.code_file import CodeFile, leave_code

if TYPE_CHECKING:
    from tetris_server.metrics import Metrics

log = logging.getLogger(__name__)

_EXAMPLES = """\
examples:
  tetris-server                     host for everyone on your network
  tetris-server --host 127.0.0.1    host for this machine only
  tetris-server --dir ~/club        keep replays and high scores in ~/club
  tetris-server --password sesame   let in only those who know it
  tetris-server --pair              print a link that opens the console on another device
  tetris-server --release Ada       free a name whose owner has lost their token
  tetris-server --backup /mnt/copy  copy the results and replays, even while it runs
"""


def _whole_number(low: int, high: int, high_text: str = "") -> Callable[[str], int]:
    def parse(text: str) -> int:
        with contextlib.suppress(ValueError):
            number = int(text, 16 if text.lower().startswith("0x") else 10)
            if low <= number <= high:
                return number
        raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high_text or high}")

    return parse


def _path(text: str) -> Path:
    """With `~` as the user's folder, which the shells of Windows leave to the program."""
    path = Path(text)
    return path.expanduser() if path.parts[:1] == ("~",) and not Path("~").exists() else path


def _folder(text: str) -> Path:
    if not text:  # A shell variable that was never set gives this.
        raise argparse.ArgumentTypeError("give a folder")
    return _path(text)


def _url(text: str) -> str:
    """As a browser writes an origin: in lower case, and without the scheme's usual port."""
    found = re.fullmatch(
        r"(https?)://([a-z0-9_.-]{1,253}|\[[0-9a-f:.]{2,45}\])(:[0-9]{1,5})?/?", text.lower()
    )
    if not found:
        raise argparse.ArgumentTypeError("give a link with no path, such as http://club.lan:7420")
    scheme, host, port = found.groups("")
    usual = ":443" if scheme == "https" else ":80"
    return f"{scheme}://{host}{'' if port == usual else port}"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris-server",
        description="Host Tetris matches, and record every one. Ctrl-C stops it cleanly.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument(
        "--dir", type=_path, default=Path(), help="where replays and results go (default: here)"
    )
    _add_hosting_options(parser)
    _add_browser_options(parser)
    _add_maintenance_options(parser)
    return parser


def _add_hosting_options(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument_group("hosting").add_argument, Capacity()
    add("--host", help="the address to listen on (default: every interface)")
    add(
        "--port",
        type=_whole_number(0, 65535),
        default=DEFAULT_PORT,
        help="0 picks a free one (default: %(default)s)",
    )
    add(
        "--seed",
        type=_whole_number(0, 2**128 - 1, "2**128 - 1"),
        metavar="N",
        help="deal every match from this seed",
    )
    add(
        "--max-connections",
        type=_whole_number(1, 1_000_000),
        default=usual.connections,
        metavar="N",
        help="in all (default: %(default)s)",
    )
    add(
        "--max-per-address",
        type=_whole_number(1, 1_000_000),
        default=usual.per_address,
        metavar="N",
        help="from one other machine (default: %(default)s)",
    )
    add(
        "--password",
        help=f"needed to join (default: ${SERVER_PASSWORD_VARIABLE}, which other users cannot see)",
    )
    add("--tls-cert", type=_path, metavar="FILE", help="encrypt with this PEM certificate chain")
    add("--tls-key", type=_path, metavar="FILE", help="its private key, if that is a separate file")
    add(
        "--max-replay-mb",
        type=_whole_number(1, 10**9),
        metavar="N",
        help="past this, remove the oldest replays that are on no leaderboard (default: keep all)",
    )
    add(
        "--metrics-port",
        type=_whole_number(0, 65535),
        metavar="PORT",
        help="serve Prometheus metrics there, on loopback",
    )
    add(
        "--no-mdns",
        action="store_true",
        help=f"announce no .local name on the network (also if ${MDNS_VARIABLE} is set)",
    )
    add("--embedded", action="store_true", help=argparse.SUPPRESS)


def _add_browser_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("browsers").add_mutually_exclusive_group().add_argument
    add(
        "--url",
        type=_url,
        metavar="LINK",
        help="the link that players open, if it has a public name or goes through a proxy",
    )
    add("--no-web", action="store_true", help="serve no pages and no WebSocket")


def _add_maintenance_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("maintenance (each works beside a running server, and exits)")
    add = group.add_mutually_exclusive_group().add_argument
    add("--pair", action="store_true", help="print a one-time link to the running server's console")
    add("--release", metavar="NAME", help="let whoever next uses this name own it")
    add("--backup", type=_folder, metavar="DIR", help="copy the database and the replays there")


@private_by_default()
def main(argv: Sequence[str] | None = None, timings: Timings = USUAL_TIMINGS) -> int:
    hand_over_if_child()
    prepare_output()
    parser = _parser()
    arguments = parser.parse_args(argv)
    try:
        if arguments.pair:
            announce_pairing(*leave_code(arguments.dir, time.time()))
        elif arguments.release is not None:
            print_safely(release(arguments.dir, arguments.release.strip()))
        elif arguments.backup is not None:
            print_safely(back_up(arguments.dir, arguments.backup))
            make_files_private(arguments.backup)
        elif arguments.tls_key and not arguments.tls_cert:
            parser.error("--tls-key needs --tls-cert")
        else:
            # Ctrl-C lands here only before the server is ready, when there is nothing to finish.
            with contextlib.suppress(KeyboardInterrupt):
                _host(arguments, _password(parser, arguments), timings)
    except KeyboardInterrupt:
        print("Interrupted: run it again to finish.", file=sys.stderr)
        return 130
    except (ListenError, FolderError, CertificateError, CatalogueError) as error:
        print(error, file=sys.stderr)
        return EXIT_FOLDER_IN_USE if isinstance(error, FolderInUse) else 1
    return 0


def _password(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> str:
    if arguments.password == "":  # A shell variable that was never set gives this.
        parser.error("--password is empty: give one, or leave it out to let everyone in")
    # An embedded server has its client's environment, where the password is another server's.
    if arguments.password is None and not arguments.embedded:
        arguments.password = os.environ.get(SERVER_PASSWORD_VARIABLE)
    password = arguments.password or ""
    if len(password) > MAX_PASSWORD_LENGTH or printable(password) != password:
        parser.error(f"a password is at most {MAX_PASSWORD_LENGTH} printable characters")
    return password


def _host(arguments: argparse.Namespace, password: str, timings: Timings) -> None:
    tls = load_certificate(arguments.tls_cert, arguments.tls_key) if arguments.tls_cert else None
    languages = Languages.installed()
    cap = arguments.max_replay_mb and arguments.max_replay_mb * 1_000_000
    with contextlib.ExitStack() as stack:
        stack.enter_context(stopping_when_closed())
        stack.enter_context(logging_to(arguments.dir / LOG_FILE if arguments.embedded else None))
        listener = stack.enter_context(listen(arguments.host, arguments.port))
        metrics = None
        if arguments.metrics_port is not None:
            metrics = stack.enter_context(contextlib.closing(_metrics(arguments.metrics_port)))
        folder = stack.enter_context(open_folder(arguments.dir, cap))
        make_files_private(folder.path)
        stack.enter_context(logging_audit_to(folder.path))
        capacity = Capacity(arguments.max_connections, arguments.max_per_address)
        fit = raise_limit(capacity.connections, visitor_capacity(capacity).connections)
        if fit < capacity.connections:
            log.warning("the system allows about %d connections: for more, raise `ulimit -n`", fit)
        options = ServeOptions(
            capacity,
            arguments.seed,
            arguments.embedded,
            password=password,
            tls=tls,
            watch=metrics.watch if metrics else None,
            web=not arguments.no_web,
            url=arguments.url,
            host=arguments.host,
            admin_key="" if arguments.no_web else read_or_make_key(arguments.dir / ADMIN_KEY_FILE),
            timings=timings,
            languages=languages,
            mdns=not (arguments.no_mdns or os.environ.get(MDNS_VARIABLE)),
        )
        code_file = CodeFile(folder.path)
        if options.web and not options.embedded:
            stack.enter_context(code_file.inviting(options.admin_key, reach_of(listener, options)))
        url = metrics.url if metrics else None
        ready = partial(announce, listener, folder, options, arguments.host is None, url)
        trio.run(serve, listener, folder, options, code_file, ready)


def _metrics(port: int) -> "Metrics":
    try:
        from tetris_server.metrics import Metrics
    except ModuleNotFoundError:
        raise ListenError(
            '--metrics-port needs an extra: run pip install ".[metrics]" in the clone.'
        ) from None
    return Metrics(port)
