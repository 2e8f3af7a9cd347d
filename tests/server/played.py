"""Stored games with all that a player's page and the measure of improvement read."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from msgspec import structs

from tests.server.results import finished
from tetris_core.engine.result import Result, Standing
from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Counts

MINUTE = 3600
_FIRST_DAY = datetime(2026, 9, 1, 9, tzinfo=UTC)


def played(
    *persons, mode="endless", rules="modern", day=0, ticks=MINUTE, pieces=30, lines=6, score=100,
    height=0, outcome="topped_out", presses=90, **fields,
):  # fmt: skip
    """The players finish in the order given, and all have the same figures."""
    standings = tuple(
        Standing(place, outcome, score, lines, pieces, ticks, height=height)
        for place in range(1, len(persons) + 1)
    )
    result = Result(ticks, (0,) if len(persons) > 1 else (), standings)
    setup = Setup.newest(rules, mode, seats=len(persons))
    ids = tuple(it.id for it in persons)
    fields.setdefault("ranked", mode not in ("climb", "race"))
    match = finished(setup, [it.name for it in persons], result, players=ids, **fields)
    header = structs.replace(match.header, date=(_FIRST_DAY + timedelta(day)).isoformat())
    counts = Counts(attack=lines, presses=presses, judged=pieces, clean=pieces // 2)
    return replace(match, header=header, counts=(counts,) * len(persons))
