"""Each format is a pure function from the plan and the log to pairings and standings."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Final

from tetris_server.tournament.formats.arena import arena
from tetris_server.tournament.formats.elimination import elimination
from tetris_server.tournament.formats.outcomes import Outcomes
from tetris_server.tournament.formats.round_robin import round_robin
from tetris_server.tournament.formats.sprint import sprint
from tetris_server.tournament.formats.swiss import swiss
from tetris_server.tournament.log import LogEntry
from tetris_server.tournament.results import Format, Pairing, Plan, Progress

_FORMATS: Final[dict[Format, Callable[[Outcomes], Progress]]] = {
    "knockout": elimination,
    "double": elimination,
    "round_robin": round_robin,
    "swiss": swiss,
    "arena": arena,
    "sprint": sprint,
}


def work_out(plan: Plan, log: Sequence[LogEntry], begun: Collection[Pairing] = ()) -> Progress:
    """`begun` are the sets that have a room, which go on unless their pairing is undone."""
    return _FORMATS[plan.format](Outcomes(plan, log, frozenset(begun)))


@dataclass(frozen=True, slots=True)
class FormatJob:
    """A call of `work_out`, in a form whose size can be judged before it is made."""

    plan: Plan
    log: tuple[LogEntry, ...]
    begun: tuple[Pairing, ...] = ()

    def __call__(self) -> Progress:
        return work_out(self.plan, self.log, self.begun)
