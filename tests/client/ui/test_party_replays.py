"""Replays of a climb and a boss: in the viewer, taken over, and through the command."""

import json
from functools import cache

import pytest
from PIL import Image

from testbed.bot_class import DROPPER, BotClass
from tests.client.ui.test_replay_screens import Viewer
from tetris_client.cli.client import main as client_main
from tetris_client.cli.replay import main
from tetris_client.settings.palette import DANGER
from tetris_client.ui.replays.seek_bar import slices
from tetris_client.ui.replays.take_over import TakeOverScreen
from tetris_core.engine.setup import Setup
from tetris_core.replay import Replay
from tetris_core.replay.recording import compress
from tetris_core.search.placements import Target
from tetris_core.words.replays import result_text

JOINS_AT = 600


@cache
def played(mode):
    """Seat 0 falls, and seat 2 comes late."""
    setup = Setup.newest("modern", mode, 20, seats=2, options={"time_limit": 30})
    pupils = BotClass(setup, [DROPPER, 2], seed=3)
    pupils.set_effort(3)
    pupils.play(JOINS_AT)
    pupils.join(1)
    pupils.play()
    return compress(pupils.recording.stream())


@pytest.fixture
def viewer(tmp_path):
    viewer = Viewer(tmp_path)
    yield viewer
    viewer.app.quit()


@pytest.fixture
def call(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")

    def call(mode, *arguments):
        (path := tmp_path / "a.replay").write_bytes(played(mode))
        assert main([str(path), *map(str, arguments)]) == 0
        return capsys.readouterr().out

    return call


def test_the_viewer_shows_a_latecomer_only_once_they_have_joined(viewer):
    controls = viewer.watch(played("climb"), tick=JOINS_AT - 60)
    viewer.press("Space")
    scene = viewer.app.screen._scene
    assert set(scene.wells()) == {0, 1} and viewer.shows("fall") and not viewer.shows("knock-out")
    viewer.press("Tab", "Tab")
    assert viewer.shows("Not here yet")
    controls.seek(JOINS_AT + 30)
    viewer.wait()
    assert set(scene.wells()) == {0, 1, 2} and viewer.shows("Get ready!")


def test_the_viewer_shows_the_boss_as_it_was_after_any_seek(viewer):
    controls = viewer.watch(played("boss"))
    viewer.press("End")
    controls.seek(14 * 60 + 1)
    viewer.wait()
    assert viewer.shows("Stomper") and viewer.shows("It is about to")
    viewer.press("Home")
    assert not viewer.shows("It is about to")


def test_the_timeline_drops_at_a_fall(viewer):
    history = viewer.watch(played("climb")).history
    heights = [height for height, _ in slices(history, 1800, 60)]
    assert heights[history.falls[0] // 30] > 15 and heights[history.falls[0] // 30 + 2] == 0


def test_a_take_over_goes_on_across_a_fall(viewer):
    controls = viewer.watch(played("climb"))
    fell_at = controls.history.falls[0]
    controls.seek(fell_at + 30)
    viewer.press("T")
    game = viewer.app.screen.practice.game
    assert game.active and game.falls == 1 and game.well.height <= 4
    while not viewer.app.screen.practice.game.back_at:
        viewer.press("Space")
    assert viewer.shows("Oops!") and not viewer.shows("Topped out")
    viewer.wait(2.5)
    assert viewer.app.screen.practice.game.active
    viewer.press("Esc")

    number, first = next(
        it for it in enumerate(controls.history.placements) if it[1].tick > fell_at
    )
    better = Target(first.lock.cells, "none", False)
    viewer.app.open(TakeOverScreen.at_piece(viewer.app, controls.seek_index, 0, number, better))
    viewer.wait()
    game = viewer.app.screen.practice.game
    assert game.active and (game.pieces, game.well.height) == (number, 0)


def test_the_command_reports_heights_and_the_boss(call):
    report = json.loads(call("climb", "--info", "--json"))
    heights = [player["height"] for player in report["players"]]
    assert heights == [it["lines"] + it["rows_sent"] for it in report["players"]] and any(heights)
    assert f"Together: {sum(heights)} m" in call("climb", "--info")
    verified = json.loads(call("climb", "--verify", "--json"))
    assert [player["height"] for player in verified["players"]] == heights
    assert "Stomper" in call("boss", "--verify")


def test_the_result_of_a_lone_climb_is_its_height():
    alone = BotClass(Setup.newest("modern", "climb", options={"time_limit": 30}), [2], seed=1)
    alone.play()
    header = Replay.from_bytes(compress(alone.recording.stream())).header
    assert result_text(header, alone.match.result) == f"{alone.match.games[0].height} m"


def test_the_terminal_leaves_out_a_latecomer_until_they_join(call):
    before, after = (call("boss", "--text", "--to", f"{JOINS_AT + by}t") for by in (-1, 1))
    assert "Level 1 #3" not in before and "left" not in before and "damage" in before
    assert "Level 1 #3" in after and "joining" in after


def test_a_picture_has_the_boss_s_bar(call, tmp_path):
    def red_at(seconds):
        call("boss", "--export", path := tmp_path / "a.gif", "--from", seconds, "--to", seconds)
        with Image.open(path) as image:
            row = [image.convert("RGB").getpixel((x, 72)) for x in range(100, image.width, 8)]
        return row.count(DANGER)

    assert red_at(0) > red_at(15) > 0


def test_the_client_says_where_a_room_s_mode_is_chosen(capsys):
    with pytest.raises(SystemExit):
        client_main(["--mode", "Climb"])
    assert "climb is played in a room" in capsys.readouterr().err
