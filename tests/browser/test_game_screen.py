"""The game screen in Chromium, with real keys and touches and a real server."""

import itertools
import json
import signal

import pytest
from playwright.sync_api import expect

from testbed.chromium import DEVICES, link
from testbed.commands import Server, wait_until
from tests.browser.game_page import (
    OWN_WELL,
    READ_CELLS,
    Fingers,
    own_well,
    piece_columns,
    press,
    rows_of,
    wait_for_floor,
    wait_for_play,
)
from tests.browser.menu_driver import top_out
from tests.e2e.players import Person
from tetris_client.net.connection import now
from tetris_client.settings.palette import PALETTES
from tetris_core.protocol.requests import Configure, Join, Ready

EMPTY = ["." * 10] * 22
NAMES = (f"Ada{number}" for number in itertools.count())
"""A name that is taken on a shared server would bring up a notice."""

NEXT_FRAME_AFTER_A_KEY = f"""(canvas) => {{
  const read = () => (window.drawn = ({READ_CELLS})(canvas));
  addEventListener("keydown", () => requestAnimationFrame(read), {{ once: true }});
}}"""
STILLNESS = "[scrollX, scrollY, visualViewport.scale, String(getSelection())]"
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def seeded(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("seeded") / "server", "--seed", 5)
    yield server
    server.stop()


def solo(pages, server, device="laptop", rules="modern", mode="zen", **settings):
    """With seed 5, the pieces of `modern` are O, J, T, I, L and Z. In zen they do not fall."""
    page = pages.open(device=device)
    stored = json.dumps({"version": 1, "countdown": 0} | settings)
    page.add_init_script(f"localStorage.setItem('tetris.settings', {json.dumps(stored)})")
    page.goto(link(server, f"/?name={next(NAMES)}&solo=1&rules={rules}&mode={mode}"))
    wait_for_play(page)
    return page


def wait_for_columns(page, *columns):
    wait_until(lambda: piece_columns(page) == list(columns), lambda: own_well(page))


@pytest.mark.smoke
def test_keys(pages, seeded):
    page = solo(pages, seeded, das=1000, arr=0, countdown=1, **{"keys.modern.hold": ["H"]})
    wait_for_columns(page, 4, 5)

    # The server is stopped, so only the prediction can have moved the piece.
    page.locator(OWN_WELL).evaluate(NEXT_FRAME_AFTER_A_KEY)
    seeded.process.send_signal(signal.SIGSTOP)
    try:
        page.keyboard.press("ArrowLeft")
        drawn = wait_until(lambda: page.evaluate("window.drawn"), "a frame")
    finally:
        seeded.process.send_signal(signal.SIGCONT)
    assert rows_of(drawn)[1:3] == ["...OO....."] * 2

    page.keyboard.down("ArrowRight")
    wait_for_columns(page, 8, 9)
    page.evaluate("dispatchEvent(new Event('blur'))")
    page.keyboard.down("Space")
    page.keyboard.down("Space")  # The second is the keyboard's own repeat.
    page.keyboard.up("Space")
    wait_for_floor(page, "........OO", "........OO")
    wait_for_columns(page, 3, 4, 5)
    page.keyboard.up("ArrowRight")

    # After the menu has been used with the mouse, Space must drop and not open it again.
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("dialog").get_by_role("button", name="Resume").click()
    expect(page.locator(".overlay")).to_be_hidden()
    press(page, "c", "h", "Space")
    wait_for_floor(page, "....T...OO", "...TTT..OO")
    assert page.evaluate(STILLNESS) == [0, 0, 1, ""]

    # A hold and a turn that are down through a restart act on the new game's first piece.
    page.keyboard.down("h")
    page.keyboard.down("x")
    page.keyboard.press("n")
    wait_until(lambda: "....JJ...." in own_well(page)[:3], lambda: own_well(page))
    assert own_well(page)[3:].count("." * 10) >= 18


