"""`tetris-arena`: seeded matches between two bots, offline."""

import argparse
import json
import signal
import sys
from collections.abc import Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from itertools import count
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

from tetris_client.bots import arena
from tetris_client.bots.arena_match import ArenaMatch
from tetris_client.bots.bot import CannotStart
from tetris_client.bots.spec import FORMS, check_rules
from tetris_client.cli import bot_options, shell
from tetris_core import __version__
from tetris_core.engine.options import (
    OPTIONS,
    OptionValue,
    check_options,
    describe_options,
    parse_option,
)
from tetris_core.engine.rules import RULE_SETS, rule_set
from tetris_core.engine.seeded_random import SEED_BYTES
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.names import printable
from tetris_core.replay.records import SUFFIX

_WRONG_CALL = 2
_INTERRUPTED = 130

_EXAMPLES = """\
examples:
  tetris-arena 7 6 --games 20            two built-in levels
  tetris-arena py:mine.py:choose 3       your own bot against level 3
  tetris-arena tbp:cold-clear-2 10       an outside engine against the best built-in one
  tetris-arena 9 8 --rules league --option hold=false --option time_limit=120
"""


def _option(text: str) -> tuple[str, OptionValue]:
    try:
        return parse_option(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _options_help() -> str:
    lines = [f"  {name:17}{option.allowed}" for name, option in OPTIONS.items()]
    return "\n".join(["names and values for --option:", *lines])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris-arena",
        description="Play seeded matches between two bots, as fast as the machine allows.",
        epilog=f"A bot is {FORMS}.\n\n{_options_help()}\n\n{_EXAMPLES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    number = bot_options.between
    parser.add_argument("first", type=bot_options.bot, metavar="A", help="a bot")
    parser.add_argument("second", type=bot_options.bot, metavar="B", help="its opponent")
    parser.add_argument(
        "--games", type=number(1, 100_000), default=10, metavar="N", help="default: %(default)s"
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
        type=_option,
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
        type=number(1, 61 if sys.platform == "win32" else 1024),
        default=min(arena.cores(), 61),  # Windows cannot wait for more processes at once.
        metavar="N",
        help="games at a time (default: one for each core)",
    )
    bot_options.add_conditions(parser)
    return parser


@shell.command
def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    try:
        options = check_options(rule_set(arguments.rules), dict(arguments.option))
    except ValueError as error:
        parser.error(str(error))
    match = ArenaMatch(
        (arguments.first, arguments.second),
        arguments.rules,
        arguments.seed,
        arguments.pps,
        bot_options.conditions(arguments),
        options,
    )
    names = [f"{seat} ({spec.name})" for seat, spec in zip("AB", match.specs, strict=True)]
    errors = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    score, status = arena.Score(), 0
    try:
        _play(match, arguments, names, score, errors)
    except CannotStart as error:
        errors.print(f"tetris-arena: {error}")
        return _WRONG_CALL
    except BrokenProcessPool:
        errors.print("tetris-arena: a process that was playing games was killed.")
        status = 1
    except OSError as error:
        errors.print(f"tetris-arena: {printable(str(error.filename or ''))}: {error.strerror}.")
        status = 1 if score.games else _WRONG_CALL
    except KeyboardInterrupt:
        status = _INTERRUPTED
    if status:
        errors.print(f"Stopped after {score.games} of {arguments.games} games.")
    if score.games and arguments.json:
        print(json.dumps({"wins": score.wins, "draws": score.draws, "pieces": score.pieces}))
    elif score.games:
        Console(markup=False, emoji=False, highlight=False).print(_table(match, names, score))
    return status


def _play(
    match: ArenaMatch,
    arguments: argparse.Namespace,
    names: list[str],
    score: arena.Score,
    errors: Console,
) -> None:
    """Adds to the score as games end, so that it stands if this is cut short."""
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
    reports = arena.play_all(arena.series(match, arguments.games), arguments.jobs)
    with progress, closing(reports):
        task = progress.add_task("0 – 0", total=arguments.games)
        for index, report in reports:
            score.add(report)
            for seat, reason in report.forfeits.items():
                errors.print(f"Game {index + 1}: {names[seat]} forfeits: it {reason}")
            if arguments.replays:
                _keep(report.replay, arguments.replays, f"arena-{match.seed}-{index + 1:03}")
            progress.update(task, advance=1, description="{} – {}".format(*score.wins))


def _keep(replay: bytes, folder: Path, stem: str) -> None:
    """Write a replay without ever replacing one of an earlier run."""
    for copy in count(1):
        path = folder / f"{stem}{f'-{copy}' if copy > 1 else ''}{SUFFIX}"
        if not path.exists():
            path.write_bytes(replay)
            return


def _table(match: ArenaMatch, names: list[str], score: arena.Score) -> Table:
    played = ", ".join(
        [f"{match.rules} rules", *describe_options(match.options), f"seed {match.seed}"]
    )
    table = Table(
        caption=f"{played}; games: {score.games}, drawn: {score.draws}",
        caption_justify="left",
        box=None,
    )
    table.add_column("bot")
    interval = f"{arena.CONFIDENCE:.0%} interval"
    for heading in ("wins", "share", interval, "attack\na piece", "pieces\na second", "forfeits"):
        table.add_column(heading, justify="right")
    for seat, name in enumerate(names):
        pieces = score.pieces[seat]
        table.add_row(
            name,
            str(score.wins[seat]),
            f"{score.share(seat):.0%}",
            "{:.0%} – {:.0%}".format(*score.interval(seat)),
            f"{score.attack[seat] / max(1, pieces):.2f}",
            f"{pieces * TICKS_PER_SECOND / max(1, score.ticks):.2f}",
            str(score.forfeits[seat]),
        )
    return table
