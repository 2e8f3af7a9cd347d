"""Replays, practice and the lesson in the made-up language, in which a plain word is a miss."""

import random
from functools import partial
from pathlib import Path

import pytest

from testbed.commands import wait_until
from testbed.made_up_language import made_up, missed, speaking_made_up
from tests.client.ui.test_coach import DUEL, finish
from tests.client.ui.test_party_replays import played
from tests.client.ui.test_replay_screens import Viewer, browse, wait_for_page
from tests.core.replay.samples import NAMES, SETUPS, sample, scripted
from tetris_client.export import picture
from tetris_client.export.clip import Clip, without_names
from tetris_client.export.formats import export
from tetris_client.ui.practice import screen as practice_screen
from tetris_client.ui.screens.lesson import LessonScreen
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.setup import Setup
from tetris_core.practice.lesson import STEPS, Stage
from tetris_core.replay.statistics import CLEARS, OTHER_SPINS
from tetris_core.words.figures import HEADINGS
from tetris_core.words.replays import mode_text

GAMEPAD_BUTTONS = "LB RB LT RT LS RS"
FUMEN = "v115@9gF8DeF8DeF8DeF8NeAgH"


class Reader(Viewer):
    """Keeps the text of every frame."""

    def __init__(self, folder):
        super().__init__(folder)
        self.seen = set()

    def wait(self, seconds=0):
        super().wait(seconds)
        for layer in self.canvas.layers:
            self.seen.update(it.text for it in (*layer.texts, *layer.texts_under_cells))

    def missed(self, *allowed):
        """The last word of a shortened line is passed over, since it may be part of a name."""
        whole = {text.rpartition(" ")[0] if text.endswith("…") else text for text in self.seen}
        return missed(whole, [GAMEPAD_BUTTONS, *NAMES, *map(str, allowed)])

    def unseen(self, *english):
        """The messages that were never drawn. A long one may be wrapped, so its start is enough."""
        starts = {it: made_up(it)[: min(14, len(it))] for it in english}
        return [it for it, start in starts.items() if all(start not in text for text in self.seen)]


@pytest.fixture
def reader(tmp_path):
    with speaking_made_up():
        reader = Reader(tmp_path)
        yield reader
        reader.app.quit()


def test_the_browser_and_its_index_in_another_process(reader, tmp_path):
    browse(reader, tmp_path, tmp_path / "missing")
    for kind, setup in SETUPS.items():
        (tmp_path / f"{kind}.replay").write_bytes(scripted("drop 5", setup))
    (tmp_path / "junk.replay").write_text("junk")
    reader.app.screen.back()
    screen = browse(reader, tmp_path)
    reader.press("End", "Enter")
    screen.menu.text(made_up("versus").rstrip("ø"))
    wait_for_page(reader)
    assert screen.page.matching == 2
    screen.menu.text("Ada")
    wait_for_page(reader)
    assert not reader.unseen(
        "No replays yet", "Not finished", "Unreadable", "Cannot read", "Nothing"
    )
    assert reader.missed(tmp_path, "missing junk replay", *SETUPS) == set()


@pytest.mark.parametrize("kind", ["solo", "dig", "teams", "custom"])
def test_the_viewer_its_sheets_and_a_take_over(reader, kind):
    reader.watch(sample(kind).file)
    reader.wait(1)
    reader.press("F", "S", "Esc", "H", "Esc", "End", "Tab", "F", "5", "T")
    assert not reader.unseen("verified", "Longest combo", "Play or pause", "Take-over")
    assert reader.missed() == set()


@pytest.mark.parametrize("mode", ["climb", "boss"])
def test_the_viewer_of_a_party_mode(reader, mode):
    reader.watch(played(mode))
    reader.press("Tab", "Tab", "5", "End", "S")
    assert not reader.unseen("Falls", "Damage" if mode == "boss" else "Base camp")
    assert not reader.missed("Dropper", "Level")


