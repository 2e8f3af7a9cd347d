"""The review in the viewer, with its real process and no display."""

from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from testbed.commands import wait_until
from tests.client.ui.headless_window import lose, start_match
from tests.client.ui.test_replay_screens import Viewer
from tests.core.replay.samples import scripted

CARELESS = "30 drop 1:left_wall 1:drop 30 drop hold 30 drop 1:drop 30 cw drop 1:drop 30 drop 30"
DUEL = scripted(CARELESS)
LONG = Path(__file__).parents[3] / "replays/regression/modern-sprint1000.replay"


@pytest.fixture
def viewer(tmp_path):
    viewer = Viewer(tmp_path)
    yield viewer
    viewer.app.quit()


def finish(viewer):
    coach = viewer.app.screen.coach
    wait_until(lambda: viewer.wait() or not coach.running, "the review")
    return coach


def reviewers():
    found = set()
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if "background_review" in " ".join(child.cmdline()):
                found.add(child)
    return found


def test_going_through_the_mistakes_and_trying_one_again(viewer):
    controls = viewer.watch(DUEL)
    viewer.press("C")
    assert viewer.shows("Reviewing…")
    coach = finish(viewer)
    first, second, *_, last = mistakes = coach.mistakes
    assert (coach.chosen, controls.tick, controls.playing) == (first, first.tick, False)
    assert viewer.shows(first.reason.text) and viewer.shows("hard drop")
    assert "in 5 pieces" in " ".join(viewer.texts)

    viewer.press("M")
    assert coach.chosen is second
    viewer.app.key_down("Left Shift", viewer.app.now)
    viewer.press("M", "M")
    viewer.app.key_up("Left Shift", viewer.app.now)
    assert coach.chosen is last
    viewer.press("Pad RS")
    assert coach.chosen is first
    losses = []
    for _ in mistakes:
        viewer.press("W")
        losses.append(coach.chosen.loss)
    assert losses == sorted((it.loss for it in mistakes), reverse=True)

    viewer.click("mistake 1")
    viewer.click("again")
    game = viewer.app.screen.practice.game
    assert game.status() == second.view.status
    viewer.app.screen.back()
    viewer.press("Tab")
    assert {it.seat for it in finish(viewer).mistakes} == {1}
    viewer.press("Esc")
    assert not viewer.shows("Worst") and viewer.app.screens


def test_a_step_that_waits_gives_way_to_a_seek_and_a_gamepad_opens_the_review(viewer):
    controls = viewer.watch(DUEL)
    viewer.press("Pad Back", "Pad Y", "End")
    assert finish(viewer).mistakes
    assert controls.playback.finished


def test_the_process_ends_with_the_viewer_and_its_loss_is_reported(viewer):
    before = reviewers()
    viewer.watch(LONG.read_bytes())
    viewer.press("C")
    (process,) = wait_until(lambda: reviewers() - before, "the process")
    process.kill()
    assert "ended before it had finished" in finish(viewer).review.problem
    assert viewer.shows("The coach's process")
    viewer.press("C", "C")
    (process,) = wait_until(lambda: reviewers() - before, "another process")
    viewer.app.quit()
    wait_until(lambda: not process.is_running(), "the process to end")


def test_the_loser_of_a_match_is_the_one_reviewed_and_it_fits_a_small_window(open_room):
    _, bob = start_match(*open_room())
    lose(bob, "Space").wait(3).press("W").wait(1)
    screen = bob.app.screen
    bob.press("W")
    wait_until(lambda: bob.frame() or screen.coach.chosen, "the worst mistake")
    assert screen.coach.chosen.seat == 1
    for bob.size in ((800, 600), (1920, 1080)):
        assert bob.check_layout().shows("Try again")
