"""What a qualifier's players are told of the next stage."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from tetris_core.protocol import events
from tetris_server.tournament.cut import Verdict, describe_verdict
from tetris_server.tournament.record import TournamentRecord

_MOST_RELEVANT_FIRST: Final = ("running", "open", "finished")


class Onward:
    """Of several next stages, a player hears of one that they are in, if there is one."""

    def __init__(self, record: TournamentRecord, next_stages: Sequence[TournamentRecord]) -> None:
        stages = sorted(next_stages, key=lambda it: (_MOST_RELEVANT_FIRST.index(it.state), it.name))
        self.next_stage = _shown(stages[0]) if stages else None
        self._verdicts: dict[int, tuple[TournamentRecord, Verdict]] = {}
        for stage in stages:
            entered = {entrant.person for entrant in stage.entrants}
            for row in stage.cut.rows if stage.cut else ():
                is_in = row.verdict == "through" or record.entrants[row.entrant].person in entered
                is_better = is_in and not self.is_through(row.entrant)
                if row.entrant not in self._verdicts or is_better:
                    self._verdicts[row.entrant] = stage, "through" if is_in else row.verdict

    def is_through(self, entrant: int) -> bool:
        return entrant in self._verdicts and self._verdicts[entrant][1] == "through"

    def told(self, state: events.TournamentState, entrant: int) -> events.TournamentState:
        stage, verdict = self._verdicts.get(entrant, (None, None))
        if not (stage and stage.cut and verdict):
            return state
        words = describe_verdict(verdict, stage.cut, stage.name, stage.top or 0)
        return replace(state, next_stage=_shown(stage), through=verdict == "through", verdict=words)


def _shown(stage: TournamentRecord) -> events.NextStage:
    return events.NextStage(stage.name, stage.top or 0, stage.state)