def test_two_thumbs_on_the_buttons(pages, seeded):
    page = solo(pages, seeded, "phone")
    fingers = Fingers(page)
    fingers.down(0, fingers.middle_of("Move left"))
    wait_for_columns(page, 0, 1)
    fingers.tap("Hard drop")
    wait_for_floor(page, "OO........", "OO........")
    wait_for_columns(page, 0, 1, 2)
    fingers.move(0, fingers.middle_of("Move right"))
    fingers.tap("Half turn")
    wait_for_columns(page, 7, 8, 9)
    fingers.up(0)
    fingers.tap("Hard drop")
    wait_for_floor(page, "OO.....JJJ", "OO.......J")

    # A double tap, a drag and a pinch on the well neither play nor move the page.
    for points in ([(120, 200)], [(120, 200)], [(120, 400), (120, 250), (120, 100)]):
        fingers.stroke(*points)
    fingers.down(0, (110, 200))
    fingers.down(1, (130, 220))
    fingers.move(1, (300, 420))
    fingers.up(0)
    fingers.up(1)
    assert page.evaluate(STILLNESS) == [0, 0, 1, ""]
    assert own_well(page)[1:3] == ["....T.....", "...TTT...."]

    for name, device in DEVICES.items():
        size = device["viewport"]
        page.set_viewport_size(size)
        wait_until(lambda size=size: fits(page, size), f"the layout of a {name}")


def fits(page, size):
    """Whether the well, the panels and the buttons are on the screen, apart, and large enough."""
    well, *others = page.locator(".player .frame, .player .box, .game button:visible").evaluate_all(
        """(all) => all.sort((a, b) => b.matches(".frame") - a.matches(".frame"))
                       .map((it) => it.getBoundingClientRect().toJSON())"""
    )

    def apart(a, b):
        return any(
            min(a[end], b[end]) <= max(a[start], b[start])
            for start, end in (("left", "right"), ("top", "bottom"))
        )

    boxes = [well, *others]
    return (
        all(min(it["left"], it["top"]) >= 0 for it in boxes)
        and all(it["right"] <= size["width"] and it["bottom"] <= size["height"] for it in boxes)
        and all(apart(a, b) for a, b in itertools.combinations(boxes, 2))
        and well["height"] >= 0.6 * size["height"]
    )


def test_gestures(pages, seeded):
    page = solo(pages, seeded, "phone", touch="gestures")
    expect(page.locator(".pad").first).to_be_hidden()
    fingers, flick = Fingers(page), [(150, 200), (152, 240), (158, 300)]
    fingers.stroke((300, 300), (200, 305), (20, 310), seconds=0.3)
    fingers.stroke(*flick)
    wait_for_floor(page, "OO........", "OO........")
    fingers.stroke((150, 400), (150, 360), (150, 300))
    wait_until(lambda: "...TTT...." in own_well(page), "the hold")
    fingers.stroke((300, 300))
    fingers.stroke(*flick)
    wait_for_floor(page, "....T.....", "OO..TT....", "OO..T.....")
    assert page.evaluate(STILLNESS) == [0, 0, 1, ""]


def test_a_drag_in_vain_leads_to_the_menu_which_switches_to_dragging_and_back(pages, seeded):
    page = solo(pages, seeded, "phone")
    expect(page.locator(".side > .stats dt")).to_have_text(["Rows", "Pieces/s", "Keys/piece"])
    fingers, drag = Fingers(page), [(250, 300), (150, 305), (20, 310)]
    fingers.stroke(*drag, seconds=0.3)
    expect(page.locator(".tip")).to_contain_text("choose Play by dragging")
    assert piece_columns(page) == [4, 5]

    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Play by dragging").tap()
    expect(page.locator(".tip")).to_contain_text("Drag to move")
    fingers.stroke(*drag, seconds=0.3)
    wait_for_columns(page, 0, 1)
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Play with buttons").tap()
    expect(page.locator(".pad").first).to_be_visible()


