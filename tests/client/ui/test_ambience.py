"""The window's music, scenery and skins. Nobody listens to a test, so the music is measured."""

from itertools import islice
from types import SimpleNamespace

import pytest

from tests.client.ui.headless_window import lose
from tests.music_checks import RATE, clicks, peak, pitch, window_music
from tetris_client.settings import palette
from tetris_client.settings.file import SettingsFile
from tetris_client.ui.boards.board import rows_with_garbage
from tetris_client.ui.boards.landscape import Backdrop
from tetris_client.ui.window import music as speaker
from tetris_core import Match
from tetris_core.ambience import music
from tetris_core.ambience.landscapes import LANDSCAPES, STAR_SIDE, landscape_at
from tetris_core.ambience.skins import SKINS
from tetris_core.engine.view import BoardView
from tetris_core.words.ambience import SKIN_NAMES


def sky(number):
    return palette.from_hex(LANDSCAPES[number].top), palette.from_hex(LANDSCAPES[number].bottom)


def test_the_melody_is_in_tune_and_in_time():
    sound = window_music([0] * 8)
    for step, hertz in (0, 440), (3, 587.3), (6, 698.5), (7, 659.3):
        note = sound[round(step * 0.3 * RATE) :][: round(0.3 * RATE)]
        assert pitch(note, above=410) == pytest.approx(hertz, rel=0.003)


def test_the_tempo_follows_the_danger_up_quickly_and_down_slowly():
    sequencer = speaker.Sequencer()
    steps = (round(30 * RATE / (len(it) / 2)) for it in sequencer.steps())
    assert next(steps) == 100
    sequencer.danger = music.danger_of(18)
    assert list(islice(steps, 11)) == [103, 106, 110, 114, 118, 122, 127, 132, 137, 143, 143]
    sequencer.danger = music.danger_of(2)
    assert list(islice(steps, 3)) == [140, 138, 136]


@pytest.mark.slow
def test_the_whole_tune_neither_clips_nor_clicks():
    sound = window_music([0] * 20 + [1] * music.STEPS + [0] * 40)
    assert 0.3 < peak(sound) < 0.65
    assert not clicks(sound)
    sound[RATE:] += 0.02
    assert clicks(sound)


def test_the_music_fades_in_and_out_and_then_rests(monkeypatch):
    player = SimpleNamespace(playing=False)
    player.play = lambda: setattr(player, "playing", True)
    player.pause = lambda: setattr(player, "playing", False)
    monkeypatch.setattr(speaker, "has_device", lambda: True)
    monkeypatch.setattr(speaker, "_player_of", lambda _: player)
    tune, heard = speaker.Music(), []
    for frame, rows in enumerate([3] * 4 + [None] * 4, 1):
        tune.play(rows, 0.6, frame * 0.05)
        heard.append(player.volume)
    assert heard == pytest.approx([0.2, 0.4, 0.6, 0.6, 0.4, 0.2, 0, 0])
    assert not player.playing


def test_the_music_follows_the_stack_and_stops_at_a_pause_and_at_the_end(open_client):
    window = open_client()
    assert window.app.music_rows is None
    assert window.press("Enter").wait(1.6).app.music_rows == 0
    assert window.press("D", "D", "D").app.music_rows >= 3
    assert window.press("P").wait(0.2).app.music_rows is None
    assert window.press("P").wait(3.2).app.music_rows >= 3
    assert lose(window).app.music_rows is None


def test_waiting_garbage_is_danger():
    match = Match("modern", 1, seats=2)
    view = BoardView.of(match.seats[0])
    waiting = SimpleNamespace(well=view.well, status=SimpleNamespace(garbage=((4, 30), (7, 90))))
    assert music.danger_of(rows_with_garbage(view)) == 0
    assert music.danger_of(rows_with_garbage(waiting)) == 0.5


@pytest.mark.parametrize(
    ("sound", "music_volume", "vibrates"),
    [("", 0.3, True), ("volume = 0", 0, False), ("volume = 0\nmusic = 80", 0.8, False)],
)
def test_a_game_that_was_muted_stays_mute(tmp_path, sound, music_volume, vibrates):
    (tmp_path / "settings.toml").write_text(f"version = 2\n[sound]\n{sound}\n")
    settings = SettingsFile(tmp_path / "settings.toml").settings
    assert (settings.music_volume, settings.vibrates) == (music_volume, vibrates)


def test_a_game_has_scenery_unless_that_is_turned_off(open_client):
    window = open_client().press("Enter").wait(1.6)
    assert window.canvas.layers[0].sky == sky(0)
    window.app.change_settings({("look", "scenery"): False})
    assert window.wait(0.1).canvas.layers[0].sky is None


def test_the_scenery_fades_to_the_next_at_a_new_level_unless_motion_is_reduced(open_client):
    window, backdrop = open_client(), Backdrop()
    level_2 = SimpleNamespace(status=SimpleNamespace(score=0, lines=10, tick=0))
    backdrop.follow(Match("modern", 1).setup, level_2, 100)

    def sky_at(time):
        backdrop.draw(window.canvas, window.app.settings, time)
        return window.canvas.layers[0].sky

    assert (sky_at(100), sky_at(102)) == (sky(0), sky(1))
    assert sky_at(100.7) not in (sky(0), sky(1))
    window.app.change_settings({("look", "reduced_motion"): True})
    assert sky_at(100) == sky(1)
    assert [landscape_at(0, 25, True), landscape_at(len(LANDSCAPES), 25, False)] == [2, 0]


def luminance(colour):
    linear = (it / 3294.6 if it <= 10 else ((it / 255 + 0.055) / 1.055) ** 2.4 for it in colour)
    return sum(weight * it for weight, it in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_the_faintest_text_can_be_read_on_all_of_the_scenery():
    for each in LANDSCAPES:
        blocks = (it for it in each.above.blocks + each.below.blocks if it.width > STAR_SIDE)
        for colour in {each.top, each.bottom, *(it.colour for it in blocks)}:
            behind = luminance(palette.from_hex(colour))
            assert (luminance(palette.MUTED) + 0.05) / (behind + 0.05) >= 4.5, colour


def test_a_skin_is_chosen_in_the_settings_and_keeps_the_palette(open_client, tmp_path):
    window = open_client().press("S", "3").choose("palette", "Right").choose("skin", "Right")
    assert window.shows("Flat") and not window.shows("Vibration")
    colours = SettingsFile(tmp_path / "settings.toml").settings.palette
    assert (colours.skin, colours.patterns) == ("flat", True)
    assert SKIN_NAMES.keys() == SKINS.keys()
