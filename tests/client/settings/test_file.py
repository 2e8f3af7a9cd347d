"""The settings file, as people save it."""

import math

import pytest
from PIL import Image

from testbed.made_up_language import speaking_made_up
from tetris_client.controls.auto_repeat import Handling
from tetris_client.settings.file import SettingsError, SettingsFile, open_settings
from tetris_client.settings.values import Settings

CLEAN = """\
# My tournament setup
version = 3

[handling]
das = 100  # tuned over a winter
soft_drop = "instant"

[look]
palette = "colour-blind"
reduced_motion = true

[keys.modern]
hold = ["Shift", "Num 4"]
"""
EXPECTED = Settings(
    {
        ("handling", "das"): 100,
        ("handling", "soft_drop"): math.inf,
        ("look", "palette"): "colour-blind",
        ("look", "reduced_motion"): True,
        ("keys", "modern", "hold"): ("Shift", "Num 4"),
    }
)
FORMS = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows code page": CLEAN.replace("My", "Zoë's").encode("cp1252"),
    "a code page that is not known": CLEAN.replace("My", "競走、").encode("shift_jis"),
    "upper case": CLEAN.upper().encode(),
    "title case": CLEAN.title().encode(),
    "quoted": CLEAN.replace("= 100", '= " 100"')
    .replace("= 2\n", '= "2"\n')
    .replace("true", '"true"')
    .encode(),
    "with units": CLEAN.replace("= 100", '= "100,0 ms"').encode(),
    "American": CLEAN.replace("colour-", "color ").encode(),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_one_and_is_saved_as_it_came(path, form):
    path.write_bytes(FORMS[form])
    file = SettingsFile(path)
    assert file.settings == EXPECTED
    file.change({("handling", "das"): 117, ("keys", "classic", "left"): ("A",)})
    file.save()
    assert SettingsFile(path).settings == file.settings
    assert path.read_bytes()[:40] == FORMS[form][:40]


def test_saving_changes_only_the_value_and_keeps_edits_made_meanwhile(path):
    path.write_text(CLEAN)
    file = SettingsFile(path)
    edited = CLEAN.replace("true", "false")
    path.write_text(edited)
    file.change({("handling", "das"): 90})
    file.save()
    assert path.read_text() == edited.replace("100", "90")
    assert [child.name for child in path.parent.iterdir()] == [path.name]


def test_a_new_file_is_commented_and_holds_the_defaults(path):
    assert open_settings(path).settings.handling == Handling(167, 33, 20, 0, 117)
    assert SettingsFile(path).settings == Settings()
    assert "das = 167" in path.read_text() and "# ms before a held" in path.read_text()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[handling]\ndas = -1", "handling.das to -1: it must be a number from 0 to 1000"),
        ("[handling]\ndas = true", "handling.das to true"),
        ("[handling]\ndas = nan", "handling.das to nan"),
        ('[handling]\ndas = "1,000"', "handling.das to '1,000'"),
        ("[handling]\nsoft_drop = 0", 'from 1 to 40 or "instant"'),
        ("[handling]\ndass = 1", "unknown key handling.dass: allowed there are das, arr"),
        ("[handling]\ndas = 1\nDAS = 2", "handling.das twice"),
        (
            "das = 1",
            "unknown key das: allowed there are handling, look, display, solo, sound, keys, "
            "players, presets",
        ),
        ("look = 3", "must be a [look] section"),
        ('[look]\npalette = "neon"', 'one of "standard", "colour-blind"'),
        (
            '[keys.modern]\nhold = ["Shfit"]',
            "keys.modern.hold to ['Shfit']: it must be a list of keys",
        ),
        ("[look]\npalette = standard", "not valid TOML"),
        ("[look]\nfull_screen = 2", "look.full_screen to 2: it must be true or false"),
        ("version = 4", "newer release"),
    ],
)
def test_a_mistake_is_named_and_the_file_is_never_written(path, text, words):
    path.write_text(CLEAN)
    file = SettingsFile(path)
    path.write_text(text)
    with pytest.raises(SettingsError) as refusal:
        open_settings(path)
    assert str(refusal.value).startswith(str(path)) and words in str(refusal.value)
    file.change({("sound", "volume"): 5})
    with pytest.raises(SettingsError):
        file.save()
    assert path.read_text() == text
    with speaking_made_up(), pytest.raises(SettingsError) as translated:
        SettingsFile(path)
    assert str(translated.value) != str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Soirée", "Größe", "Año", "Ærø", "“5 €”"])
def test_the_one_accented_word_of_a_short_file_is_read_exactly(path, name, encoding):
    path.write_text(f'[presets."{name}"]\nrules = "modern"\n', encoding)
    assert list(SettingsFile(path).presets) == [name]


def test_a_picture_is_refused(path):
    Image.new("RGB", (8, 8)).save(path, "PNG")
    with pytest.raises(SettingsError, match="is not text"):
        SettingsFile(path)


def test_a_failed_save_leaves_the_old_file_whole(path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text(CLEAN)
    file = SettingsFile(path)
    file.change({("sound", "volume"): 5})
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(SettingsError, match="No space left"):
        file.save()
    assert path.read_text() == CLEAN and len(list(path.parent.iterdir())) == 1


def test_a_linked_file_stays_linked(path):
    real = path.with_name("real.toml")
    real.write_text(CLEAN)
    path.symlink_to(real)
    file = SettingsFile(path)
    file.change({("sound", "volume"): 5})
    file.save()
    assert path.is_symlink() and "volume = 5" in real.read_text()


@pytest.mark.parametrize("head", ["version = 1\n", "version = 2\n", ""])
def test_saving_marks_an_older_file_with_this_version(path, head):
    path.write_text(f"{head}[solo]\ncountdown = 0\n")
    file = SettingsFile(path)
    file.change({("solo", "countdown"): 500})
    file.save()
    assert path.read_text() == "version = 3\n[solo]\ncountdown = 500\n"
    assert SettingsFile(path).settings.solo_countdown == 0.5


def test_a_long_file_whose_only_accent_is_at_its_end_opens(path):
    path.write_text(f"# {'x' * 998}\n" * 201 + '[presets."Zoë"]\nrules = "modern"\n', "utf-8")
    assert list(SettingsFile(path).presets) == ["Zoë"]


def test_one_bare_line_ending_does_not_change_a_windows_files_others(path):
    path.write_bytes(CLEAN.replace("\n", "\r\n").encode() + b"# Pasted\n")
    SettingsFile(path).save()
    assert path.read_bytes() == FORMS["CRLF"] + b"# Pasted\r\n"
