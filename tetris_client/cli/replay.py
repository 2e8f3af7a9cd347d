"""The `tetris-replay` command."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from tetris_client.export.inputs import write_inputs
from tetris_core import __version__
from tetris_core.engine.clock_text import clock_text
from tetris_core.protocol.names import printable
from tetris_core.replay import reader
from tetris_core.replay.records import SUFFIX
from tetris_core.replay.verify import verify

_EXAMPLES = """\
examples:
  tetris-replay game.replay                      watch it
  tetris-replay --verify replays/                check every replay in a folder
  tetris-replay game.replay --export keys.json   list its keystrokes
"""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris-replay",
        description="Watch, verify or export recorded matches.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a replay; with --verify, files and folders")
    add("--version", action="version", version=f"%(prog)s {__version__}")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--verify", action="store_true", help="check that inputs lead to results")
    what.add_argument("--export", type=Path, metavar="OUT", help="write OUT.json")
    add("--json", action="store_true", help="with --verify: a line of JSON for each file")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_intermixed_args(argv)
    if arguments.verify:
        files = list(_files(arguments.paths))
        if not files:
            parser.error(f"there are no {SUFFIX} files in {', '.join(arguments.paths)}")
        return max([_verify(file, arguments.json) for file in files])
    if arguments.json or len(arguments.paths) > 1:
        parser.error("--json and several paths go with --verify")
    if arguments.export and arguments.export.suffix.lower() != ".json":
        parser.error("--export needs a name that ends in .json")
    try:
        replay = _read(arguments.paths[0])
    except reader.ReplayError as error:
        return _fail(f"Cannot read {arguments.paths[0]}: {error}.")
    if not arguments.export:
        return _watch(replay)
    try:
        write_inputs(replay, arguments.export)
    except OSError as error:
        return _fail(f"Cannot write {arguments.export}: {error.strerror}.")
    return 0


def _fail(message: str) -> int:
    print(printable(message), file=sys.stderr)
    return 1


def _files(paths: Sequence[str]) -> Iterator[str]:
    for path in paths:
        if Path(path).is_dir():
            yield from map(str, sorted(Path(path).rglob("*" + SUFFIX)))
        else:
            yield path


def _read(path: str) -> reader.Replay:
    try:
        with Path(path).open("rb") as file:
            return reader.read(file)
    except OSError as error:
        raise reader.ReplayError((error.strerror or str(error)).lower()) from None


def _verify(file: str, as_json: bool) -> int:
    report: dict[str, object] = {"file": file}
    try:
        replay = _read(file)
    except reader.ReplayError as error:
        report |= {"status": "unreadable", "reason": str(error)}
        detail = str(error)
    else:
        verdict, rules = verify(replay), replay.header.setup.rules
        players = [
            {"name": player.name, "score": game.score, "lines": game.lines, "pieces": game.pieces}
            for player, game in zip(replay.header.players, verdict.match.games, strict=True)
        ]
        report |= {"status": verdict.status, "rules": rules, "ticks": replay.ticks}
        report |= {"players": players} | ({"reason": verdict.reason} if verdict.reason else {})
        scores = ", ".join(f"{player['name']} {player['score']}" for player in players[:4])
        detail = verdict.reason or f"{rules}, {clock_text(replay.ticks, exact=True)}, {scores}"
    print(json.dumps(report) if as_json else printable(f"{report['status']}: {file} ({detail})"))
    return report["status"] != "ok"


def _watch(replay: reader.Replay) -> int:
    from tetris_client.settings_file import SettingsError, open_settings
    from tetris_client.ui.launch import NoWindow, open_window
    from tetris_client.ui.replay_screen import ReplayScreen

    try:
        window = open_window(open_settings(None), "Tetris replay")
    except (SettingsError, NoWindow) as error:
        return _fail(str(error))
    window.app.open(ReplayScreen(window.app, replay))
    window.run()
    return 0
