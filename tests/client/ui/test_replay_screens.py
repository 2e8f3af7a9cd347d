"""The viewer and the browser, driven with no display."""

import base64
import gzip
import os
import re
import sys
import threading
from itertools import pairwise
from pathlib import Path

import psutil
import pytest

from testbed.commands import wait_until
from tests.core.replay.samples import SETUPS, sample, scripted
from tetris_client.settings.file import SettingsFile
from tetris_client.ui.app import App
from tetris_client.ui.kit.canvas import Canvas, Rect
from tetris_client.ui.practice.screen import PracticeScreen
from tetris_client.ui.replays import index
from tetris_client.ui.replays.browser import ROWS, BrowserScreen
from tetris_client.ui.replays.keypad import lights_at
from tetris_client.ui.replays.seek_bar import slices
from tetris_client.ui.replays.viewer import ReplayScreen
from tetris_core import Game
from tetris_core.engine.setup import Setup
from tetris_core.replay import Replay
from tetris_core.replay.recording import compress
from tetris_core.replay.seek_index import SeekIndex


def measure(text, size, bold):
    return len(text) * size * 0.55


class Viewer:
    """Stands in for the window, on a clock of its own."""

    def __init__(self, folder):
        self.app = App(SettingsFile(folder / "settings.toml"), lambda name, volume: None)
        self.size = (1280, 720)

    def open(self, screen, *arguments, **options):
        self.app.open(screen(self.app, *arguments, **options))
        self.wait()
        return self.app.screen

    def watch(self, file, **options):
        """Returns the controls, with their seek index complete."""
        controls = self.open(ReplayScreen, Replay.from_bytes(file), **options).controls
        while not controls.seek_index.verdict:
            self.wait()
        return controls

    def wait(self, seconds=0):
        """In frames of an eighth of a second, which floating point holds exactly."""
        for step in [0.125] * round(seconds * 8) or [0]:
            if self.app.screens:
                self.app.update(self.app.now + step)
        if self.app.screens:
            self.canvas = Canvas(*self.size, measure)
            self.app.draw(self.canvas)

    def press(self, *keys):
        for key in keys:
            self.app.key_down(key, self.app.now)
            if self.app.screens:
                self.app.key_up(key, self.app.now)
            self.wait()

    def rect(self, id):
        return next(it.rect for it in self.app.screen.menu.controls if it.id == id)

    def click(self, id):
        menu, rect = self.app.screen.menu, self.rect(id)
        menu.press(rect.centre_x, rect.centre_y)
        menu.release()
        self.wait()

    @property
    def texts(self):
        return [text.text for layer in self.canvas.layers for text in layer.texts]

    def shows(self, part):
        return any(part in text for text in self.texts)


@pytest.fixture
def viewer(tmp_path):
    viewer = Viewer(tmp_path)
    yield viewer
    viewer.app.quit()


# Watching


@pytest.mark.parametrize(
    ("keys", "ticks"), [([], 60), (["Up"], 120), (["Down"] * 9, 15), (["Pad Up"] * 9, 900)]
)
def test_a_second_at_each_speed(viewer, keys, ticks):
    controls = viewer.watch(sample("duel").file)
    viewer.press(*keys)
    viewer.wait(1)
    assert controls.tick == ticks
    assert controls.playback.views() == sample("duel").views[ticks]


@pytest.mark.parametrize("key", ["Space", "Pad A"])
def test_pausing_and_playing_again_from_the_end(viewer, key):
    controls = viewer.watch(sample("duel").file)
    viewer.press(key)
    viewer.wait(1)
    assert controls.tick == 0
    viewer.press("End")
    assert viewer.shows("Stopped")
    viewer.press(key)
    viewer.wait(0.5)
    assert controls.tick == 30


def test_steps_of_a_tick_and_of_a_piece_in_both_directions(viewer):
    controls = viewer.watch(scripted("10 drop 5 1:drop 15 drop 20"))
    keys = ["Right", "Right", "Right", "Right", "Left", ",", "Left", ".", "Tab", "Right", "Left"]
    ticks = []
    for key in [*keys, ","]:
        viewer.press(key)
        viewer.wait(0.25)
        ticks.append(controls.tick)
    assert ticks == [10, 30, 50, 50, 30, 29, 10, 11, 11, 15, 0, 0]


