"""A bot as the command line names it: a level, `py:FILE_OR_MODULE:NAME` or `tbp:COMMAND`."""

import re
import shlex
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from tetris_client.bots.runners import python_bot, tbp_bot
from tetris_client.bots.runners.bot import Bot, CannotStart, Conditions, Forfeit, quoted
from tetris_client.bots.runners.process import BotProcess
from tetris_core.engine.rules import RuleSet
from tetris_core.player.levels import LEVELS, BuiltIn
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import cut_name, tidy_name

FORMS: Final = f"a level from 1 to {len(LEVELS)}, py:FILE_OR_MODULE:NAME or tbp:COMMAND"
OUTSIDE_PPS: Final = 2.0
"""The pace of a bot that is not built in."""


@dataclass(frozen=True, slots=True)
class LevelSpec:
    level: int

    @property
    def name(self) -> str:
        return f"Level {self.level} bot"

    @property
    def pps(self) -> float:
        return LEVELS[self.level].pps

    def start(self, seed: int, conditions: Conditions) -> Bot:
        return BuiltIn(LEVELS[self.level], seed)


@dataclass(frozen=True, slots=True)
class PythonSpec:
    source: str
    function: str
    folder: str | None = None
    """Where the bot runs, if not in the current folder."""
    pps = OUTSIDE_PPS

    @property
    def is_file(self) -> bool:
        return self.source.endswith(".py")

    @property
    def name(self) -> str:
        return _as_name(f"{Path(self.source).name.removesuffix('.py')}.{self.function}")

    def start(self, seed: int, conditions: Conditions) -> Bot:
        command = python_bot.command(self.source, self.function, seed)
        return _launch(self.name, command, self.folder, python_bot.PythonBot, conditions)


@dataclass(frozen=True, slots=True)
class TbpSpec:
    command: tuple[str, ...]
    folder: str | None = None
    pps = OUTSIDE_PPS

    @property
    def name(self) -> str:
        """The program's name, or the script's if the program is an interpreter."""
        scripts = [word for word in self.command if word.endswith((".py", ".js", ".jar", ".sh"))]
        return _as_name(Path([*scripts, *self.command][0]).stem)

    def start(self, seed: int, conditions: Conditions) -> Bot:
        return _launch(self.name, self.command, self.folder, tbp_bot.TbpBot, conditions)


BotSpec = LevelSpec | PythonSpec | TbpSpec


def parse_spec(text: str) -> BotSpec:
    """Raises ValueError, with a sentence, if the text names no bot."""
    form, _, rest = text.partition(":")
    if re.fullmatch("[0-9]{1,3}", text) and int(text) in LEVELS:
        return LevelSpec(int(text))
    source, _, function = rest.rpartition(":")
    if form == "py" and source and function.isidentifier():
        if source.endswith(".py") and not Path(source).is_file():
            raise ValueError(f"there is no file {quoted(source)}")
        return PythonSpec(source, function)
    if form == "tbp" and (command := _split(rest)):
        return TbpSpec(command)
    raise ValueError(f'"{quoted(text)}" is not a bot: give {FORMS}')


def check_rules(spec: BotSpec, rules: RuleSet) -> None:
    if isinstance(spec, TbpSpec) and not tbp_bot.can_play(rules):
        raise CannotStart(f"TBP engines cannot play the {rules.name} rules: use --rules modern.")


def _split(command: str) -> tuple[str, ...]:
    """Into words, as a shell would. On Windows a backslash is part of a path, not an escape."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError:
        raise ValueError(f"the command has an unclosed quote: {quoted(command)}") from None
    return tuple(words)


def _as_name(text: str) -> str:
    try:
        return tidy_name(cut_name(text, MAX_NAME_LENGTH))
    except ValueError:
        return "bot"


def _launch(
    name: str,
    command: Sequence[str],
    folder: str | None,
    greet: Callable[[BotProcess, Conditions], Bot],
    conditions: Conditions,
) -> Bot:
    try:
        child = BotProcess(command, folder, echo_as=name if conditions.echo else None)
    except OSError as error:
        reason = f"{quoted(command[0])}: {error.strerror}"
        raise CannotStart(f"{name} cannot be started: {reason}.") from None
    try:
        return greet(child, conditions)
    except BaseException as error:
        child.kill()
        if isinstance(error, Forfeit):
            raise CannotStart(f"{name} cannot be started: it {error}") from None
        raise
