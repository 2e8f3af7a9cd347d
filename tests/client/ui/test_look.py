"""Badges, call-outs, celebrations, several local boards, a full room, and legible text."""

import itertools
import math

import pytest
from msgspec.structs import replace

from tests.browser.node import run_node
from tests.client.ui.headless_window import lose, lose_with_a_row, measure, start_match
from tetris_client.settings import palette
from tetris_client.settings.values import Settings
from tetris_client.ui.boards.scene import Scene
from tetris_client.ui.kit.badges import SHAPES, badge_of
from tetris_client.ui.kit.canvas import HEADLINE, Canvas, Rect
from tetris_client.ui.kit.menu import Menu
from tetris_client.ui.kit.widgets import Button, Widgets
from tetris_client.ui.screens.match.results import ResultsOverlay
from tetris_client.ui.window import shaders
from tetris_core import Game, Match
from tetris_core.engine.state import Lock
from tetris_core.engine.view import BoardView
from tetris_core.protocol.requests import Assign, Join, Leave, Ready
from tetris_core.words.statistics import STATISTICS

REDUCED = {("look", "reduced_motion"): True}
SPIN = Lock(
    "T", ((18, 3), (18, 4), (18, 5), (19, 4)), (18, 19), "full", 0, 5, 5, 2, True, False, 9, False
)
LAYOUTS = {
    "solo": ("modern", 1, ()),
    "classic solo": ("classic", 1, ()),
    "duel": ("league", 2, ()),
    "classic duel": ("classic", 2, ()),
    "crowd": ("modern", 8, ()),
    "four local": ("modern", 6, (0, 1, 2, 3)),
}


class Stage:
    """A scene whose stacks are of one height, and in which one seat has just made a T-spin."""

    def __init__(self, rules, seats, local_seats=(), height=3, seat=0, size=(800, 600)):
        game = Game(rules, board=["XXXXXXXXX."] * height)
        still = BoardView(game.well, replace(game.status(), streak=6), target=1)
        spun = replace(still, status=replace(still.status, pieces=1, last_lock=SPIN))
        names, follow = [f"P{n}" for n in range(seats)], (*local_seats, 0)[0]
        setup = Match(rules, seats=seats).setup
        self.scene = Scene(setup, names, follow, live=True, local_seats=local_seats)
        self.scene.update([still] * seats, 0, 0)
        self.views, self.size = [spun if n == seat else still for n in range(seats)], size
        self.sounds = self.scene.update(self.views, 0, 0)

    def frame(self, now, changes=None):
        self.scene.update(self.views, 0, now)
        canvas = Canvas(*self.size, measure)
        self.scene.draw(Widgets(canvas, Menu()), Settings().changed(changes or {}))
        return canvas


def texts_of(canvas):
    return [t for layer in canvas.layers for t in (*layer.texts_under_cells, *layer.texts)]


def records(numbers, attributes):
    step = sum(attributes)
    return [numbers[n : n + step] for n in range(0, len(numbers), step)]


def pieces_of(canvas, badges):
    """The kinds of the badges, or of the confetti."""
    pieces = [p for it in canvas.layers for p in records(it.pieces, shaders.PIECE_ATTRIBUTES)]
    return [chr(piece[4]) for piece in pieces if piece[6] == badges]


def bounds(text, scale):
    """In units, with its tilt and zoom."""
    width, turn = measure(text.text, text.size, text.bold), math.radians(abs(text.angle))
    middle = Rect((text.x + width / 2) / scale, (text.y - 0.36 * text.size) / scale, 0, 0)
    across, down = width + text.size * math.sin(turn), text.size + width * math.sin(turn)
    return middle.inset(-across * text.zoom / scale / 2, -down * text.zoom / scale / 2)


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def full_room(open_client, network, count, **settings):
    window = open_client("Ada", "modern")
    window.size = (800, 600)
    window.client.join("club")
    window.wait(0.2).client.rooms.configure(**settings)
    names = [f"P{number}x" for number in range(1, count)]
    others = [network.join(name) for name in names]
    for other in others:
        other.send(Join("club"))
    return window.wait(0.4), others


