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

from tetris_client.bots.runners.bot import CannotStart, Forfeit
from tetris_client.bots.runners.group import BotFailure, BotGroup, Plan, started
from tetris_client.bots.runners.online import OnlineBot, Record
from tetris_client.cli import bot_options, shell
from tetris_client.net.access import Access
from tetris_client.net.address import Address
from tetris_core.engine.setup import MAX_SEATS
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import printable

_FAILED: Final = 1
_USAGE_ERROR: Final = 2
_HOST_DECISIONS: Final = (ErrorCode.SHUTDOWN, ErrorCode.REMOVED)
"""A bot that is disconnected for one of these has not failed."""


class _Reporter:
    def __init__(self, as_json: bool) -> None:
        self.status = 0
        self.group: BotGroup | None = None
        self._as_json = as_json
        self._reported: set[str] = set()

    def record(self, record: Record) -> None:
        counts = f"{record.pieces} pieces, {record.corrections} corrections"
        line = f"{record.name}: {_describe_result(record)}, {counts}"
        try:
            print(json.dumps(msgspec.to_builtins(record)) if self._as_json else line, flush=True)
        except BrokenPipeError:  # The reader of the output has gone, so the bots stop too.
            shell.discard_output()
            if self.group:
                self.group.stop()

    def failure(self, bot: OnlineBot, failure: BotFailure) -> None:
        if isinstance(failure, Forfeit):
            self.report(f"{printable(bot.session.name)} forfeits: it {failure}", _FAILED)
        elif isinstance(failure, CannotStart):
            self.report(str(failure), _USAGE_ERROR)
        else:
            self.report(str(failure), 0 if failure.code in _HOST_DECISIONS else _FAILED)

    def report(self, sentence: str, status: int = 0) -> None:
        """Print it once, although a hundred bots may report the same."""
        self.status = max(self.status, status)
        if sentence not in self._reported:
            self._reported.add(sentence)
            print(f"tetris-client: {sentence}", file=sys.stderr, flush=True)


def _describe_result(record: Record) -> str:
    if record.boss_beaten is not None:
        return f"boss {'beaten' if record.boss_beaten else 'not beaten'}, {record.height} damage"
    place = f"place {record.place}" if record.place else "out"
    return place if record.height is None else f"{place}, {record.height} m"


def run(arguments: argparse.Namespace, address: Address, access: Access) -> int:
    reporter = _Reporter(arguments.json)
    if arguments.count > MAX_SEATS and not arguments.solo:
        reporter.report(
            f"A room has {MAX_SEATS} seats: lower --count, or add --solo.", _USAGE_ERROR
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
        os.environ.get(bot_options.PASSWORD_VARIABLE, ""),
        access,
        os.environ.get(bot_options.INVITATION_VARIABLE, ""),
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    specs, conditions = [arguments.bot] * arguments.count, bot_options.conditions(arguments)
    try:
        with suppress(KeyboardInterrupt), started(specs, conditions) as players:
            reporter.group = BotGroup(
                plan, players, reporter.record, reporter.failure, reporter.report
            )
            trio.run(_play, reporter.group, arguments.until_eof)
    except CannotStart as error:
        reporter.report(str(error), _USAGE_ERROR)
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
