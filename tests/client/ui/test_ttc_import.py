"""Importing a TETR.IO settings file in the window."""

import math

import pytest

from tests.core.test_ttc import SAMPLE_FILE
from tetris_client.settings import ttc_file
from tetris_client.settings.file import open_settings


@pytest.fixture
def downloaded(tmp_path, monkeypatch):
    monkeypatch.setattr(ttc_file, "downloads_folder", lambda: tmp_path)
    return tmp_path / "config.ttc"


def test_the_downloaded_file_is_offered_taken_reported_and_saved(open_client, downloaded):
    downloaded.write_bytes(SAMPLE_FILE)
    window = open_client().press("S").choose("import", "Enter", "Enter").check_layout()
    for text in ("108 ms", "6.5 F", "Right Shift", "no key", "INTLRO is unknown"):
        assert window.shows(text), text
    saved = open_settings(downloaded.with_name("settings.toml")).settings
    assert (saved.handling.das, saved.handling.soft_drop) == (108, math.inf)
    assert saved.keys("modern", "hold")[0] == "Tab" and saved.keys("classic", "left")[0] == "Left"


@pytest.mark.parametrize(
    ("data", "why"), [(None, "cannot be opened"), (b"{", "is not a"), (b" " * 10**5, "too large")],
    ids=["missing", "damaged", "huge"],
)  # fmt: skip
def test_a_bad_file_changes_nothing(open_client, downloaded, data, why):
    window = open_client().press("S").choose("import", "Enter")
    if data:
        downloaded.write_bytes(data)
    assert window.type(f'"{downloaded}"').press("Enter").shows(why)
    assert not window.app.settings.values
