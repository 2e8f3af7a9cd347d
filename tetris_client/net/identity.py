"""Who the window asks a server to be."""

import sys
from dataclasses import dataclass
from typing import Final, Literal

from tetris_core.protocol.limits import VERSION
from tetris_core.protocol.requests import WOULD_LOSE, Hello
from tetris_core.translation import LazyText

_DEVICE_LABELS: Final = {
    "win32": LazyText("Windows, the game's window"),
    "darwin": LazyText("Mac, the game's window"),
    "linux": LazyText("Linux, the game's window"),
}
_OTHER_DEVICE: Final = LazyText("The game's window")


@dataclass(frozen=True, slots=True)
class Identity:
    name: str
    """What the person calls themselves. A server may show another name, which is never put here."""
    source: Literal["remembered", "option", "typed", "listed"] = "remembered"
    """Where the name came from. One that was typed, or chosen from a list, becomes the window's."""
    role: Literal["player", "visitor", "projector"] = "player"
    if_owned: Literal["number", "refuse", "ask"] = "refuse"
    code: str = ""
    player: str = ""
    """The id of one of the device's players. Without it or a code, the address book chooses."""
    stand_in: bool = False
    """Whether the code or the id may be someone else's than the person of this name."""

    def hello(self, boards: Literal["all", "own"]) -> Hello:
        return Hello(
            VERSION,
            # untranslated: a visitor's name is shown to no player
            "visitor" if self.role == "visitor" else self.code or self.name,
            boards=boards,
            understands=(WOULD_LOSE,),
            role=self.role,
            if_owned=self.if_owned,
            typed=self.source == "typed" and self.if_owned != "number",
            device=_DEVICE_LABELS.get(sys.platform, _OTHER_DEVICE)(),
        )
