"""What a player chose on the start screen, and the file that keeps it for the next run."""

from collections.abc import Callable, Container
from pathlib import Path
from typing import Final

from tetris_client.files.shared_file import DamagedFile, SharedFile, Versioned
from tetris_core.engine.modes import MODES
from tetris_core.engine.rules import RULE_SETS
from tetris_core.player.levels import LEVELS
from tetris_core.protocol.names import printable
from tetris_core.translation import LazyText, tr

FILE_NAME: Final = "choices.json"
VERSION: Final = 1

_KNOWN: Final[dict[str, tuple[Container[object], LazyText]]] = {
    "rules": (
        RULE_SETS,
        LazyText("This release has no rule set {name}, so the default is chosen."),
    ),
    "mode": (MODES, LazyText("This release has no mode {name}, so the default is chosen.")),
    "bot_level": (
        LEVELS,
        LazyText("This release has no bot level {name}, so the default is chosen."),
    ),
}
"""By field: its values, and what to say of any other."""


class _Contents(Versioned):
    rules: str = "classic"
    mode: str = "endless"
    bot_level: int = min(LEVELS)
    ask_name: bool = False
    nickname: str = ""


class Choices:
    """Assigning to a field changes it for this run. `choose` also keeps it for the next.

    With no path, nothing is kept. Trouble with the file is told to `report` in a sentence.
    """

    def __init__(
        self, path: Path | None = None, report: Callable[[str], None] = lambda _: None
    ) -> None:
        self.report = report
        self._has_warned = False
        self._file = SharedFile(path, _Contents, VERSION, replace_damaged=True) if path else None
        stored = self._read()
        self.rules, self.mode, self.bot_level = stored.rules, stored.mode, stored.bot_level
        self.ask_name = stored.ask_name
        """Whether a newcomer has yet to be asked. Their first run may not have got so far."""
        self.nickname = stored.nickname
        """The made-up name under which they play until they give one."""

    def choose(self, field: str, value: str | int | bool) -> None:
        """Only this field is written, so neither a flag nor another window's choice is touched."""
        setattr(self, field, value)
        try:
            if self._file:
                self._file.edit(lambda contents: setattr(contents, field, value))
        except (OSError, ValueError) as error:
            if not self._has_warned:
                self._has_warned = True
                self._warn(error)

    def _read(self) -> _Contents:
        usual = _Contents(VERSION)
        if self._file is None:
            return usual
        try:
            self._file.read()
        except DamagedFile as error:
            self.report(
                tr(
                    "Cannot use {path} ({reason}), so your last choice of game is forgotten.",
                    **self._file.explain(error),
                )
            )
        except (OSError, ValueError) as error:
            self._warn(error)
        stored, unknown = self._file.contents, []
        for field, (known, sentence) in _KNOWN.items():
            if (value := getattr(stored, field)) not in known:
                setattr(stored, field, getattr(usual, field))
                unknown.append(sentence(name=printable(str(value)[:30])))
        if unknown:
            self.report(" ".join(unknown))
        return stored

    def _warn(self, error: Exception) -> None:
        if self._file:
            self.report(
                tr(
                    "Cannot use {path} ({reason}), so your choice of game will not be kept.",
                    **self._file.explain(error),
                )
            )
