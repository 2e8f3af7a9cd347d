"""The process in which a Python bot runs.

The host reads a `View` a line and answers each with a `Reply`. The bot finds standard input
empty and standard output joined to standard error, so that a `print` cannot corrupt a reply.
"""

import importlib
import importlib.util
import os
import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType

import msgspec

from tetris_client.bots.view import View, with_placements
from tetris_core.child_process import take_pipes
from tetris_core.search.placements import Placement


class Reply(msgspec.Struct, frozen=True, omit_defaults=True):
    """The first has neither field if the bot loaded. Each later one has one or the other."""

    placement: Placement | None = None
    failure: str | None = None


def main(arguments: Sequence[str]) -> None:
    source, name, seed = arguments
    questions, answers = take_pipes()
    # The parent reads UTF-8, and on Windows a pipe would get a code page.
    sys.stdout = sys.stderr = os.fdopen(2, "w", 1, "utf-8", "backslashreplace", closefd=False)

    def reply(message: Reply) -> None:
        answers.write(msgspec.json.encode(message) + b"\n")
        answers.flush()

    random.seed(int(seed))
    try:
        bot = getattr(_load(source), name, None)
    except Exception as error:
        reply(Reply(failure=f"failed to load: {_describe(error)}"))
        return
    if not callable(bot):
        reply(Reply(failure=f"has no function named {name}"))
        return
    reply(Reply())
    for line in questions:
        reply(_ask(bot, with_placements(msgspec.json.decode(line, type=View))))


def _load(source: str) -> ModuleType:
    path = Path(source)
    if path.suffix != ".py":
        sys.path.insert(0, str(Path.cwd()))
        return importlib.import_module(source)
    sys.path.insert(0, str(path.resolve().parent))  # As for a script: it can import its neighbours.
    spec = importlib.util.spec_from_file_location("__bot__", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _ask(bot: Callable[[View], object], view: View) -> Reply:
    try:
        answer = bot(view)
    except Exception as error:
        return Reply(failure=f"crashed: {_describe(error)}")
    if isinstance(answer, Placement):
        try:  # Making a struct checks none of its fields.
            return Reply(msgspec.convert(msgspec.to_builtins(answer), Placement))
        except (TypeError, msgspec.ValidationError):
            pass
    return Reply(failure=f"returned rubbish, not a placement: {reprlib.repr(answer)}")


def _describe(error: Exception) -> str:
    """One line for the message. The whole traceback goes with the bot's other output."""
    traceback.print_exception(error)
    this_file = _describe.__code__.co_filename  # In a frozen program, `__file__` differs.
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename != this_file and "importlib" not in frame.filename
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{where}"
