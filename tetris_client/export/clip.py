"""The part of a replay that is to be exported."""

from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from tetris_client.settings.palette import PALETTES, Palette
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.replay import Playback, Replay
from tetris_core.review.mistakes import Mistake, review
from tetris_core.translation import tr

Progress = Callable[[int], None]
"""Called with the tick that the export has reached."""
Reviewer = Callable[[Replay, Collection[int], int, int], Generator[Mistake | None, None, None]]
"""The coach's `review`, or the same in another process."""


class ExportError(Exception):
    """The message is a sentence in the current language."""


def without_names(replay: Replay) -> Replay:
    """The players become "Player 1", "Player 2" and so on. The replay still verifies."""
    players = tuple(
        replace(player, name=tr("Player {number}", number=number))
        for number, player in enumerate(replay.header.players, 1)
    )
    return replace(replay, header=replace(replay.header, players=players))


@dataclass(frozen=True, slots=True)
class Clip:
    replay: Replay
    first: int
    last: int
    """Ticks, both included."""
    seat: int | None = None
    """None for every seat."""
    speed: float = 1
    colours: Palette = PALETTES["standard"]
    reviewer: Reviewer | None = review
    """What makes a page's review. With None, the page has no review."""

    @property
    def seats(self) -> list[int]:
        return list(range(self.replay.header.setup.seats)) if self.seat is None else [self.seat]

    def frames(self, per_second: int) -> Iterator[Playback]:
        """One playback, moved on for each frame at the clip's speed. The last is its last tick."""
        playback, step = Playback(self.replay), TICKS_PER_SECOND * self.speed / per_second
        for frame in count():
            playback.run_to(min(self.last, self.first + int(frame * step)))
            yield playback
            if playback.finished or playback.match.tick >= self.last:
                return
