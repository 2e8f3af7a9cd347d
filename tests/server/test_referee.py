"""The referee alone, at the edges that a whole server seldom reaches."""

import pytest

from tetris_core.engine.setup import Setup
from tetris_core.protocol.requests import Pause, Press
from tetris_core.replay.records import Header, Participant
from tetris_server.match.referee import Referee
from tetris_server.players.refusal import Refusal


@pytest.fixture
def paused():
    """A duel that began at time 0, and was paused at time 10."""
    header = Header.of(
        Setup.newest("classic", seats=2), 1, (Participant("Ada"), Participant("Bob")), ""
    )
    referee = Referee(header, 0.0, 3.0)
    referee.pause(0, Pause(), 10.0)
    return referee


def test_a_stall_does_not_use_up_a_players_pause(paused):
    paused.shift(5.0, 20.0)
    paused.run(44.9)
    assert paused.timeline.paused
    paused.run(45.0)
    assert not paused.timeline.paused


def test_inputs_cannot_pile_up_during_a_pause(paused):
    for _ in range(600):
        paused.submit(1, Press("left"), 11.0)
    with pytest.raises(Refusal, match="Too many inputs"):
        paused.submit(1, Press("left"), 11.0)
    paused.submit(0, Press("left"), 11.0)
