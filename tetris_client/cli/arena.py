"""`tetris-arena`: seeded matches between bots, offline."""

import argparse
import json
import signal
from collections.abc import Sequence
from contextlib import closing
from itertools import count
from math import comb
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from tetris_client.bots.arena import arena, cluster
from tetris_client.bots.arena.arena_match import ArenaMatch
from tetris_client.bots.arena.cluster import ClusterError
from tetris_client.bots.arena.remote_match import packed, play_remote
from tetris_client.bots.arena.sequential_test import SequentialTest
from tetris_client.bots.arena.standings import ArenaScore
from tetris_client.bots.runners.bot import CannotStart
from tetris_client.bots.runners.spec import FORMS, check_rules, parse_spec
from tetris_client.cli import bot_options, shell
from tetris_client.cli.arena_report import ArenaReport
from tetris_client.cli.console import plain_console
from tetris_core import __version__
from tetris_core.child_process import ProcessLost
from tetris_core.engine.options import (
    OPTIONS,
    check_options,
    parse_option,
)
from tetris_core.engine.rules import RULE_SETS, rule_set
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.protocol.names import printable
from tetris_core.replay.records import SUFFIX

_WRONG_CALL = 2
_INTERRUPTED = 130
_GAMES = 10
_MOST_TESTED_GAMES = 1000
_MARGIN = 100

_EXAMPLES = """\
examples:
  tetris-arena 7 6 --games 20            two built-in levels
  tetris-arena py:mine.py:choose 3       your own bot against level 3
  tetris-arena tbp:cold-clear-2 10       an outside engine against the best built-in one
  tetris-arena py:mine.py:choose 2 4 6   a round robin, with ratings
  tetris-arena 4 3 --sprt                only as many games as it takes to tell
  tetris-arena 9 8 --rules league --option hold=false --option time_limit=120
"""


def _options_help() -> str:
    lines = [f"  {name:17}{option.allowed}" for name, option in OPTIONS.items()]
    return "\n".join(["names and values for --option:", *lines])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris-arena",
        description="Play seeded matches between bots, as fast as the machine allows.",
        epilog=f"A bot is {FORMS}.\n\n{_options_help()}\n\n{_EXAMPLES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    number = bot_options.between
    parser.add_argument(
        "bots", nargs="+", metavar="BOT", help="two for a duel, or more for a round robin"
    )
    parser.add_argument(
        "--games",
        type=number(1, 100_000),
        metavar="N",
        help=f"for each pair (default: {_GAMES}, or up to {_MOST_TESTED_GAMES} with --sprt)",
    )
    parser.add_argument(
        "--sprt", action="store_true", help="stop a duel as soon as a sequential test decides it"
    )
    parser.add_argument(
        "--margin",
        type=number(1.0, 1000.0),
        metavar="ELO",
        help=f"the smallest lead that --sprt must not miss (default: {_MARGIN})",
    )
    parser.add_argument(
        "--seed",
        type=number(0, (1 << 8 * SEED_BYTES) - 1),
        default=0,
        metavar="N",
        help="the same seed plays the same games (default: %(default)s)",
    )
    parser.add_argument("--rules", choices=RULE_SETS, default="modern", help="default: %(default)s")
    parser.add_argument(
        "--option",
        type=shell.argument(parse_option),
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change the rule set; give it once for each option",
    )
    parser.add_argument("--json", action="store_true", help="print the totals as one line of JSON")
    parser.add_argument(
        "--replays", type=shell.path, metavar="DIR", help="keep each game's replay here"
    )
    parser.add_argument(
        "--jobs",
        type=number(1, 1024),
        metavar="N",
        help="games at a time (default: one for each core, or all that a cluster can)",
    )
    parser.add_argument(
        "--cluster", metavar="ADDRESS", help="play on the Dask cluster whose scheduler is there"
    )
    bot_options.add_conditions(parser)
    return parser


