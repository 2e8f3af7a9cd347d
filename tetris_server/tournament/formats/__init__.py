"""Each format is a pure function from the entrants and the log to pairings and standings."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

from tetris_server.tournament.formats.elimination import double_elimination, knockout
from tetris_server.tournament.formats.outcomes import Outcomes
from tetris_server.tournament.formats.round_robin import round_robin
from tetris_server.tournament.formats.swiss import swiss
from tetris_server.tournament.results import Format, LogEntry, Progress

_FORMATS: Final[dict[Format, Callable[[int, Outcomes], Progress]]] = {
    "knockout": knockout,
    "double": double_elimination,
    "round_robin": round_robin,
    "swiss": swiss,
}


def work_out(format: Format, entrants: int, log: Sequence[LogEntry]) -> Progress:
    return _FORMATS[format](entrants, Outcomes(log))


@dataclass(frozen=True, slots=True)
class FormatJob:
    """A call of `work_out`, in a form whose size can be judged before it is made."""

    format: Format
    entrants: int
    log: tuple[LogEntry, ...]

    def __call__(self) -> Progress:
        return work_out(self.format, self.entrants, self.log)
