"""PNG and GIF."""

import pytest
from PIL import Image, ImageChops, ImageSequence

from tests.core.replay.samples import SETUPS, sample, scripted
from tetris_client.export.clip import Clip
from tetris_client.export.formats import export
from tetris_client.export.gif import LAST_FRAME_MS
from tetris_client.export.lettering import legible
from tetris_client.export.picture import Painter
from tetris_client.settings import palette
from tetris_client.settings.palette import PALETTES, TEAM_COLOURS
from tetris_client.text.fonts import Fonts
from tetris_core.engine.setup import Setup
from tetris_core.replay import Playback, Replay


def frames_of(clip, path):
    export(clip, path)
    with Image.open(path) as image:
        return [
            (it.convert("RGB"), it.info.get("duration")) for it in ImageSequence.Iterator(image)
        ]


def colours_in(image):
    return {colour: count for count, colour in image.getcolors(2**24)}


@pytest.mark.parametrize("name", ["out.png", "out.gif"])
@pytest.mark.parametrize("colours", PALETTES.values(), ids=PALETTES)
def test_pictures_are_in_the_games_palette(tmp_path, name, colours):
    clip = Clip(sample("duel").replay, 800, 800, colours=colours)
    ((image, _),) = frames_of(clip, tmp_path / name)
    letters = {letter for view in sample("duel").views[800] for _, letter in view.well.cells()}
    wanted = {palette.GROUND, palette.WELL, palette.PANEL, *map(colours.cells.get, letters)}
    assert len(letters) > 4
    assert wanted <= set(colours_in(image))


@pytest.mark.parametrize("kind", SETUPS)
def test_a_png_shows_the_board_of_its_moment(tmp_path, kind):
    ((image, _),) = frames_of(Clip(sample(kind).replay, 0, 400, seat=0), tmp_path / "out.png")
    view, cells = sample(kind).views[400][0], PALETTES["standard"].cells
    in_well = ImageChops.difference(image, Image.new("RGB", image.size, palette.WELL))
    left, top, _, _ = in_well.convert("L").point(lambda it: 255 * (not it)).getbbox()
    expected = dict(view.well.cells()) | dict.fromkeys(
        view.status.piece.cells, view.status.piece.kind
    )
    for row in range(20):
        for column in range(10):
            pixel = image.getpixel((left + 14 + 24 * column, top + 14 + 24 * row))
            assert pixel == cells.get(expected.get((row, column)), palette.WELL), (row, column)


@pytest.mark.parametrize(("speed", "milliseconds"), [(1, 2000), (4, 500), (0.5, 4000)])
def test_a_gif_lasts_as_long_as_its_clip(tmp_path, speed, milliseconds):
    frames = frames_of(Clip(sample("solo").replay, 60, 180, speed=speed), tmp_path / "out.gif")
    assert sum(duration for _, duration in frames) == milliseconds + 50 + LAST_FRAME_MS


def test_a_gifs_patches_add_up_to_its_last_moment(tmp_path):
    replay = sample("teams").replay
    frames = frames_of(Clip(replay, 300, replay.ticks, speed=8), tmp_path / "all.gif")
    ((last, _),) = frames_of(Clip(replay, replay.ticks, replay.ticks), tmp_path / "end.gif")
    assert len(frames) > 20
    assert frames[0][0].tobytes() != frames[-1][0].tobytes() == last.tobytes()


def test_a_still_board_takes_a_frame_only_when_the_clock_moves(tmp_path):
    replay = Replay.from_bytes(scripted("180", Setup.newest("modern", "zen")))
    frames = frames_of(Clip(replay, 0, 180), tmp_path / "out.gif")
    assert [duration for _, duration in frames] == [1000, 1000, 1000, 50 + LAST_FRAME_MS]


def test_a_name_is_in_its_teams_colour(tmp_path):
    clip = Clip(sample("teams").replay, 0, 0, seat=1)
    ((image, _),) = frames_of(clip, tmp_path / "out.png")
    names = colours_in(image.crop((0, image.height - 26, image.width, image.height)))
    brightest = max(names, key=sum)
    assert all(abs(got - blue) < 12 for got, blue in zip(brightest, TEAM_COLOURS[1], strict=True))


@pytest.mark.parametrize("seats", [5, 17, 100])
def test_a_crowd_fits_a_screen(seats):
    file = scripted("", Setup.newest("modern", seats=seats), ["W" * 24] * seats)
    replay = Replay.from_bytes(file)
    width, height = Painter(Clip(replay, 0, 0), cell=24).draw(Playback(replay)).size
    assert width <= 1280 and height <= 960


@pytest.mark.parametrize(
    ("name", "shown"), [("Ada", "Ada"), ("Zoë", "Zoe"), ("田中", "?"), ("Иван 2", "?"), ("", "?")]
)
def test_on_a_machine_with_no_fonts_a_name_is_never_drawn_as_boxes(monkeypatch, name, shown):
    monkeypatch.setattr("tetris_client.export.lettering._fonts", lambda: Fonts([]))
    assert legible(name, "?") == shown