def test_a_name_has_the_same_badge_as_in_the_browser():
    names = [
        "",
        "Ada",
        "Zoë",
        "مريم",
        "李雷",
        "🎮 Bo",
        "W" * 24,
        *(f"Player {n}" for n in range(30)),
    ]
    script = """
        import { readFileSync } from "node:fs";
        import { badgeKind } from "./shared/draw/badge.js";
        console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(badgeKind)));
    """
    kinds = run_node(script, names)
    assert kinds == [*map(badge_of, names)] and set(kinds) == set(SHAPES)


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_call_out_shows_and_is_clear_of_the_stack_at_any_height(layout, size):
    for height, now in itertools.product(range(23), (0, 0.5)):
        stage = Stage(*LAYOUTS[layout], height=height, size=size)
        canvas = stage.frame(now)
        position = stage.scene.position_of(0)
        stack = position.at(20 - height, 0, height, 10)
        words = ("T-SPIN", "DOUBLE", "back-to-back", "combo")
        lines = [text for text in texts_of(canvas) if text.text.startswith(words)]
        assert "T-SPIN DOUBLE" in " ".join(" ".join(line.text for line in lines).split())
        for line in lines:
            assert not overlap(bounds(line, canvas.scale), stack), (height, line)
            # In the well it lies under the cells, so that it cannot hide the falling piece either.
            in_well = overlap(bounds(line, canvas.scale), position.cells)
            assert in_well == (line in canvas.layers[0].texts_under_cells)
        assert height > 6 or max(line.size for line in lines) >= int(0.6 * HEADLINE * canvas.scale)


def test_an_attack_flies_from_one_well_to_the_other():
    stage = Stage("modern", 2)
    frames = [stage.frame(now) for now in (0.01, 0.25, 0.5, 1)]
    xs = [t.x / frame.scale for frame in frames for t in texts_of(frame) if t.text == "+5"]
    own, other = stage.scene.wells().values()
    assert len(xs) == 3 and own.x < xs[0] < own.right < xs[1] < xs[2] < other.x < xs[2] + 40


@pytest.mark.parametrize("count", [None, 3])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_with_reduced_motion_nothing_on_the_boards_moves(layout, count):
    def moves(changes):
        stage = Stage(*LAYOUTS[layout])
        stage.scene.countdown.update(count, 0)
        first, *rest = (stage.frame(now, changes) for now in (0, 0.05, 0.3, 0.6, 1.4))
        assert "DOUBLE" in [text.text for text in texts_of(first)]
        return not all(first.same_as(frame) for frame in rest)

    assert moves({}) and not moves(REDUCED)


@pytest.mark.parametrize("reduced", [False, True])
def test_a_win_is_celebrated_and_then_stands_still(open_room, reduced):
    ada, bob = start_match(*open_room())
    ada.app.change_settings(REDUCED if reduced else {})
    lose(bob, "Space").wait(0.2)
    first, second = ada.wait(0.05).canvas, ada.wait(0.3).canvas
    assert ada.shows("YOU WIN") and first.same_as(second) == reduced
    assert bool(pieces_of(second, badges=False)) != reduced
    assert not pieces_of(bob.wait(0.02).canvas, badges=False)
    assert ada.wait(6).canvas.same_as(ada.wait(0.05).canvas)


def test_only_a_new_best_is_celebrated_alone(open_client):
    window = open_client(rules="modern")
    window.client.play_solo()
    lose_with_a_row(window.wait(1.6).press("Left", "Left", "Left", "Space", "Space"), "Space")
    assert window.shows("NEW BEST!") and pieces_of(window.canvas, badges=False)
    assert window.sounds[-1] == "win"
    lose_with_a_row(window.wait(1.1).press("N").wait(1.6), "Space")
    assert window.shows("off your best") and not pieces_of(window.canvas, badges=False)
    assert window.sounds[-1] == "lose"


