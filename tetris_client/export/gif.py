"""An animated GIF, written a frame at a time.

Pillow's own `save_all` keeps every frame until the end. Here its encoder is given one frame at a
time: only the pixels that changed, in one palette that is fixed beforehand.
"""

from collections.abc import Iterator
from typing import BinaryIO, Final

from PIL import GifImagePlugin, Image, ImageChops

from tetris_client.export.clip import Clip, Progress
from tetris_client.export.picture import OUT, SHADE, Painter
from tetris_client.settings import palette
from tetris_client.settings.palette import Colour, Palette

FRAMES_PER_SECOND: Final = 20
LAST_FRAME_MS: Final = 2000
"""How much longer the end stays before the GIF starts again."""

_FRAME_MS: Final = 1000 // FRAMES_PER_SECOND
_LONGEST_FRAME_MS: Final = 60_000
_UNCHANGED: Final = 255
_ANY_CHANGE: Final = [0, *[255] * 255]


def write_gif(clip: Clip, file: BinaryIO, progress: Progress) -> None:
    colours = _colour_table(clip.colours)
    before = None
    for frame, duration in _frames(clip, progress):
        if before is None:
            patch, corner = frame.quantize(palette=colours, dither=Image.Dither.NONE), (0, 0)
            patch.putpalette(bytes(colours.getpalette() or ()).ljust(3 * 256, b"\0"))
            file.writelines(GifImagePlugin.getheader(patch.copy(), info={"loop": 0})[0])
        else:
            patch, corner = _changes(before, frame, colours)
        options = {"duration": duration, "transparency": _UNCHANGED, "disposal": 1}
        file.writelines(GifImagePlugin.getdata(patch, corner, **options))
        before = frame
    file.write(b";")


def _frames(clip: Clip, progress: Progress) -> Iterator[tuple[Image.Image, int]]:
    """Each picture that differs from the one before, and how many milliseconds it stays."""
    painter = Painter(clip, cell=16)
    held, duration = None, 0
    for playback in clip.frames(FRAMES_PER_SECOND):
        frame = painter.draw(playback)
        if held and (duration >= _LONGEST_FRAME_MS or ImageChops.difference(held, frame).getbbox()):
            yield held, duration
            duration = 0
        held, duration = frame, duration + _FRAME_MS
        progress(playback.match.tick)
    assert held is not None
    yield held, duration + LAST_FRAME_MS


def _changes(
    before: Image.Image, frame: Image.Image, colours: Image.Image
) -> tuple[Image.Image, tuple[int, int]]:
    """The smallest patch that turns one frame into the next, and its top left corner."""
    difference = ImageChops.difference(before, frame)
    box = difference.getbbox() or (0, 0, 1, 1)
    changed = difference.crop(box).point(_ANY_CHANGE * 3).convert("L").point(_ANY_CHANGE)
    patch = frame.crop(box).quantize(palette=colours, dither=Image.Dither.NONE)
    patch.paste(_UNCHANGED, mask=ImageChops.invert(changed))
    return patch, box[:2]


def _colour_table(cells: Palette) -> Image.Image:
    """The game's colours exactly, and steps between them for smooth edges."""
    faces = [*cells.cells.values(), OUT]
    inks = [palette.TEXT, palette.MUTED, palette.GOLD]
    table = [palette.GROUND, palette.WELL, palette.GRID, palette.PANEL, palette.LINE]
    table += [palette.DANGER, palette.WARNING, *inks, *faces]
    table += [palette.mixed(face, (0, 0, 0), SHADE) for face in faces]
    for colour in inks + faces:
        for step in range(1, 12):
            between = palette.mixed(colour, palette.GROUND, step / 12)
            # Pillow's search for the nearest colour is coarse, and would take a close one instead.
            if all(_apart(between, taken) for taken in table):
                table.append(between)
    image = Image.new("P", (1, 1))
    image.putpalette([part for colour in dict.fromkeys(table) for part in colour])
    return image


def _apart(colour: Colour, other: Colour) -> bool:
    return any(abs(a - b) > 10 for a, b in zip(colour, other, strict=True))
