"""From the server's clock to ticks."""

import pytest

from tetris_core.protocol.timeline import Timeline


@pytest.mark.parametrize(
    ("time", "tick"), [(0.0, 30), (100.0, 30), (100.016, 30), (100.017, 31), (102.5, 180)]
)
def test_it_waits_for_its_start_and_then_runs_60_ticks_a_second(time, tick):
    assert Timeline(30, 100.0).tick_at(time) == tick


@pytest.mark.parametrize("start", [0.0, 0.1, -5.3, 123_456.789, 9e7 + 0.3])
def test_a_tick_opens_exactly_at_its_time(start):
    timeline = Timeline(7, start)
    for tick in [*range(8, 500), *range(1_295_500, 1_296_001)]:
        assert timeline.tick_at(timeline.time_of(tick)) == tick
        assert timeline.tick_at(timeline.time_of(tick) - 0.0001) == tick - 1


def test_a_pause_runs_to_its_tick_and_stays_there():
    running = Timeline(0, 10.0)
    paused = running.stopped_on(90)
    assert (running.paused, paused.paused) == (False, True)
    assert [paused.tick_at(time) for time in (11.0, 11.5, 500.0)] == [60, 90, 90]


def test_a_pause_cannot_turn_the_clock_back():
    assert Timeline(50, 10.0).stopped_on(0).tick_at(99.0) == 50


def test_a_delay_shifts_every_tick_and_keeps_a_pause():
    delayed = Timeline(0, 10.0).stopped_on(90).delayed(0.5)
    assert (delayed.tick_at(11.0), delayed.time_of(60), delayed.tick_at(99.0)) == (30, 11.5, 90)
