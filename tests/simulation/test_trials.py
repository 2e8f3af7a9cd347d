"""A quick batch of simulated matches, and proof that the simulator notices what it should."""

from collections import Counter

import pytest

from testbed.simulation.matches import PARTY_EVERY, simulate
from tetris_client.net.prediction import Prediction
from tetris_core.engine.garbage_cap import GarbageCap
from tetris_core.engine.match import Match
from tetris_core.protocol.events import Chat
from tetris_core.replay.recording import Recording
from tetris_server.match.live_match import LiveMatch
from tetris_server.rooms.round_runner import RoundRunner


@pytest.mark.slow
def test_matches_under_lag_and_faults():
    happened = sum(map(simulate, range(40)), Counter())
    faults = ["stall_uplink", "stall_downlink", "stall_server", "drop", "cut", "pause", "quit"]
    for seed in range(40, 200):  # The rarest fault can miss any one batch of seeds.
        if not all(happened[fault] for fault in faults):
            happened += simulate(seed)
    assert all(happened[fault] for fault in faults)
    assert happened["garbage rows"] > 80 and happened["predictions checked"] > 40


PARTY_SEEDS = range(PARTY_EVERY - 1, 400, PARTY_EVERY)


@pytest.mark.slow
def test_party_modes_with_falls_and_late_joins():
    happened, wanted = Counter(), ["climb", "boss", "fall", "come_late", "leave_and_return"]
    for seed in PARTY_SEEDS[5:]:
        if not all(happened[it] > 1 for it in wanted):
            happened += simulate(seed)
    assert all(happened[it] > 1 for it in wanted)
    assert happened["falls"] > 50 and happened["garbage rows"] and happened["predictions checked"]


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


@pytest.mark.slow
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


def lift_the_cap(patch):
    patch.setattr(GarbageCap, "room", lambda cap, tick: 99)


def leave_latecomers_watching(patch):
    patch.setattr(RoundRunner, "take_in", lambda runner, member, now: False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bug", "complaint"),
    [
        (lift_the_cap, "the cap was passed"),
        (leave_latecomers_watching, "a latecomer has no seat"),
    ],
)
def test_a_planted_bug_in_a_party_mode_is_found(bug, complaint, monkeypatch):
    bug(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        for seed in PARTY_SEEDS:
            simulate(seed)