def test_a_held_tick_key_repeats_until_it_is_released(viewer):
    controls = viewer.watch(sample("solo").file)
    viewer.app.key_down(".", viewer.app.now)
    viewer.wait(1)
    viewer.app.key_up(".", viewer.app.now)
    held = controls.tick
    viewer.wait(1)
    assert controls.tick == held > 5


def test_the_timeline_is_clicked_and_dragged(viewer):
    controls = viewer.watch(sample("duel").file)
    menu, rect = viewer.app.screen.menu, viewer.rect("timeline")
    menu.press(rect.centre_x, rect.centre_y)
    viewer.wait(1)
    assert controls.playback.views() == sample("duel").views[450]
    menu.drag(-50)
    menu.release()
    viewer.wait(1)
    assert controls.tick == 60


def test_a_jump_past_the_seek_index_lands_when_the_index_gets_there(viewer):
    replay = Replay.from_bytes(scripted("20000", Setup.newest("modern", "zen")))
    controls = viewer.open(ReplayScreen, replay, tick=15000).controls
    assert viewer.shows("checking") and controls.tick < 15000
    for _ in range(10):
        viewer.wait()
    assert viewer.shows("verified") and controls.tick == 15000


def test_following_by_key_by_button_and_by_clicking_a_board(viewer):
    controls, followed = viewer.watch(sample("teams").file), []
    for act, what in [(viewer.press, "Pad X"), (viewer.click, "seat 3"), (viewer.click, "who")]:
        act(what)
        followed.append(controls.follow)
    assert followed == [1, 3, 0]


def test_jumping_between_faults(viewer):
    script = "5 drop 5 left right drop 5 right drop 5 cw ccw cw ccw drop 5"
    controls, seen = viewer.watch(scripted(script)), []
    for key in "FFFB":
        viewer.press(key)
        seen.append((controls.tick, controls.fault.faults))
    assert seen == [(5, 2), (15, 4), (5, 2), (15, 4)]
    assert viewer.shows("Fault 2 of 2")
    viewer.press("Tab", "F")
    assert viewer.shows("Bo has no finesse faults") and not viewer.shows("Fault 2")


def test_keys_light_up_and_fade():
    replay = Replay.from_bytes(scripted("3 left_wall 1:cw 5 drop 30"))
    assert lights_at(replay, 2) == lights_at(replay, 18) == [{}, {}]
    assert lights_at(replay, 8) == [{"left": 0.5, "drop": 1}, {"cw": 0.5}]


def test_the_chart_has_each_parts_highest_stack_and_its_attack():
    seek_index, views = SeekIndex(sample("duel").replay), sample("duel").views
    seek_index.complete()
    parts = [[it[1] for it in views[start : start + 101]] for start in range(0, 900, 100)]
    assert slices(seek_index.histories[1], 900, 9) == [
        (max(it.well.height for it in part), part[-1].counts.attack - part[0].counts.attack)
        for part in parts
    ]


def test_the_viewer_says_whether_a_file_verifies(viewer):
    file = sample("duel").file
    edited = compress(gzip.decompress(file).replace(b"Ada", b"\x1b[m"))
    for it, word in [(file, "verified"), (file[:-60], "incomplete"), (edited, "does not verify")]:
        viewer.watch(it)
        viewer.press("End")
        assert word in viewer.texts
        assert all(text.isprintable() for text in viewer.texts)


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
@pytest.mark.parametrize("kind", SETUPS)
def test_every_sheet_opens_and_there_is_a_way_back(viewer, kind, size):
    viewer.size = size
    controls = viewer.watch(sample(kind).file)
    buttons = [it.rect for it in viewer.app.screen.menu.controls if it.rect.y > 640]
    assert all(left.right < right.x for left, right in pairwise(buttons))
    for key, title in [("S", "Longest combo"), ("Pad Start", "GAMEPAD"), ("T", "Your turn")]:
        viewer.press(key)
        viewer.wait(1)
        assert title in viewer.texts
        viewer.press("Esc")
    assert controls.tick == 0
    viewer.press("Pad B")
    assert not viewer.app.screens