def test_a_pause_hides_the_well_of_a_game_that_counts_and_spoils_a_sprint(pages, server):
    page = solo(pages, server, rules="classic", mode="endless")
    expect(page.locator("footer")).to_contain_text("Ranked")
    press(page, "=", "=")
    expect(page.get_by_role("slider")).to_have_value("3")
    page.evaluate(HIDE)
    expect(page.locator(".overlay")).to_contain_text("Paused")
    assert own_well(page) == EMPTY
    page.get_by_role("button", name="Resume").click()
    wait_until(lambda: own_well(page) != EMPTY, "the well")

    page = solo(pages, server, mode="sprint")
    page.evaluate(HIDE)
    press(page, "Space")
    wait_until(lambda: own_well(page)[-1] != EMPTY[0], "a drop, since a sprint goes on")
    press(page, "p")
    expect(page.locator("footer")).to_contain_text("Not ranked")
    expect(page.get_by_role("status").filter(has_text="Not ranked")).to_have_count(1)
    assert own_well(page) != EMPTY


def test_a_duel_keeps_to_its_options_and_survives_a_reload(pages, server):
    with Person(server.port, "<b>Bo</b>") as rival:
        rival.send(Join("duel", "modern"))
        rival.send(Configure(options={"hold": False, "half_turn": False, "previews": 1}))
        rival.send(Ready())
        rival.until(lambda: rival.session.room and rival.session.room.options)
        page = pages.open(link(server, "/?name=Ada&room=duel"), "phone")
        page.get_by_role("button", name="Ready").tap()
        wait_for_play(page)
        expect(page.locator(".pad button")).to_have_count(6)
        expect(page.locator(".player .box")).to_have_text(["Next"])
        expect(page.locator(".rival .caption")).to_have_text("<b>Bo</b>")
        Fingers(page).tap("Hard drop")
        match = rival.until(lambda: rival.session.match)
        rival.until(lambda: (view := match.confirmed(1 - match.seat)) and view.status.pieces)
        floor = match.confirmed(1 - match.seat).well.rows(1)

        page.reload()
        wait_for_floor(page, *floor)
        match.pause(now())
        expect(page.locator(".overlay")).to_contain_text("<b>Bo</b>")
        expect(page.get_by_role("button", name="Resume")).to_be_hidden()


def test_a_gamepad_with_sound_and_the_colour_blind_palette(pages, seeded):
    """Chromium cannot emulate a gamepad, so the page is given a stand-in."""
    page = solo(pages, seeded, palette="colour-blind", motion="reduced")
    page.evaluate("""() => {
      window.pad = { axes: [0, 0], buttons: [] };
      navigator.getGamepads = () => [pad];
      window.sounds = 0;
      AudioBufferSourceNode.prototype.start = () => (window.sounds += 1);
    }""")
    page.mouse.click(5, 300)
    page.evaluate("pad.axes = [-1, 0]")
    wait_for_columns(page, 0, 1)
    pixels = page.locator(OWN_WELL).evaluate(READ_CELLS)
    yellow = PALETTES["colour-blind"].cells["O"]
    assert pixels[10] == pytest.approx([*yellow, 255], abs=2)
    page.evaluate("pad.axes = [0, 0]; pad.buttons[9] = { value: 1 }")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.evaluate("pad.buttons = [{ value: 1 }]")
    expect(page.get_by_role("dialog")).to_be_hidden()
    wait_until(lambda: page.keyboard.press("ArrowRight") or page.evaluate("sounds"), "a sound")


def test_a_newcomer_is_told_what_to_do_until_the_first_row(pages, seeded):
    page = solo(pages, seeded, "phone", mode="endless")
    fingers, tip = Fingers(page), page.locator(".tip")
    expect(tip).to_contain_text("with the buttons, then press Drop")
    fingers.tap("Hard drop", "Hard drop")
    expect(tip).to_contain_text("Fill a row")
    top_out(page)
    expect(page.get_by_text("Your pieces reached the top.")).to_be_visible()

    page.get_by_role("button", name="Play again").tap()
    expect(tip).to_be_visible()
    # O, J and I fill all but one cell of the floor. T is held, and stands in that gap.
    press(page, *["ArrowLeft"] * 4, "Space", "ArrowLeft", "Space", "c")
    press(page, "ArrowRight", "ArrowRight", "Space", "c", "z", *["ArrowRight"] * 5, "Space")
    expect(tip).to_have_count(0)
    page.reload()
    # The reload pauses the game, perhaps in its first second, so this looks at a new one.
    page.wait_for_selector(OWN_WELL)
    press(page, "n")
    wait_for_play(page)
    expect(tip).to_have_count(0)
