import io

from rich.console import Console

from tetris_client.export.terminal import Boards
from tetris_client.settings.palette import PALETTES
from tetris_core import Game
from tetris_core.engine.view import BoardView


def draw(games, names, encoding="utf-8", **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="")
    views = [BoardView(game.well, game.status()) for game in games]
    Console(file=file, width=80, legacy_windows=False, **options).print(Boards(views, names))
    file.seek(0)
    return file.read()


def test_two_boards_fit_a_small_terminal():
    left, right = Game("modern", board=["XXX...IIII"], queue="T"), Game("classic", queue="O")
    right.receive(2, hole=0)
    lines = draw([left, right], ["Ada", "Grace"], "ascii", color_system=None).splitlines()
    assert len(lines) <= 24
    assert lines[1][:22] == "         []           "
    assert lines[2][:22] == "| . . .[][][] . . . .|"
    assert lines[21][:22] == "|[][][] . . .[][][][]|"
    assert lines[22].split() == ["+-------", "Ada", "--------+", "+------", "Grace", "-------+"]
    assert [number for number, line in enumerate(lines) if "!" in line] == [20, 21]


def test_cells_have_the_palettes_colours():
    # This reads styles and not escape codes, which rich caches from whichever console came first.
    game = Game("modern", queue="T")
    console = Console(width=80, legacy_windows=False, force_terminal=True, color_system="truecolor")
    segments = console.render(Boards([BoardView(game.well, game.status())], ["Ada"]))
    inks = {segment.style.color.triplet for segment in segments if "██" in segment.text}
    assert PALETTES["standard"].cells["T"] in inks


def test_a_name_stays_text():
    text = draw([Game()], ["[red]\x1b[2J:smile:"], color_system=None)
    assert "[red]\ufffd[2J:smile:" in text