def test_a_match_of_no_ticks(viewer):
    viewer.watch(scripted(""))
    viewer.press("Right", "Left", "Space", "F", "T", "Space")
    assert viewer.app.screen.practice.game.pieces == 1


def test_a_shrunk_canvas_draws_on_the_same_frame_with_cells_of_whole_pixels():
    canvas = Canvas(1920, 1080, measure)
    small = canvas.shrunk(0.5, 20)
    small.box(Rect(100, 200, 40, 60))
    small.grid(100, 200, small.whole_pixels(30), 1, b"T")
    small.text("a", 100, 200, 12)
    (layer,) = canvas.layers
    assert (small.width, layer.boxes[:4], canvas.cells) == (2560, [50, 120, 20, 30], b"T")
    assert layer.grids[2] * canvas.scale == pytest.approx(22)
    assert (layer.texts[0].x, layer.texts[0].size) == (75, 16)


# Browsing


def browse(viewer, *folders):
    screen = viewer.open(BrowserScreen, folders)
    wait_for_page(viewer)
    return screen


def wait_for_page(viewer):
    def arrived():
        viewer.wait(0.25)
        return screen.up_to_date and not screen.page.reading

    screen = viewer.app.screen
    wait_until(arrived, "the page")


def listed(viewer, among):
    wait_for_page(viewer)
    return [text for text in viewer.texts if text in among]


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "replays" / "deep").mkdir(parents=True)
    for day, (kind, name) in enumerate([("solo", "Cy"), ("dig", "Ada"), ("duel", "Bo")], 1):
        stream = gzip.decompress(scripted("drop " * day + "5", SETUPS[kind], [name, "Eve"]))
        dated = stream.replace(b"2025-01-02", b"2025-0%d-02" % day)
        (folder / f"{day}.replay").write_bytes(compress(dated))
    (folder / "junk.replay").write_text("junk")
    return folder.parent


def test_the_browser_sorts_searches_and_opens(viewer, folder):
    names = ["Bo vs Eve", "Ada", "Cy", "junk.replay"]
    screen = browse(viewer, folder, folder / "deep", folder / "missing")
    assert listed(viewer, names) == names
    assert {"Modern versus", "Not finished", "4 replays"} <= set(viewer.texts)
    viewer.press("Pad Right")
    assert listed(viewer, names) == ["Ada", "Bo vs Eve", "Cy", "junk.replay"]
    viewer.click("players")
    assert listed(viewer, names) == ["Cy", "Bo vs Eve", "Ada", "junk.replay"]
    screen.menu.text("MODERN eve")
    viewer.wait()
    assert listed(viewer, names) == ["Bo vs Eve"]
    viewer.press("Pad A")
    assert viewer.app.screen.controls.seek_index.replay.header.players[0].name == "Bo"
    viewer.press("Esc", "Esc")
    wait_for_page(viewer)
    viewer.press("End", "Enter")
    assert viewer.shows("Cannot read junk.replay: it is not a Tetris replay.")
    viewer.click("back")
    assert not viewer.app.screens


def test_a_long_list_scrolls(viewer, tmp_path):
    names = [f"player {number:02}" for number in range(30)]
    for name in names:
        (tmp_path / f"{name}.replay").write_bytes(scripted("", SETUPS["solo"], [name]))
    screen = browse(viewer, tmp_path)
    viewer.press("Right", "Page Down")
    assert listed(viewer, names) == names[1 : ROWS + 1]
    for _ in range(20):
        screen.scroll(1)
    viewer.wait()
    assert listed(viewer, names) == names[-ROWS:]
    viewer.click("row 29")
    assert viewer.shows("player 29") and viewer.shows("Take over")


def test_enter_straight_after_a_search_opens_what_the_search_finds(viewer, folder):
    screen = browse(viewer, folder)
    screen.menu.text("cy")
    viewer.app.key_down("Enter", viewer.app.now)
    wait_until(lambda: viewer.wait() or viewer.app.screen is not screen, "the viewer")
    assert viewer.shows("Cy") and viewer.shows("Take over")


