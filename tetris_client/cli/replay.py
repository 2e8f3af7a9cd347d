"""The `tetris-replay` command."""

import argparse
import math
import os
import re
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

from tetris_client.cli import replay_reports, shell
from tetris_client.cli.replay_review import print_review
from tetris_client.cli.replay_terminal import export_with_progress, play_as_text
from tetris_client.export.clip import Clip, ExportError, without_names
from tetris_client.export.formats import WRITERS
from tetris_client.files.replay_files import load, replays_in, usual_folders
from tetris_client.settings.palette import PALETTES
from tetris_core import __version__
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.names import printable
from tetris_core.replay import Replay, ReplayError
from tetris_core.replay.records import SUFFIX
from tetris_core.review.mistakes import review

if TYPE_CHECKING:
    from tetris_client.ui.app import App, Screen

_ENDINGS: Final = ", ".join(WRITERS)
_EXAMPLES: Final = """\
A TIME is seconds (90, 12.5), minutes and seconds (1:30), or ticks (5400t).

examples:
  tetris-replay                                  browse your replays
  tetris-replay game.replay                      watch one
  tetris-replay game.replay --info               print its result and statistics
  tetris-replay game.replay --review             list its mistakes, and better moves
  tetris-replay --verify replays/                check every replay in a folder
  tetris-replay game.replay --export clip.gif --from 1:05 --to 1:20
  tetris-replay game.replay --export game.html   one file that plays in any browser
"""


class _CommandFailed(Exception):
    """The text is a sentence."""


def _time(text: str) -> int:
    """Parse a time, and return its tick."""
    if re.fullmatch(r"[0-9]{1,9}t", text):
        return int(text[:-1])
    if not re.fullmatch(r"([0-9]{1,6}:([0-5]?[0-9]:)?[0-5]?[0-9]|[0-9]{1,9})(\.[0-9]+)?", text):
        raise argparse.ArgumentTypeError("give a time such as 90, 1:30.5 or 5400t")
    seconds = sum(float(part) * 60**n for n, part in enumerate(reversed(text.split(":"))))
    return round(seconds * TICKS_PER_SECOND)


def _speed(text: str) -> float:
    try:
        speed = float(text)
    except ValueError:
        speed = math.nan
    if not 0.25 <= speed <= 16:
        raise argparse.ArgumentTypeError("give a number from 0.25 to 16")
    return speed


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris-replay",
        description="Watch, review, verify or export recorded matches.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a replay to watch, or folders to browse")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    add("--config", type=shell.path, metavar="FILE", help="the window's settings file")
    add = parser.add_argument_group("with no window").add_mutually_exclusive_group().add_argument
    add("--verify", action="store_true", help="check that inputs lead to results: files or folders")
    add("--info", action="store_true", help="print results and statistics: files or folders")
    add("--review", action="store_true", help="print the placements that lost the most, and why")
    add("--text", action="store_true", help="play in the terminal")
    add("--export", type=shell.path, metavar="OUT", help=f"write a file that ends in {_ENDINGS}")
    add = parser.add_argument_group("details").add_argument
    add("--json", action="store_true", help="a line of JSON for each file, or for each mistake")
    add("--from", dest="first", type=_time, metavar="TIME", help="start here")
    add("--to", dest="last", type=_time, metavar="TIME", help="with no window: stop here")
    add("--seat", type=int, metavar="N", help="show, follow or review this seat; the first is 0")
    add("--speed", type=_speed, metavar="X", help="play from 0.25 to 16 times as fast")
    add("--palette", choices=PALETTES, help="with --export or --text (default: standard)")
    add("--hide-names", action="store_true", help="with no window: Player 1, Player 2...")
    add("--no-review", action="store_true", help="leave the coach out of an exported page")
    return parser


