"""Two players who press and click anything, on links that come and go."""

import pytest

from tests.client.ui.tours import stay_simulated, tour_at_random
from tests.sweeps import sweep


@pytest.mark.parametrize("seed", sweep(range(3), quick=[1]))
def test_nothing_that_a_player_does_breaks_a_screen_or_the_server(open_client, monkeypatch, seed):
    windows = [open_client("Ada"), open_client("Bob", delay=0.04)]
    stay_simulated(monkeypatch, windows[0])
    if seed % 3:
        for window in windows:
            window.client.join("club")
    assert len(tour_at_random(windows, seed, 600)) >= 4
    # A player can take themselves off the device.
    assert {window.player.fatal() for window in windows} <= {None, "no_player"}
