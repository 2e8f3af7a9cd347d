"""The file that keeps the rule set, the mode and the bot level."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock

from tetris_client.ui.client.choices import Choices

USUAL = ("classic", "endless", 1)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "choices.json"


def chosen(choices):
    return choices.rules, choices.mode, choices.bot_level


def test_nothing_is_written_until_something_is_chosen(path):
    assert chosen(Choices(path)) == USUAL and not list(path.parent.iterdir())


def test_the_first_version_is_read(path):
    path.write_text('{"version": 1, "rules": "league", "mode": "dig100", "bot_level": 7}')
    assert chosen(Choices(path, pytest.fail)) == ("league", "dig100", 7)


def test_windows_that_choose_at_once_each_keep_their_own_change(path):
    def choose(field, values):
        choices = Choices(path, said.append)
        for value in values:
            choices.choose(field, value)

    said = []
    values = ["bricks", "modern"] * 3, ["zen", "ultra"] * 3, range(1, 7)
    with ThreadPoolExecutor() as pool:
        list(pool.map(choose, ("rules", "mode", "bot_level"), values))
    assert (chosen(Choices(path)), said) == (("modern", "ultra", 6), [])


@pytest.mark.parametrize(
    "data",
    [b"", b"{oops", b"[]", b"{}", b'{"version": 1, "mode": 3}', b'{"version": 1, "mode": "\xff"}',
     b'{"version": 1, "more": ' + b"[" * 100_000],
    ids=lambda data: repr(data[:30]),
)  # fmt: skip
def test_a_damaged_file_is_one_sentence_and_the_next_choice_mends_it(path, data):
    path.write_bytes(data)
    said = []
    choices = Choices(path, said.append)
    assert chosen(choices) == USUAL
    choices.choose("mode", "zen")
    assert chosen(Choices(path, said.append)) == ("classic", "zen", 1)
    assert said == [f"Cannot use {path} (it is damaged), so your last choice of game is forgotten."]


@pytest.mark.parametrize(
    ("stored", "mode", "why"),
    [({"version": 2, "rules": ["a list"]}, 0o600, "newer release"),
     ({"version": 1}, 0o400, "read-only")],
)  # fmt: skip
def test_a_file_that_must_not_be_written_is_left_and_a_choice_lasts_the_run(
    path, stored, mode, why
):
    path.write_text(json.dumps(stored))
    path.chmod(mode)
    choices, said = Choices(path), []
    choices.report = said.append
    choices.choose("rules", "modern")
    choices.choose("bot_level", 2)
    assert chosen(choices) == ("modern", "endless", 2)
    assert json.loads(path.read_text()) == stored
    assert len(said) == 1 and why in said[0]


def test_a_folder_in_its_place_or_a_held_lock_is_a_sentence(path, monkeypatch):
    monkeypatch.setattr("tetris_client.files.shared_file._LOCK_SECONDS", 0)
    said = []
    with FileLock(path.with_suffix(".lock")):
        Choices(path, said.append).choose("mode", "zen")
    path.mkdir()
    assert chosen(Choices(path, said.append)) == USUAL
    assert len(said) == 2 and "another program holds it" in said[0]


def test_what_this_release_lacks_gives_way_to_the_default_but_stays_in_the_file(path):
    path.write_text('{"version": 1, "rules": "modern", "mode": "\\u001bcheese", "bot_level": 11}')
    said = []
    choices = Choices(path, said.append)
    assert chosen(choices) == ("modern", "endless", 1)
    assert said == [
        "This release has no mode \ufffdcheese, so the default is chosen. "
        "This release has no bot level 11, so the default is chosen."
    ]
    choices.choose("rules", "league")
    assert json.loads(path.read_text())["mode"] == "\x1bcheese"
