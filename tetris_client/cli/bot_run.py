"""Running the bots that the client's command line asks for, and printing how they do."""

import argparse
import json
import os
import signal
import sys
from contextlib import suppress
from typing import Final

import msgspec
import trio

from tetris_client.bots.bot import CannotStart, Forfeit
from tetris_client.bots.group import BotGroup, Plan, Trouble, started
from tetris_client.bots.local_bots import PASSWORD_VARIABLE
from tetris_client.bots.online import OnlineBot, Record
from tetris_client.cli import bot_options
from tetris_client.net.access import Access
from tetris_client.net.address import Address
from tetris_core.engine.setup import MAX_SEATS
from tetris_core.protocol.names import printable

_FAILED: Final = 1
_WRONG_CALL: Final = 2
_SENT_HOME: Final = ("shutdown", "removed")
"""Error codes that tell of a host's decision, and of no failure."""


class _Reporter:
    def __init__(self, as_json: bool) -> None:
        self.status = 0
        self.group: BotGroup | None = None
        self._as_json = as_json
        self._said: set[str] = set()

    def record(self, record: Record) -> None:
        place = f"place {record.place}" if record.place else "out"
        line = f"{record.name}: {place}, {record.pieces} pieces, {record.corrections} corrections"
        try:
            print(json.dumps(msgspec.to_builtins(record)) if self._as_json else line, flush=True)
        except BrokenPipeError:  # Whoever was reading has had enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if self.group:
                self.group.stop()

    def trouble(self, bot: OnlineBot, trouble: Trouble) -> None:
        if isinstance(trouble, Forfeit):
            self.complain(f"{printable(bot.session.name)} forfeits: it {trouble}", _FAILED)
        elif isinstance(trouble, CannotStart):
            self.complain(str(trouble), _WRONG_CALL)
        else:
            self.complain(str(trouble), 0 if trouble.code in _SENT_HOME else _FAILED)

    def complain(self, sentence: str, status: int) -> None:
        """Once, although a hundred bots may have the same to say."""
        self.status = max(self.status, status)
        if sentence not in self._said:
            self._said.add(sentence)
            print(f"tetris-client: {sentence}", file=sys.stderr, flush=True)


def run(arguments: argparse.Namespace, address: Address, access: Access) -> int:
    bot_options.allow_any_name()
    reporter = _Reporter(arguments.json)
    if arguments.count > MAX_SEATS and not arguments.solo:
        reporter.complain(
            f"A room has {MAX_SEATS} seats: lower --count, or add --solo.", _WRONG_CALL
        )
        return reporter.status
    plan = Plan(
        address,
        arguments.rules,
        arguments.mode,
        arguments.solo,
        arguments.room,
        arguments.games,
        arguments.name,
        arguments.pps,
        os.environ.get(PASSWORD_VARIABLE, ""),
        access,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    specs, conditions = [arguments.bot] * arguments.count, bot_options.conditions(arguments)
    try:
        with suppress(KeyboardInterrupt), started(specs, conditions) as players:
            reporter.group = BotGroup(plan, players, reporter.record, reporter.trouble)
            trio.run(_play, reporter.group, arguments.until_eof)
    except CannotStart as error:
        reporter.complain(str(error), _WRONG_CALL)
    return reporter.status


async def _play(group: BotGroup, until_eof: bool) -> None:
    async def stop_at_end_of_input() -> None:
        await trio.to_thread.run_sync(_read_to_end, abandon_on_cancel=True)
        group.stop()

    async with trio.open_nursery() as nursery:
        if until_eof:
            nursery.start_soon(stop_at_end_of_input)
        await group.run()
        nursery.cancel_scope.cancel()


def _read_to_end() -> None:
    with suppress(OSError):
        while os.read(0, 4096):
            pass