@shell.command
def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_intermixed_args(argv)
    try:
        report = _empty_report(arguments)
    except ValueError as error:
        parser.error(str(error))
    games = arguments.games or (_MOST_TESTED_GAMES if report.test else _GAMES)
    errors = plain_console(stderr=True, soft_wrap=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    score, status = report.score, 0
    try:
        _play(report, games, arguments, errors)
    except (CannotStart, ClusterError) as error:
        errors.print(f"tetris-arena: {error}")
        if isinstance(error, CannotStart) or not score.games:
            return _WRONG_CALL
        status = 1
    except ProcessLost:
        errors.print("tetris-arena: a process that was playing games was killed.")
        status = 1
    except OSError as error:
        errors.print(f"tetris-arena: {printable(str(error.filename or ''))}: {error.strerror}.")
        status = 1 if score.games else _WRONG_CALL
    except KeyboardInterrupt:
        status = _INTERRUPTED
    if status:
        errors.print(f"Stopped after {score.games} of {games * comb(len(score.totals), 2)} games.")
    if score.games and arguments.json:
        print(json.dumps(report.as_json()))
    elif score.games:
        plain_console().print(report.table())
        if report.test:
            print(report.decision())
    return status


def _empty_report(arguments: argparse.Namespace) -> ArenaReport:
    """Raises ValueError for arguments that do not go together."""
    if len(arguments.bots) < 2:
        raise ValueError("give at least two bots")
    if arguments.sprt and len(arguments.bots) > 2:
        raise ValueError("--sprt decides a duel: give just two bots")
    if arguments.margin and not arguments.sprt:
        raise ValueError("--margin goes with --sprt")
    specs = tuple(map(parse_spec, arguments.bots))
    options = check_options(rule_set(arguments.rules), dict(arguments.option))
    conditions = bot_options.conditions(arguments)
    match = ArenaMatch(specs, arguments.rules, arguments.seed, arguments.pps, conditions, options)
    test = SequentialTest(arguments.margin or _MARGIN) if arguments.sprt else None
    return ArenaReport(match, arguments.bots, ArenaScore(len(specs)), test)


def _play(report: ArenaReport, games: int, arguments: argparse.Namespace, errors: Console) -> None:
    """Adds to the report as games end, so that it stands if this is cut short."""
    match, score, test = report.match, report.score, report.test
    for spec in match.specs:
        check_rules(spec, rule_set(match.rules))
    if arguments.replays:
        arguments.replays.mkdir(parents=True, exist_ok=True)
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=errors,
        transient=True,
        disable=not errors.is_terminal,
    )
    seatings, matches = zip(*arena.fixtures(match, games), strict=True)
    if arguments.cluster is None:
        results = arena.play_all(matches, arguments.jobs or arena.cores())
    else:
        address, jobs = arguments.cluster, arguments.jobs
        results = cluster.run_all(address, play_remote, packed(matches), errors.print, jobs)
    with progress, closing(results):
        task = progress.add_task("", total=len(matches))
        for index, result in arena.in_order(results) if test else results:
            bots = seatings[index]
            score.add(result, bots)
            for seat, reason in result.forfeits.items():
                errors.print(f"Game {index + 1}: {report.name(bots[seat])} forfeits: it {reason}")
            if arguments.replays:
                _keep(result.replay, arguments.replays, f"arena-{match.seed}-{index + 1:03}")
            wins = " – ".join(str(totals.wins) for totals in score.totals)
            progress.update(task, advance=1, description=wins)
            if test:
                test.add(result.share(0))
                if test.decision:
                    return


def _keep(replay: bytes, folder: Path, stem: str) -> None:
    """Write a replay without ever replacing one of an earlier run."""
    for copy in count(1):
        path = folder / f"{stem}{f'-{copy}' if copy > 1 else ''}{SUFFIX}"
        if not path.exists():
            path.write_bytes(replay)
            return