@pytest.mark.parametrize(
    ("local_seats", "title", "celebrates"),
    [((0,), "YOU WIN", True), ((2, 0), "Ada wins", True), ((1, 3), "GAME OVER", False)],
)
def test_the_podium_and_every_local_seat_are_in_the_results(
    open_client, network, local_seats, title, celebrates
):
    window, others = full_room(open_client, network, 4)
    network.start([window.player, *others])
    for other in reversed(others):
        other.send(Leave())
        network.run(0.1)
    match, canvas = window.player.match, Canvas(800, 600, measure)
    ResultsOverlay(match, match.end, local_seats, 0).draw(
        Widgets(canvas, Menu()), Settings(), 1, [Button("", "", None, "")], "", (), {}
    )
    texts = {text.text: text for text in texts_of(canvas)}
    first, second, third = (texts[name] for name in ("Ada", "P1x", "P2x"))
    assert second.x < first.x < third.x and first.y < second.y < third.y and "P3x" not in texts
    rows = [texts[row] for row in ("1st  Ada", "2nd  P1x", "3rd  P2x", "4th  P3x")]
    assert {n for n, row in enumerate(rows) if row.colour[:3] == palette.ACCENT} == {*local_seats}
    assert title in texts and bool(pieces_of(canvas, badges=False)) == celebrates


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
@pytest.mark.parametrize(
    ("seats", "local_seats"), [(2, (1, 0)), (3, (2, 0)), (4, (3, 0, 2, 1)), (30, (9, 0, 2, 1))]
)
def test_local_seats_are_equal_full_boards_in_their_order(seats, local_seats, size):
    stage = Stage("modern", seats, local_seats, size=size)
    texts = [text.text for text in texts_of(stage.frame(0.3))]
    wells = stage.scene.wells()
    own = [wells[seat] for seat in local_seats]
    assert own == sorted(own) and len({(well.y, well.width) for well in own}) == 1
    assert stage.scene.position_of(0).cell * size[1] / 720 >= 12.99
    assert len(wells) == seats and not any(
        overlap(*p) for p in itertools.combinations(wells.values(), 2)
    )
    assert sum(well.width >= own[0].width for well in wells.values()) == len(own)
    assert texts.count("HOLD") == texts.count("NEXT") == len(own)
    assert "DOUBLE" in texts and stage.sounds == ["spin"]


def test_each_local_seat_is_told_its_own_target():
    stage = Stage("modern", 5, (0, 2, 3))
    stage.scene.local_targets = {0: 4, 2: 1, 3: None}
    assert [t.text for t in texts_of(stage.frame(5)) if "→" in t.text] == ["→ P4", "→ P1"]


def test_a_rival_is_not_heard():
    assert Stage("modern", 3, (0, 2), seat=1).sounds == []


def test_statistics_are_explained_where_they_show_and_can_be_hidden(open_client):
    window, rates = open_client(rules="modern"), ("PPS", "APM", "APP", "KPP", "Finesse")
    window.client.play_solo()
    assert {STATISTICS[name.lower()].brief() for name in rates} <= set(window.wait(1.6).texts)
    assert {STATISTICS[name.lower()].full() for name in rates} <= set(lose(window, "Space").texts)
    window.wait(1.1).press("W").wait(0.3).press("S")
    assert window.shows("Longest combo") and window.shows(STATISTICS["kpp"].full())
    window.app.change_settings({("display", "statistics"): False})
    for keys, screen in (((), "Longest combo"), (("Esc", "Esc"), "GAME OVER")):
        assert window.press(*keys).wait(0.02).shows(screen)
        assert not any(window.shows(name) or window.shows(name.upper()) for name in rates)


