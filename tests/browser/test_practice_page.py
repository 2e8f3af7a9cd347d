"""The lesson, practice and take-over in the game's page.

The phone's tours are in the made-up language, so they also find any word that missed the catalogue.
"""

import re

import pytest
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import wait_until
from testbed.lesson_driver import finish_lesson_by_touch
from testbed.made_up_language import made_up
from tests.browser.game_page import READ_CELLS, Fingers, press, rows_of
from tests.browser.made_up import check_translated, made_up_server, open_made_up
from tests.browser.menu_driver import check_screen, top_out
from tetris_core.practice.fumen import read_fumen


@pytest.fixture
def server(tmp_path_factory, pages):
    with made_up_server(tmp_path_factory.mktemp("practice")) as started:
        yield started
        pages.close()


def tap(page, english):
    page.get_by_role("button", name=made_up(english), exact=True).last.tap()


def wait_for_floor(page, *rows):
    def floor():
        return rows_of(page.locator(".stage .frame > canvas").evaluate(READ_CELLS))[-len(rows) :]

    wait_until(lambda: floor() == list(rows), floor)


def paint(page, *cells):
    box = page.locator(".cover").bounding_box()
    side = box["width"] / 10
    points = [(box["x"] + (x + 0.5) * side, box["y"] + (y + 0.5) * side) for y, x in cells]
    Fingers(page).stroke(*points)


def test_a_newcomer_finishes_the_lesson_by_touch_and_is_offered_a_bot(server, pages):
    page = open_made_up(pages, link(server, "/?name=Åðå&learn=1"), "phone")
    check_translated(page, "Tap the button that glows.")
    check_screen(page)
    finish_lesson_by_touch(page)
    check_translated(page, "You can play!")
    tap(page, "Play the level 1 bot")
    page.wait_for_url(re.compile("/#bots$"))


def test_free_play_and_a_drill_by_touch(server, pages):
    page = open_made_up(pages, link(server, "/?name=Åðå#practice"), "phone")
    check_translated(page, "Dig down through the grey rows.")
    page.locator("[name=free_play]").tap()
    tap(page, "Paint")
    check_translated(page, "Drag on the board to paint it.")
    check_screen(page)
    paint(page, (19, 0), (19, 3))
    wait_for_floor(page, "IIII......")
    tap(page, "Undo")
    wait_for_floor(page, "..........")
    tap(page, "Redo")
    wait_for_floor(page, "IIII......")

    tap(page, "More")
    check_translated(page, "Garbage rows")
    tap(page, "Type a queue")
    page.get_by_role("textbox").fill("?")
    tap(page, "Set the queue")
    expect(page.locator("dialog .problem")).to_contain_text("?")
    page.get_by_role("textbox").fill("ot")
    tap(page, "Set the queue")
    expect(page.locator("dialog")).to_have_count(0)
    page.reload()
    page.locator(".pad").first.wait_for()
    Fingers(page).tap(made_up("Hard drop"))
    wait_for_floor(page, "....OO....", "IIIIOO....")

    tap(page, "More")
    tap(page, "Copy as a fumen")
    expect(page.locator("textarea")).to_have_value(re.compile("^v115@"))
    fumen = page.locator("textarea").input_value()
    assert read_fumen(fumen).arrangement.queue[0] == "T"
    tap(page, "Close")
    tap(page, "More")
    tap(page, "Clear the board")
    wait_for_floor(page, "..........")
    tap(page, "More")
    tap(page, "Paste a fumen")
    page.get_by_role("textbox").fill("é" * 3000)
    tap(page, "Put it on the board")
    check_translated(page, "That is too long for a browser. The window can open it.")
    page.get_by_role("textbox").fill(fumen)
    tap(page, "Put it on the board")
    wait_for_floor(page, "....OO....", "IIIIOO....")

    expect(page.locator("dialog")).to_have_count(0)
    tap(page, "Back")
    page.locator("[name=perfect_clear]").tap()
    page.locator(".marks hr").wait_for(state="attached")
    tap(page, "Solution")
    expect(page.locator(".marks i")).to_have_count(16)
    check_translated(page, "hard drop")


def test_a_replay_is_taken_over_from_the_viewer_and_played_by_keys(server, pages):
    page = pages.open(link(server, "/?name=Ada&solo=1&rules=modern"))
    top_out(page)
    (replay,) = wait_until(server.replays, "the replay")
    page.goto(link(server, f"/replay/{replay.stem}"))
    page.get_by_role("button", name="Take over").wait_for()
    press(page, "End")
    page.get_by_role("button", name="Take over").click()
    check_screen(page, "Take-over", "The piece waits for your next move.")
    assert f"take_over={replay.stem}&tick=" in page.url
    press(page, "Space")
    expect(page.locator(".over")).to_contain_text("Topped out")
    press(page, "e")
    wait_for_floor(page, "..........")
    press(page, "h")
    expect(page.locator(".marks i")).to_have_count(4)
