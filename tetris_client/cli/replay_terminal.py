"""What `tetris-replay` animates in a terminal: progress bars, and a replay as text."""

import sys
import time
from pathlib import Path
from typing import Final

from rich.console import Group
from rich.live import Live
from rich.text import Text

from tetris_client.cli.console import plain_console, progress_bar
from tetris_client.export.clip import Clip
from tetris_client.export.formats import export
from tetris_client.export.party import describe_progress
from tetris_client.export.terminal import Boards
from tetris_core.engine.clock_text import clock_text
from tetris_core.protocol.names import printable
from tetris_core.replay import Playback
from tetris_core.words.replays import mode_text, names_of, result_text

_FRAMES_PER_SECOND: Final = 20
_BOARD_WIDTH: Final = 39
_BOARD_HEIGHT: Final = 24


def export_with_progress(clip: Clip, path: Path) -> None:
    with progress_bar() as bar:
        task = bar.add_task("Exporting", total=clip.last - clip.first)
        left_out = export(clip, path, lambda tick: bar.update(task, completed=tick - clip.first))
    print(printable(f"Wrote {path} ({path.stat().st_size:,} bytes)."), file=sys.stderr)
    if left_out:
        print(left_out, file=sys.stderr)


def play_as_text(clip: Clip) -> None:
    """In real time. What is not a terminal gets only the last frame, at once."""
    console = plain_console()
    if not console.is_terminal or console.is_dumb_terminal:
        playback = Playback(clip.replay)
        playback.run_to(clip.last)
        console.print(_frame(clip, playback, len(clip.seats)))
        return
    with Live(console=console, auto_refresh=False, vertical_overflow="crop") as live:
        began = None
        for number, playback in enumerate(clip.frames(_FRAMES_PER_SECOND)):
            began = began or time.monotonic()
            wait = began + number / _FRAMES_PER_SECOND - time.monotonic()
            time.sleep(max(0, wait))
            room = (console.width + 2) // _BOARD_WIDTH * max(1, console.height // _BOARD_HEIGHT)
            # A slow terminal misses frames rather than falling behind.
            live.update(_frame(clip, playback, max(1, room)), refresh=wait > -0.1)


def _frame(clip: Clip, playback: Playback, most: int) -> Group:
    """If not all boards fit, those that lasted longest are shown. A latecomer's waits for them."""
    header, match = clip.replay.header, playback.match
    joined = [n for n in clip.seats if match.seats[n].has_played]
    by_lasting = sorted(joined, key=lambda n: -(match.seats[n].out_at or match.tick + 1))
    seats, views, names = sorted(by_lasting[:most]), playback.views(), names_of(header)
    parts = [mode_text(header.setup), f"{clock_text(match.tick)} / {clock_text(clip.replay.ticks)}"]
    if len(seats) < len(joined):
        parts.append(f"{len(seats)} of {len(joined)} boards")
    if not joined:
        parts.append(f"{names[clip.seats[0]]} has yet to join")
    if playback.finished:
        parts.append(result_text(header, match.result))
    if header.setup.party and not (match.boss and match.boss.beaten):
        parts.append(describe_progress(match))
    return Group(
        Text("   ".join(parts), "bold", no_wrap=True, overflow="crop"),
        Boards(
            [views[n] for n in seats], [names[n] for n in seats], clip.colours, header.setup.party
        ),
    )
