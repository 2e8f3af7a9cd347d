"""Presets in the settings file."""

import pytest

from tetris_client.settings.file import SettingsError, SettingsFile, open_settings
from tetris_client.settings.presets import MAX_PRESETS, Preset

CLEAN = """\
# Our club
version = 3

[presets."friday night"]
rules = "league"  # since March
first_to = 3
win_by_two = true
hold = false
kicks = "srs"
garbage_percent = 150
"""
FRIDAY = {"rules": "league", "first_to": 3, "win_by_two": True}
FRIDAY |= {"hold": False, "kicks": "srs", "garbage_percent": 150}
PLAIN = Preset.parse({"rules": "modern", "previews": 1})
FORMS = {
    "clean": CLEAN.encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "Windows code page": CLEAN.replace("Our", "Zoë's").encode("cp1252"),
    "upper case": CLEAN.upper().encode(),
    "quoted": CLEAN.replace("150", '"150 %"')
    .replace("false", '"off"')
    .replace("3", "3.0")
    .encode(),
    "hyphens": CLEAN.replace("_", "-").encode(),
    "marked as version 1": CLEAN.replace("version = 3", "version = 1").encode(),
    "inline": b'presets = {"friday night" = {rules = "league", first_to = 3, win_by_two = true, '
    b'hold = false, kicks = "srs", garbage_percent = 150}}\n',
    "dotted": "".join(
        f'presets."friday night".{line}\n' for line in CLEAN.splitlines()[4:]
    ).encode(),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def tables_in(path):
    return {name.lower(): it.as_table() for name, it in SettingsFile(path).presets.items()}


@pytest.mark.parametrize("name", ["zoë", "名前", 'a."b" = \\ #[', "x = true"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_read_and_takes_a_preset_of_any_name(path, form, name):
    path.write_bytes(FORMS[form])
    assert tables_in(path) == {"friday night": FRIDAY}
    file = SettingsFile(path)
    file.save_preset(name, PLAIN)
    assert tables_in(path) == {"friday night": FRIDAY, name: PLAIN.as_table()}
    file.save_preset("Friday Night", PLAIN)
    file.delete_preset(name)
    assert tables_in(path) == {"friday night": PLAIN.as_table()}


def test_a_file_that_was_all_ascii_is_saved_as_utf8(path):
    open_settings(path).save_preset("Zoë 名前", PLAIN)
    assert '[presets."Zoë 名前"]' in path.read_text("utf-8")


def test_replacing_one_keeps_its_comments_and_what_another_window_saved(path):
    path.write_text(CLEAN)
    first, second = SettingsFile(path), SettingsFile(path)
    second.save_preset("theirs", PLAIN)
    first.save_preset("friday night", PLAIN)
    assert set(first.presets) == {"friday night", "theirs"}
    assert 'rules = "modern"  # since March' in path.read_text()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('rules = "modern"\npreviews = 6', "previews is a whole number from 1 to 5, not 6"),
        ('rules = "modern"\npreviews = 2.5', "previews is a whole number from 1 to 5, not 2.5"),
        ('rules = "modern"\npreviews = true', "previews is a whole number from 1 to 5, not true"),
        ('rules = "modern"\ntime_limit = 10', "0 for none, or a whole number from 30 to 3600"),
        ('rules = "modern"\nkicks = "ars"', "kicks is srs or srs+"),
        ('rules = "modern"\nhold = [1]', "hold is true or false"),
        (
            'rules = "modern"\nteams = 1',
            "teams is 0 for none, or a whole number from 2 to 4, not 1",
        ),
        ('rules = "modern"\nfirst_to = 1.5', "first_to is a whole number from 1 to"),
        ('rules = "modern"\nhodl = false', "hodl is unknown: allowed there are rules, mode"),
        ('rules = "modern"\nhold = false\nHold = true', "hold is set twice"),
        ('rules = "classic"\nhold = true', "hold is for the modern and league rules"),
        ('rules = "tetrio"', 'rules is one of "classic"'),
        ("previews = 1", "rules is missing"),
        ('rules = "modern"\n[presets.MINE]\nrules = "modern"', "another preset has the same name"),
        ('rules = "modern"\n[presets." "]', "a name cannot be empty."),
        ('rules = "modern"\n[presets]\nx = 1', 'it must be a [presets."x"] section'),
    ],
)
def test_a_mistake_is_named_and_the_file_is_never_written(path, text, words):
    file = SettingsFile(path)
    path.write_text(text := f"[presets.mine]\n{text}\n")
    for attempt in (
        lambda: SettingsFile(path),
        lambda: file.save_preset("new", PLAIN),
        lambda: file.delete_preset("mine"),
    ):
        with pytest.raises(SettingsError) as refusal:
            attempt()
        assert str(refusal.value).startswith(f"{path} has a mistake in the preset")
        assert words in str(refusal.value) and not str(refusal.value).endswith("..")
    assert path.read_text() == text


def test_there_is_a_limit_that_keeps_the_file_small_enough_to_open(path):
    path.write_text("".join(f'[presets.p{n}]\nrules = "modern"\n' for n in range(MAX_PRESETS)))
    file = SettingsFile(path)
    file.save_preset("p0", PLAIN)
    with pytest.raises(SettingsError, match="delete one"):
        file.save_preset("another", PLAIN)


def test_deleting_the_last_preset_leaves_the_file_as_it_was(path):
    file = open_settings(path)
    as_new = path.read_text()
    file.save_preset("mine", PLAIN)
    file.delete_preset("mine")
    assert path.read_text().strip() == as_new.strip()
