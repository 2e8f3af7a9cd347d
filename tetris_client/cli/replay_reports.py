"""What `tetris-replay --verify` and `--info` print."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

import msgspec
from rich import box
from rich.table import Table
from rich.text import Text

from tetris_client.cli.console import plain_console, progress_bar
from tetris_client.export.party import describe_progress
from tetris_client.files.replay_dates import date_text
from tetris_client.files.replay_files import load
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.options import describe_options
from tetris_core.protocol.names import printable
from tetris_core.replay import Replay, ReplayError, Verdict, verify
from tetris_core.replay.records import Header
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.statistics import Statistics, statistics
from tetris_core.words import replays as words
from tetris_core.words.figures import HEADINGS, figure_rows
from tetris_core.words.rooms import describe_handicap

_Report = dict[str, object]
_SCORES_SHOWN: Final = 4
_HEADINGS_WIDTH: Final = 22
_PLAYER_WIDTH: Final = 14


def _unreadable(file: str, error: ReplayError) -> _Report:
    return {"file": file, "status": "unreadable", "reason": str(error)}


def _judged(file: str, replay: Replay, verdict: Verdict) -> _Report:
    report: _Report = {"file": file, "status": verdict.status}
    report |= {"reason": verdict.reason} if verdict.reason else {}
    return report | {"rules": replay.header.setup.rules, "ticks": replay.ticks}


# --verify


def verify_all(files: Sequence[str], as_json: bool) -> bool:
    """Print a line for each. Returns whether all are ok."""
    statuses: Counter[object] = Counter()
    with progress_bar(wanted=len(files) > 1) as bar:
        shared_terminal = sys.stdout.isatty() and not bar.disable
        for file in bar.track(files, description="Verifying"):
            report, detail = _verify(file)
            statuses[report["status"]] += 1
            line = json.dumps(report) if as_json else f"{report['status']}: {file} ({detail})"
            if shared_terminal:  # A plain print would run through the progress bar.
                bar.console.print(printable(line), soft_wrap=True)
            else:
                print(printable(line), flush=True)
    if len(files) > 1 and not as_json:
        counts = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
        print(f"{len(files)} files: {counts}", file=sys.stderr)
    return set(statuses) == {"ok"}


def _verify(file: str) -> tuple[_Report, str]:
    """The report that `--json` prints, and the detail that a plain line gives."""
    try:
        replay = load(Path(file))
    except ReplayError as error:
        return _unreadable(file, error), str(error)
    verdict, header = verify(replay), replay.header
    players = [
        {"name": player.name, "score": game.score, "lines": game.lines, "pieces": game.pieces}
        for player, game in zip(header.players, verdict.match.games, strict=True)
    ]
    shown = zip(words.names_of(header)[:_SCORES_SHOWN], verdict.match.games, strict=False)
    scores = ", ".join(f"{name} {game.score}" for name, game in shown)
    if header.setup.party:
        for player, game in zip(players, verdict.match.games, strict=True):
            player["height"] = game.height
        result = words.result_text(header, verdict.match.result)
        scores = f"{header.setup.mode}, {result}"
    summary = f"{header.setup.rules}, {clock_text(replay.ticks, exact=True)}, {scores}"
    return _judged(file, replay, verdict) | {"players": players}, verdict.reason or summary


# --info


def describe_all(files: Sequence[str], as_json: bool) -> bool:
    """Returns whether all could be read. The numbers are played out, never taken on trust."""
    readable = True
    for file in files:
        try:
            seek_index = SeekIndex(load(Path(file)))
        except ReplayError as error:
            readable = False
            if as_json:
                print(json.dumps(_unreadable(file, error)))
            else:
                print(printable(f"Cannot read {file}: {error}."), file=sys.stderr)
        else:
            if as_json:
                print(json.dumps(_description(file, seek_index)))
            else:
                plain_console().print(*_page(file, seek_index))
    return readable


def _description(file: str, seek_index: SeekIndex) -> _Report:
    verdict, header = seek_index.complete(), seek_index.replay.header
    result = verdict.match.result
    return {
        **_judged(file, seek_index.replay, verdict),
        **msgspec.to_builtins(header.setup),
        "date": header.date,
        "seed": header.seed.hex(),
        "winners": result.winners if result else [],
        "players": msgspec.to_builtins(statistics(seek_index)),
    }


def _page(file: str, seek_index: SeekIndex) -> Iterator[Table]:
    verdict, header = seek_index.complete(), seek_index.replay.header
    progress = describe_progress(verdict.match) if header.setup.party else ""
    facts = {
        "File": printable(file),
        "Match": f"{words.mode_text(header.setup)}, {date_text(header)}",
        "Options": ", ".join(describe_options(header.setup.options)),
        "Length": clock_text(seek_index.ticks, exact=True),
        "Result": words.result_text(header, verdict.match.result),
        "Boss" if verdict.match.boss else "Room": progress,
        "Verified": f"{verdict.status}: {verdict.reason}" if verdict.reason else verdict.status,
    }
    summary = Table.grid(padding=(0, 2))
    summary.add_column(style="dim")
    summary.add_column(overflow="fold")
    for heading, fact in facts.items():
        if fact:
            summary.add_row(heading, Text(fact))
    yield summary
    players = sorted(statistics(seek_index), key=lambda player: player.place or 0)
    across = max(1, (plain_console().width - _HEADINGS_WIDTH) // _PLAYER_WIDTH)
    for first in range(0, len(players), across):
        yield _table(header, players[first : first + across])


def _table(header: Header, players: Sequence[Statistics]) -> Table:
    """A column for each player."""
    setup, names = header.setup, words.names_of(header)
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column(style="dim", no_wrap=True)
    for player in players:
        table.add_column(Text(names[player.seat]), justify="right", overflow="fold")
    if setup.versus:
        table.add_row("Seat", *(f"{'bot, ' * player.bot}{player.seat}" for player in players))
    if setup.latecomers:
        first_late = setup.seats - setup.latecomers
        table.add_row("Joined", *("late" if it.seat >= first_late else "–" for it in players))
    if setup.handicaps:
        handicaps = [describe_handicap(setup.handicap_of(player.seat)) for player in players]
        table.add_row("Handicap", *(text.replace(" · ", "\n") or "none" for text in handicaps))
    for code, cells in figure_rows(players, setup).items():
        table.add_row(HEADINGS[code](), *cells)
    for number in range(max(len(player.splits) for player in players)):
        times = (player.splits[number : number + 1] for player in players)
        table.add_row(
            f"Split at {(number + 1) * setup.game_mode.split_rows:,}",
            *(clock_text(time[0], exact=True) if time else "–" for time in times),
        )
    return table
