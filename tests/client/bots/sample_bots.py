"""Ways to put a bot to the test."""

import re
import shlex
import sys
from pathlib import Path

import filelock

from tetris_core.player.key_scheduler import KeyScheduler

ENGINE = Path(__file__).with_name("stand_in_engine.py")
DOCS = Path(__file__).parents[3] / "docs"


def stand_in(log, *quirks):
    return "tbp:" + shlex.join([sys.executable, str(ENGINE), str(log), *quirks])


def python_bot(folder, source):
    """Save a function named `choose`, and return the name under which it plays."""
    path = folder / "mine.py"
    path.write_text(source, encoding="utf-8")
    return f"py:{path}:choose"


def documented(containing):
    """The one Python example in the docs that holds this text."""
    pages = "".join(
        (DOCS / name).read_text(encoding="utf-8") for name in ("bots.md", "learning.md")
    )
    examples = re.findall(r"```python\n(.*?)```", pages, re.DOTALL)
    (example,) = [example for example in examples if containing in example]
    return example


def lock_holder(lock, then):
    """A Python bot that holds a lock for as long as its process lives, and runs `then` if asked."""
    return (
        f"import filelock\nlock = filelock.FileLock({str(lock)!r})\nlock.acquire()\n"
        f"def choose(view):\n    {then}\n"
    )


def is_released(lock, patience=10):
    """Whether the process that held a lock has gone. Unlike a process id, a zombie holds none."""
    try:
        with filelock.FileLock(lock, timeout=patience):
            return True
    except filelock.Timeout:
        return False


def play(game, player, pieces, pps=4):
    """Play so many more pieces, a tick at a time. Returns their locks."""
    scheduler, locks, first = KeyScheduler(pps), [], game.pieces
    while len(locks) < pieces and not game.over:
        if scheduler.needs_target(game):
            scheduler.aim(game, player.choose(game))
        if key := scheduler.next_key(game):
            game.press(key)
        else:
            game.advance(1)
        if game.pieces > first + len(locks):
            locks.append(game.last_lock)
    return locks