@shell.command
def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_intermixed_args(argv)
    arguments.paths = shell.expanded(arguments.paths)
    _check_call(parser, arguments)
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _run(parser, arguments)
    except (_CommandFailed, ExportError) as failure:
        print(printable(str(failure)), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        signal.signal(signal.SIGTERM, previous)


def _check_call(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    reporting, showing = arguments.verify or arguments.info, arguments.export or arguments.text
    clipping = showing or arguments.review
    browsing = not (reporting or clipping) and all(map(os.path.isdir, arguments.paths))
    if (reporting or clipping) and not arguments.paths:
        parser.error("name a replay")
    if arguments.json and not (reporting or arguments.review):
        parser.error("--json goes with --verify or --info, or with --review")
    if len(arguments.paths) > 1 and not (reporting or browsing):
        parser.error("several files go with --verify or --info")
    if (arguments.last is not None and not clipping) or (arguments.palette and not showing):
        parser.error("--to and --palette go with --export or --text, and --to with --review")
    if arguments.hide_names and not clipping:
        parser.error("--hide-names goes with --export or --text, or with --review")
    if arguments.no_review and not (
        arguments.export and arguments.export.suffix.lower() == ".html"
    ):
        parser.error("--no-review goes with --export to a name that ends in .html")
    if arguments.review and arguments.speed:
        parser.error("--speed does not go with --review")
    if (reporting or browsing) and {arguments.first, arguments.seat, arguments.speed} != {None}:
        parser.error("--from, --seat and --speed go with watching or exporting one replay")
    if arguments.export and arguments.export.suffix.lower() not in WRITERS:
        parser.error(f"--export needs a name that ends in one of {_ENDINGS}")
    if None not in (arguments.first, arguments.last) and arguments.first > arguments.last:
        parser.error("--from is later than --to")


def _run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    paths: list[str] = arguments.paths
    if arguments.verify or arguments.info:
        files = [file for path in paths for file in _files(path)]
        if not files:
            parser.error(printable(f"there are no {SUFFIX} files in {', '.join(paths)}"))
        report = replay_reports.verify_all if arguments.verify else replay_reports.describe_all
        return 0 if report(files, arguments.json) else 1
    watching = not (arguments.export or arguments.text or arguments.review)
    if watching and all(map(os.path.isdir, paths)):
        _browse([Path(path) for path in paths] or usual_folders(), arguments.config)
        return 0
    try:
        clip = _clip(parser, arguments, load(Path(paths[0])))
    except ReplayError as error:
        raise _CommandFailed(f"Cannot read {paths[0]}: {error}.") from None
    if arguments.export:
        if os.path.exists(arguments.export) and arguments.export.samefile(paths[0]):  # noqa: PTH110
            parser.error("--export would write over the replay itself")
        export_with_progress(clip, arguments.export)
    elif arguments.text:
        play_as_text(clip)
    elif arguments.review:
        print_review(clip, arguments.json)
    else:
        _watch(clip, arguments.config)
    return 0


def _files(path: str) -> list[str]:
    """A folder's replays; or a file's path, exactly as it was given."""
    return sorted(map(str, replays_in(Path(path)))) if os.path.isdir(path) else [path]  # noqa: PTH112


def _clip(parser: argparse.ArgumentParser, arguments: argparse.Namespace, replay: Replay) -> Clip:
    seats, first, last = replay.header.setup.seats, arguments.first, arguments.last
    if arguments.seat is not None and not 0 <= arguments.seat < seats:
        has = f"seats 0 to {seats - 1}" if seats > 1 else "only seat 0"
        parser.error(f"this replay has {has}")
    if first is not None and first > replay.ticks:
        parser.error(f"--from is past the end, which is at {clock_text(replay.ticks, exact=True)}")
    if last is None and arguments.export and arguments.export.suffix.lower() == ".png":
        last = first
    last = replay.ticks if last is None else min(last, replay.ticks)
    colours = PALETTES[arguments.palette or "standard"]
    speed = arguments.speed or 1
    replay = without_names(replay) if arguments.hide_names else replay
    reviewer = None if arguments.no_review else review
    return Clip(replay, first or 0, last, arguments.seat, speed, colours, reviewer)


def _browse(folders: list[Path], config: Path | None) -> None:
    from tetris_client.ui.replays.browser import BrowserScreen

    _show(partial(BrowserScreen, folders=folders), config)


def _watch(clip: Clip, config: Path | None) -> None:
    from tetris_client.ui.replays.viewer import ReplayScreen

    screen = partial(
        ReplayScreen, replay=clip.replay, tick=clip.first, seat=clip.seat or 0, speed=clip.speed
    )
    _show(screen, config)


def _show(screen: Callable[["App"], "Screen"], config: Path | None) -> None:
    from tetris_client.settings.file import SettingsError, open_settings
    from tetris_client.ui.launch import NoWindow, open_window

    try:
        window = open_window(open_settings(config), "Tetris replay")
    except (SettingsError, NoWindow) as error:
        raise _CommandFailed(error) from None
    window.app.open(screen(window.app))
    window.run()