@pytest.mark.parametrize("layout", ["solo", "duel", "crowd", "four local"])
def test_every_layout_explains_or_hides_its_statistics(layout):
    stage = Stage(*LAYOUTS[layout])
    shown, hidden = (
        " ".join(text.text for text in texts_of(stage.frame(5, {("display", "statistics"): on})))
        for on in (True, False)
    )
    for words in ("B2B", "big clears in a row", "second", "minute"):
        assert words in shown and words not in hidden


@pytest.mark.parametrize("sizes", [(24,), (12, 12), (6, 6, 6, 6), (9, 5, 5, 5), (21, 1, 1, 1)])
def test_a_room_of_24_shows_everyone_by_team_and_who_is_not_ready(open_client, network, sizes):
    window, others = full_room(open_client, network, 24, teams=len(sizes) * (len(sizes) > 1))
    names = ["Ada", *(other.session.name for other in others)]
    teams = dict(zip(names, (t for t, size in enumerate(sizes) for _ in range(size)), strict=True))
    for name, team in teams.items() if len(sizes) > 1 else ():
        window.player.send(Assign(name, team))
        network.run(0.5)
    for other in others[:-1]:
        other.send(Ready())
    window.wait(0.3).check_layout()
    drawn = {text.text: text for text in window.drawn}
    assert all(
        drawn[a].y < drawn[b].y for a, b in itertools.permutations(names, 2) if teams[a] < teams[b]
    )
    assert sorted(pieces_of(window.canvas, badges=True)) == sorted(map(badge_of, names))
    assert window.shows("22 of 24 ready") and "waiting for Ada and P23x" in window.texts
    assert window.under("P23x") == "not ready" and window.under("P22x") == "ready"


def test_the_keys_reach_everyone_in_a_room_too_large_to_show(open_client, network):
    window, _ = full_room(open_client, network, 60)
    assert not window.shows("P59x")
    window.choose("member Ada", *["Right"] * 3, *["Down"] * 14, "Enter")
    assert window.shows("Remove from room") and window.canvas.layers[-1].texts[0].text == "P59x"


def luminance(colour):
    parts = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour[:3]]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


def faint_texts(canvas):
    """Those in front that fall short of WCAG's AA contrast with what is behind their middle."""
    front = max(number for number, layer in enumerate(canvas.layers) if layer.ground)
    boxes, faint = [], []
    for layer in canvas.layers[front:]:
        boxes += records(layer.boxes, shaders.BOX_ATTRIBUTES)
        for text in layer.texts:
            x, y = (area := bounds(text, canvas.scale)).centre_x, area.centre_y
            behind = palette.GROUND
            for colour, at, reach in palette.GROUND_GLOWS:
                away = math.hypot(
                    (x / canvas.width - at[0]) / reach[0], (y / 720 - at[1]) / reach[1]
                )
                behind = palette.mixed(behind, colour, max(0, 1 - away))
            for box in boxes:
                if (rect := Rect(*box[:4])).contains(x, y):
                    opacity = box[9] * (1 - box[14] * (y - rect.y) / rect.height)
                    behind = palette.mixed(behind, box[6:9], opacity)
            dark, light = sorted((luminance(behind), luminance(text.colour)))
            if (light + 0.05) / (dark + 0.05) < (3 if text.size >= 19 and text.bold else 4.5):
                faint.append(text.text)
    return faint


def test_text_keeps_its_contrast(open_client, network):
    window, others = full_room(open_client, network, 16, teams=4)
    for other in others[1:]:
        other.send(Ready())
    assert not faint_texts(window.wait(0.2).canvas)
    assert not faint_texts(window.press("O").canvas)
    network.start([window.press("Esc").player, *others])
    assert not faint_texts(window.wait(0.1).canvas)
    for other in others:
        other.send(Leave())
    assert window.wait(1.2).shows("YOU WIN") and not faint_texts(window.canvas)
    window.canvas.text("too dark", 100, 100, colour=palette.LINE)
    assert faint_texts(window.canvas) == ["too dark"]