def test_a_replay_that_is_cut_off(reader):
    file = sample("duel").file
    reader.watch(file[: len(file) // 2])
    reader.press("End")
    assert not reader.unseen("incomplete", "The recording stops here")
    assert reader.missed() == set()


def test_the_coach(reader):
    reader.watch(DUEL)
    reader.press("C")
    for _ in finish(reader).mistakes:
        reader.press("M")
    reader.press("End", "W", "T", "H")
    assert not reader.unseen("Reviewing", "Played", "hard drop", "Go to a mistake")
    assert reader.missed() == set()


def test_the_export_dialog(reader, tmp_path, monkeypatch):
    monkeypatch.setattr("tetris_client.ui.replays.export.downloads_folder", Path)
    # The paths are relative, since a long one would be shortened in the middle of a word.
    monkeypatch.chdir(tmp_path)
    reader.watch(DUEL)
    reader.press("E")
    dialog = reader.app.screen
    dialog.with_review = False
    (tmp_path / "taken.html").touch()
    for dialog.path, outcome in [
        ("", "Give a name"),
        ("taken.html", "That file is already there"),
        ("taken.html/page.html", "Cannot write"),
        ("page.html", "Wrote"),
    ]:
        reader.click("export")
        wait_until(lambda outcome=outcome: reader.wait() or not reader.unseen(outcome), outcome)
    from_the_system = "file exists, not a directory"
    assert reader.missed(tmp_path, "tetris taken page html", from_the_system) == set()


def test_a_picture(reader, tmp_path, monkeypatch):
    monkeypatch.setattr(picture, "write", lambda image, text, *_, **__: reader.seen.add(text))
    replay = without_names(sample("duel").replay)
    export(Clip(replay, 0, replay.ticks), tmp_path / "end.png")
    assert not reader.unseen("NEXT", "ATTACK", "Player", "Stopped")
    assert reader.missed() == set()


def test_each_rule_set_and_each_clear_has_its_words(reader):
    setups = [Setup.newest(rules, options={"messiness": 10}) for rules in RULE_SETS]
    assert missed(map(mode_text, setups)) == set()
    assert missed(HEADINGS[kind]() for kind in CLEARS + OTHER_SPINS) == set()


@pytest.fixture
def practice(reader, monkeypatch):
    monkeypatch.setattr(practice_screen, "Random", partial(random.Random, 1))
    # A frame then finishes any search, however busy the machine is.
    monkeypatch.setattr(practice_screen, "_SEARCH_SECONDS", 60)
    practice_screen.open_practice(reader.app, "modern")
    return reader.app.screen


def test_free_play_and_its_dialog(reader, practice):
    reader.press("U", "Y", "V", "F", "H", "G", "Left", "P", "P", *"888888", "R", "Q")
    for typed in ("", "x", "[[", "T" * 201):
        reader.app.screen.menu.text(typed)
        reader.press("Enter", *["Backspace"] * 2)
    reader.press("Esc")
    for text in ("rubbish", FUMEN[:9], FUMEN):
        reader.app.clipboard.copy(text)
        reader.press("V")
    reader.press(*["Space"] * 20, "H", *["M"] * len(RULE_SETS))
    assert not reader.unseen("Paused", "Type at least", "That fumen is damaged", "Topped out")
    assert {text for text in reader.missed("TILJ") if set(text) != {"T"}} == set()


def test_each_drill_in_each_variant(reader, practice):
    for _ in practice.exercises.names[1:]:
        reader.press("Tab")
        for _ in practice.practice.variants.labels:
            reader.wait(0.25)
            reader.press("H", "Left", "Right", "Space", "H", "Space", "Space", "O")
    assert not reader.unseen(
        "Your own stack", "That is not the outline", "No perfect clear", "To dig"
    )
    assert reader.missed() == set()


def test_each_step_of_the_lesson(reader):
    lesson = reader.open(LessonScreen, RULE_SETS["modern"], lambda: None, lambda: None).lesson
    reader.press("Space")
    while lesson.stage is not Stage.FINISHED:
        reader.press("Enter")
        reader.wait(0.5)
    assert not reader.unseen(
        *(it.text for step in STEPS for it in (step.title, step.task, step.praise))
    )
    assert reader.missed() == set()
