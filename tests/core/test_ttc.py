"""Reading the settings file that TETR.IO exports."""

import json

import pytest

from tetris_client.controls.key_names import key_named
from tetris_client.controls.keymap import DEFAULT_KEYMAPS
from tetris_client.settings.values import SETTINGS
from tetris_core.translation import PhraseError
from tetris_core.ttc import KEY_NAMES, MAX_TTC_BYTES, read_ttc

SAMPLE = {
    "controls": {
        "style": "custom",
        "custom": {
            "moveLeft": ["KEYJ", ""],
            "moveRight": ["KEYL", "INTLRO"],
            "softDrop": ["COMMA"],
            "hardDrop": ["SHIFTRIGHT", "BUTTON_7"],
            "rotateCCW": ["KEYA"],
            "rotateCW": ["KEYP"],
            "rotate180": [],
            "hold": ["TAB"],
            "retry": ["KEYR"],
            "chat": ["ENTER"],
        },
    },
    "handling": {"arr": 0, "das": 6.5, "dcd": 1, "sdf": 41, "safelock": False, "cancel": True},
    "video": {"graphics": "low"},
}
SAMPLE_FILE = json.dumps(SAMPLE).encode()


def read(document):
    data = document if isinstance(document, bytes) else json.dumps(document).encode()
    return read_ttc(data, DEFAULT_KEYMAPS["modern"])


def left_out(document):
    return [it.code for it in read(document).left_out[:-1]]


def test_frames_become_milliseconds_and_each_key_has_one_job():
    imported = read(SAMPLE)
    assert imported.handling == {
        "das": 108, "arr": 0, "das_cut": 17, "soft_drop": 41, "drop_guard": 0,
    }  # fmt: skip
    assert imported.keys == {
        "left": ("J", "Pad Left"),
        "right": ("L", "Pad Right"),
        "soft_drop": (",", "Pad Down"),
        "hard_drop": ("Right Shift", "Pad RT"),
        "turn_left": ("A", "Pad A"),
        "turn_right": ("P", "Pad B"),
        "half_turn": ("Pad Y",),
        "hold": ("Tab", "Pad LB", "Pad RB"),
        "pause": (),
        "new_game": ("R", "Pad Back"),
    }
    assert left_out(SAMPLE) == ["ttc_cancel", "ttc_key"]


@pytest.mark.parametrize(("style", "key"), [("guideline", "Space"), ("wasd", "S")])
def test_a_preset_wins_over_the_custom_keys_that_the_file_also_has(style, key):
    imported = read({"controls": SAMPLE["controls"] | {"style": style}})
    assert imported.keys["hard_drop"][0] == key and not imported.handling


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_gives_the_same(encoding):
    texts = SAMPLE | {"handling": {key: json.dumps(it) for key, it in SAMPLE["handling"].items()}}
    assert read(json.dumps(texts, indent="\t").replace("\n", "\r\n").encode(encoding)) == read(
        SAMPLE
    )


@pytest.mark.parametrize("value", [-1, 61, "fast", None, [], True, float("nan"), 10**400])
def test_a_number_that_cannot_be_used_is_left_out_and_named(value):
    imported = read({"handling": {"das": value, "arr": 2}})
    assert imported.handling == {"arr": 33} and imported.left_out[0].text.startswith("DAS is ")


def test_a_key_with_two_jobs_and_an_unknown_style_are_told():
    twice = {"controls": {"custom": {"moveLeft": ["KEYQ"], "hold": ["KEYQ"]}}}
    assert read(twice).keys == {"left": ("Q", "Pad Left")} and left_out(twice) == ["ttc_twice"]
    assert left_out(SAMPLE | {"controls": {"style": "vim"}}) == ["ttc_cancel", "ttc_style"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "ttc_empty"),
        (b"ttcf\0\1\0\0\xff", "ttc_not_settings"),
        (SAMPLE_FILE[:-9], "ttc_not_json"),
        (b"[" * 60_000, "ttc_not_settings"),
        (b'{"replay": {}}', "ttc_not_settings"),
        (b'{"handling": 3}', "ttc_not_settings"),
        (b'{"controls": {"style": "custom", "custom": {"hold": []}}}', "ttc_empty"),
        (SAMPLE_FILE.ljust(MAX_TTC_BYTES + 1), "ttc_too_large"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused(data, code):
    with pytest.raises(PhraseError) as refusal:
        read(data)
    assert refusal.value.phrase.code == code


def test_whatever_is_imported_is_what_the_settings_can_hold():
    names = set(KEY_NAMES.values())
    for style in ("guideline", "wasd"):
        names.update(*read({"controls": {"style": style}}).keys.values())
    assert all(key_named(name) == name for name in names)
    most = read({"handling": {"das": 60, "arr": 30, "dcd": 30, "sdf": 40, "safelock": True}})
    settings = {name: SETTINGS["handling", name] for name in most.handling}
    assert most.handling.pop("drop_guard") == settings["drop_guard"].default
    assert all(value == settings[name].high for name, value in most.handling.items())