def test_the_window_holds_one_page_of_a_long_list_and_reaches_its_end(viewer, tmp_path):
    for number in range(400):
        file = scripted("", SETUPS["solo"], [f"player {number:03}"])
        (tmp_path / f"{number}.replay").write_bytes(file)
    screen = browse(viewer, tmp_path)
    viewer.press("Right", "End")
    assert listed(viewer, ["player 000", "player 399"]) == ["player 399"]
    assert viewer.shows("400 replays") and len(screen.page.rows) <= 120


def test_pages_come_while_files_are_read_and_follow_the_chosen_row(folder, monkeypatch):
    allowed, load = threading.Semaphore(3), index.load
    monkeypatch.setattr(index, "load", lambda path: allowed.acquire(timeout=30) and load(path))
    for age, name in enumerate(["1", "3", "junk", "2"]):
        os.utime(folder / "deep" / f"{name}.replay", (0, 1000 - age))
    replays = index.BrowserIndex()
    reader = threading.Thread(target=replays.read, args=[[folder]])
    reader.start()
    by_name = index.ListOrder(column="players")
    wait_until(lambda: replays.page(index.PageQuery(by_name, 0)).files_read == 3, "three files")
    page = replays.page(index.PageQuery(by_name, 1))
    assert (page.reading, page.files_found, page.row(1).cells["players"]) == (True, 4, "Cy")
    allowed.release()
    reader.join()
    page = replays.page(index.PageQuery(by_name, 1))
    assert (page.reading, page.moved_by, page.row(2).cells["players"]) == (False, 1, "Cy")


def test_the_index_ends_when_any_screen_replaces_the_browser(viewer, folder):
    before = set(psutil.Process().children())
    browse(viewer, folder)
    (process,) = set(psutil.Process().children()) - before
    viewer.app.show_only(PracticeScreen(viewer.app, Game("modern")))
    wait_until(lambda: not process.is_running(), "the index to end")


@pytest.mark.parametrize(
    ("command", "words"),
    [([sys.executable, "-c", ""], "has stopped"), (["/no/such/python"], "could not be started")],
)
def test_an_index_that_fails_is_explained(viewer, folder, monkeypatch, command, words):
    monkeypatch.setattr("tetris_core.child_process.command", lambda *_, **__: command)
    viewer.open(BrowserScreen, [folder])
    wait_until(lambda: viewer.wait() or viewer.shows(words), "the explanation")


def test_an_empty_folder_says_so(viewer, tmp_path):
    browse(viewer, tmp_path)
    assert viewer.shows("No replays yet")


def test_a_file_with_nonsense_for_its_date_and_winner_is_still_listed(viewer, tmp_path):
    stream = gzip.decompress(scripted("5")).replace(b"2025-01", b"9999-99")
    (tmp_path / "odd.replay").write_bytes(compress(stream.replace(b"ners\x90", b"ners\x91\x63")))
    browse(viewer, tmp_path)
    assert {"Unknown date", "Ada vs Bo"} <= set(viewer.texts)


@pytest.mark.slow
def test_the_viewer_exports_a_page_and_writes_over_nothing(viewer, tmp_path, monkeypatch):
    monkeypatch.setattr("tetris_client.ui.replays.export.downloads_folder", lambda: tmp_path)
    viewer.watch(sample("duel").file)
    for hide in (False, True):
        viewer.press("E")
        dialog = viewer.app.screen
        if hide:
            viewer.press("Up", "Right", "Down")
        viewer.click("export")
        wait_until(lambda: viewer.wait() or len(viewer.app.screens) == 1, "the export")
        assert viewer.shows("Wrote ")
        frames = re.search(r'id="frames".*?>(.*?)<', Path(dialog.path).read_text("utf-8"))[1]
        assert (b'"Ada"' in gzip.decompress(base64.b64decode(frames))) != hide
    assert len(list(tmp_path.glob("*.html"))) == 2

    viewer.press("E")
    for path, problem in [
        (dialog.path, "already there"),
        (f"{dialog.path}/a.html", "Cannot write"),
    ]:
        viewer.app.screen.path = path
        viewer.click("export")
        wait_until(lambda problem=problem: viewer.wait() or viewer.shows(problem), problem)
