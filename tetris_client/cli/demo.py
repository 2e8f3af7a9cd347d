"""A whole match with no display: a real server, two bots over TCP, and the replay verified.

python -m tetris_client.cli.demo
"""

import argparse
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory
from typing import Final

import trio
from rich.console import Console
from rich.live import Live

from tetris_client.bots.runners.bot import CannotStart, Forfeit
from tetris_client.bots.runners.group import BotFailure, BotGroup, Plan, started
from tetris_client.bots.runners.online import Record
from tetris_client.bots.runners.spec import FORMS
from tetris_client.cli import bot_options, shell
from tetris_client.cli.console import plain_console
from tetris_client.export.terminal import Boards
from tetris_client.net import embedded
from tetris_client.net.address import Address
from tetris_core import child_process
from tetris_core.engine.clock_text import clock_text
from tetris_core.replay.reader import Replay, ReplayError
from tetris_core.replay.records import SUFFIX
from tetris_core.replay.verify import verify

_FRAMES_PER_SECOND: Final = 15


class _DemoFailed(Exception):
    """The text is a sentence."""


@shell.command
def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tetris_client.cli.demo",
        description="Watch two bots play on a real server, and verify the replay.",
        epilog=f"A bot is {FORMS}.",
    )
    parser.add_argument("first", nargs="?", type=bot_options.bot, default="10", metavar="A")
    parser.add_argument("second", nargs="?", type=bot_options.bot, default="6", metavar="B")
    bot_options.add_conditions(parser)
    arguments = parser.parse_args(argv)
    console = plain_console()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # Windows cannot delete a file that a virus scanner still has open.
        with TemporaryDirectory(prefix="tetris-demo-", ignore_cleanup_errors=True) as folder:
            specs = arguments.first, arguments.second
            conditions = bot_options.conditions(arguments)
            with started(specs, conditions) as players, _server(Path(folder)) as address:
                console.print(f"A server is listening on {address}. Two bots are joining it.")
                records: list[Record] = []
                failures: list[BotFailure] = []
                plan = Plan(address, "modern", room="demo", games=1, pps=arguments.pps)
                group = BotGroup(plan, players, records.append, lambda _, why: failures.append(why))
                trio.run(_show, group, console)
            for failure in failures:
                if not isinstance(failure, Forfeit):
                    raise _DemoFailed(str(failure))
                console.print(f"A bot forfeits: it {failure}")
            _check_replay(Path(folder), records, console)
    except (_DemoFailed, CannotStart) as failure:
        print(f"The demo failed. {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


@contextmanager
def _server(folder: Path) -> Iterator[Address]:
    """The server stops when its last client has gone, and is left to finish its files."""
    log_file = folder / "server.log"
    with (
        log_file.open("wb") as log,
        child_process.start(embedded.command(folder), stdout=PIPE, stderr=log) as server,
    ):
        try:
            address = embedded.announced_address(server)
            if address is None:
                raise _DemoFailed(f"The server did not start. {embedded.last_logged(log_file)}")
            yield address
            server.wait()
        finally:
            server.terminate()


async def _show(group: BotGroup, console: Console) -> None:
    """rich draws from a thread of its own, so a slow terminal holds up no connection."""
    with Live(
        console=console,
        get_renderable=lambda: _boards(group),
        refresh_per_second=_FRAMES_PER_SECOND,
    ):
        await group.run()
        if group.stopped:
            raise KeyboardInterrupt
    if not console.is_terminal:  # Only the last frame is written, and its line is left open.
        console.line()


def _boards(group: BotGroup) -> Boards:
    """Each bot's board, as the server last sent it."""
    views, names = [], []
    for bot in group.bots:
        match = bot.session.match
        if match and match.seat is not None and (view := match.confirmed(match.seat)):
            views.append(view)
            names.append(match.names[match.seat])
    return Boards(views, names)


def _check_replay(folder: Path, records: list[Record], console: Console) -> None:
    """Play the server's replay again, and compare it with what the bots were told."""
    path = next(folder.glob(f"replays/*{SUFFIX}"), None)
    if path is None:
        raise _DemoFailed("The server saved no replay.")
    try:
        replay = Replay.from_bytes(path.read_bytes())
    except ReplayError as error:
        raise _DemoFailed(f"The replay cannot be read: {error}.") from None
    verdict = verify(replay)
    result = verdict.match.result
    if verdict.status != "ok" or result is None:
        raise _DemoFailed(f"The replay does not verify: {verdict.reason}.")
    names = [player.name for player in replay.header.players]
    for record in records:
        standing = result.standings[names.index(record.name)]
        if record.place and (record.place, record.pieces) != (standing.place, standing.pieces):
            raise _DemoFailed(f"The replay disagrees with what {record.name} was told.")
    outcome = f"{names[result.winners[0]]} won" if result.winners else "It was a draw"
    console.print(f"{outcome} after {clock_text(result.ticks)}.")
    console.print(
        f"The replay verifies: its {len(replay.entries)} inputs, in {path.stat().st_size} bytes, "
        "lead to the same result."
    )


if __name__ == "__main__":
    raise SystemExit(main())
