"""What `tetris-replay --review` prints."""

import json
import sys
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Final

from rich import box
from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tetris_client.cli.console import plain_console, progress_bar
from tetris_client.export.clip import Clip
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.review.mistakes import Mistake, pieces_between, review
from tetris_core.search.placements import Placement
from tetris_core.words.keystrokes import keystroke_steps
from tetris_core.words.replays import names_of
from tetris_core.words.review import summary

_BOARDS_SHOWN: Final = 3
_MOST_SEATS_WITH_BOARDS: Final = 4
_STYLES: Final = {"mistake": "yellow", "blunder": "bold red"}


def print_review(clip: Clip, as_json: bool) -> None:
    seek_index = SeekIndex(clip.replay)
    verdict = seek_index.complete()
    if verdict.status != "ok":
        doubt = "is incomplete" if verdict.status == "incomplete" else "does not verify"
        note = f"This replay {doubt}: {verdict.reason}. The review is of what its inputs lead to."
        print(note, file=sys.stderr)
    pieces = pieces_between(seek_index, clip.first, clip.last)
    found: dict[int, list[Mistake]] = {seat: [] for seat in clip.seats}
    with progress_bar() as bar:
        answers = review(clip.replay, clip.seats, clip.first, clip.last)
        total = sum(pieces[seat] for seat in found)
        for mistake in filter(None, bar.track(answers, total, description="Reviewing")):
            found[mistake.seat].append(mistake)
    names = names_of(clip.replay.header)
    for seat, mistakes in found.items():
        if as_json:
            for mistake in mistakes:
                print(json.dumps(mistake.report()))
        else:
            title = f"{names[seat]} (seat {seat}): {summary(mistakes, pieces[seat]).text}"
            boards = len(found) <= _MOST_SEATS_WITH_BOARDS
            for part in _page(title, mistakes, boards):
                plain_console().print(part)


def _page(title: str, mistakes: Sequence[Mistake], boards: bool) -> Iterator[RenderableType]:
    yield Text(title, "bold")
    if not mistakes:
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in ("Time", "Piece", "Loss"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Why")
    table.add_column("Better")
    for mistake in mistakes:
        keys = ", ".join(words.text for _, words in keystroke_steps(mistake.better.keys))
        table.add_row(
            clock_text(mistake.tick),
            str(mistake.piece + 1),
            Text(f"{mistake.loss:.1f}", _STYLES[mistake.grade]),
            mistake.reason.text,
            f"{mistake.better.kind}: {keys}",
        )
    yield table
    if boards:
        for mistake in sorted(mistakes, key=attrgetter("loss"), reverse=True)[:_BOARDS_SHOWN]:
            yield Text(f"Piece {mistake.piece + 1}: {mistake.reason.text}", _STYLES[mistake.grade])
            played = _board(mistake, mistake.played, "Played", "red")
            better = _board(mistake, mistake.better, "Better", "green")
            yield Columns([played, better], padding=(0, 3))


def _board(mistake: Mistake, placement: Placement, caption: str, colour: str) -> Text:
    """The placement's cells are brackets, so that they show with no colours."""
    well = mistake.view.well
    top = min(row for row, _ in mistake.played.cells + mistake.better.cells)
    height = max(well.height, VISIBLE_ROWS - top)
    board = Text(f"{caption}\n")
    for row in range(VISIBLE_ROWS - height, VISIBLE_ROWS):
        for column in range(COLUMNS):
            if (row, column) in placement.cells:
                board.append("[]", f"bold {colour}")
            else:
                board.append("##" if well.is_solid(row, column) else " .", "dim")
        board.append("\n")
    return board
