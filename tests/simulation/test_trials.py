"""A quick batch of simulated matches, and proof that the simulator notices what it should."""

from collections import Counter

import pytest

from testbed.simulation.trial import simulate
from tetris_client.net.prediction import Prediction
from tetris_core.engine.match import Match
from tetris_core.protocol.events import Chat
from tetris_core.replay.recording import Recording
from tetris_server.match.live_match import LiveMatch


@pytest.mark.slow
def test_matches_under_lag_and_faults():
    happened = sum(map(simulate, range(40)), Counter())
    faults = ["stall_uplink", "stall_downlink", "stall_server", "drop", "cut", "pause", "quit"]
    for seed in range(40, 200):  # The rarest fault can miss any one batch of seeds.
        if not all(happened[fault] for fault in faults):
            happened += simulate(seed)
    assert all(happened[fault] for fault in faults)
    assert happened["garbage rows"] > 80 and happened["predictions checked"] > 40


def lose_garbage(patch):
    send = Match._send
    patch.setattr(Match, "_send", lambda match, seat, rows: send(match, seat, rows - 1))


def leak_the_seed(patch):
    admit = LiveMatch.admit

    def tell(live, ticket, name, now):
        admit(live, ticket, name, now)
        live._context.recipients[ticket].send(Chat("server", live.header.seed.hex()))

    patch.setattr(LiveMatch, "admit", tell)


def play_without_recording(patch):
    act = Recording.act

    def twice(recording, seat, action):
        recording.match.press(seat, "down")
        act(recording, seat, action)

    patch.setattr(Recording, "act", twice)


def predict_wrongly(patch):
    rebuild = Prediction._rebuild
    patch.setattr(Prediction, "_rebuild", lambda it: (rebuild(it), it.game.press("left_wall")))


@pytest.mark.parametrize(
    ("bug", "complaint"),
    [
        (lose_garbage, "garbage was lost"),
        (leak_the_seed, "the seed got out"),
        (play_without_recording, "first that differs"),
        (predict_wrongly, "a prediction is off"),
    ],
)
def test_a_planted_bug_is_found_and_its_seed_is_told(bug, complaint, monkeypatch):
    bug(monkeypatch)
    with pytest.raises(AssertionError, match=complaint) as caught:
        for seed in range(20):
            simulate(seed)
    assert f"--first {seed} " in caught.value.__notes__[0]
