"""Finished matches made to order, for tests that need many and none of their play."""

import itertools

from tetris_core.engine.result import Result, Standing
from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Counts
from tetris_core.replay.records import Header, Participant
from tetris_server.match.archive import FinishedMatch
from tetris_server.players.person import guest_id

_SERIAL = itertools.count()


def finished(setup, names, result, ranked=True, **fields):
    """Each has a later id than the one before."""
    header = Header.of(setup, 1, tuple(map(Participant, names)), "2030-01-02T03:04:05+00:00")
    match = f"20300102-{next(_SERIAL):06}-{setup.rules}-00000000"
    fields.setdefault("players", tuple(map(guest_id, names)))
    return FinishedMatch(match, header, result, (Counts(),) * len(names), ranked, False, **fields)


def solo(name, score=100, ticks=600, mode="endless", outcome="topped_out", **fields):
    result = Result(ticks, (), (Standing(1, outcome, score, 4, 20, ticks),))
    return finished(Setup.newest("classic", mode), [name], result, **fields)


def versus(*names, places=None, teams=(), **fields):
    """Unless `places` says otherwise, they finish in the order given."""
    places = places or range(1, len(names) + 1)
    standings = tuple(Standing(place, "topped_out", 0, 0, 20, 600) for place in places)
    winners = tuple(seat for seat, place in enumerate(places) if place == 1 < max(places))
    setup = Setup.newest("classic", seats=len(names), teams=teams)
    return finished(setup, names, Result(600, winners, standings), **fields)
