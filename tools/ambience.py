"""The music, the landscapes and the vibrations, for the part of the page that fetches them."""

from collections import defaultdict
from urllib.parse import quote

from tetris_core.ambience import landscapes, music
from tetris_core.ambience.vibrations import VIBRATIONS
from tools.tables import export


def tune() -> str:
    numbers = ("SAFE_ROWS", "DIRE_ROWS", "CALM_STEP", "DIRE_STEP", "RISE", "FALL", "FADE_IN")
    parts = [part._asdict() for part in music.PARTS.values()]
    part_type = "{harmonics: number[], enters: number, notes: Record<number, number[]>}[]"
    return (
        f"// From {music.__name__}, which explains them.\n"
        + "".join(export(name, getattr(music, name)) for name in (*numbers, "ATTACK", "STEPS"))
        + export("PARTS", parts, part_type)
    )


def ambience_tables() -> str:
    return "\n".join([
        export("LANDSCAPE_COUNT", len(landscapes.LANDSCAPES)),
        export("ROWS_A_LANDSCAPE", landscapes.ROWS_A_LANDSCAPE),
        export("FADE_SECONDS", landscapes.FADE_SECONDS),
        export("VIBRATIONS", VIBRATIONS, "Record<string, [number, number]>"),
    ])  # fmt: skip


def landscape_styles() -> str:
    cell = f"min(100vh / {landscapes.ROWS}, 100vw / {landscapes.LEAST_COLUMNS})"
    # On an upright phone the cells are small, and this keeps the sky's picture from the new piece.
    top = f"top calc(8 * (100vh / {landscapes.ROWS} - var(--cell)))"
    return f".landscape {{\n  --cell: {cell};\n}}\n" + "".join(
        f".landscape-{number} {{\n  background:\n"
        f"    {_background(each.above, top)},\n    {_background(each.below, 'bottom 0')},\n"
        f"    linear-gradient({each.top}, {each.bottom}) {each.top};\n}}\n"
        for number, each in enumerate(landscapes.LANDSCAPES)
    )


def _background(picture: landscapes.Picture, edge: str) -> str:
    outlines = defaultdict[str, str](str)
    for x, y, width, height, colour in picture.blocks:
        outlines[colour] += f"M{x} {y}h{width}v{height}h-{width}z"
    paths = "".join(f"<path fill='{colour}' d='{it}'/>" for colour, it in outlines.items())
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {picture.columns} {picture.rows}' "
        f"preserveAspectRatio='none' shape-rendering='crispEdges'>{paths}</svg>"
    )
    size = " ".join(f"calc({it} * var(--cell))" for it in (picture.columns, picture.rows))
    address = "data:image/svg+xml," + quote(svg, safe=" '=/:")
    return f'url("{address}") left 0 {edge} / {size} repeat-x'
