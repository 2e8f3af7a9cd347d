"""Today's challenge on a phone, from its link to the leader's replay."""

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.game_page import wait_for_play
from tests.browser.menu_driver import check_screen, heading, press, top_out

STATUS = "(address) => fetch(address).then((it) => it.status)"


def test_a_first_try_races_the_leader_and_opens_the_replays_to_that_player_alone(server, pages):
    pages.allow("403 (Forbidden)")
    mia = pages.open(link(server, "/?name=Mia&daily=1"))
    top_out(mia)
    check_screen(mia, "Your first try is 1st of 1 today")
    replay = mia.get_by_role("link", name="Replay").first.get_attribute("href")

    ada = pages.open(link(server, "/?name=Ada"), "phone")
    check_screen(ada, "Mia", "leads.")
    ada.goto(link(server, "/?daily=1"))
    check_screen(ada, "Only your first try counts", "after your own try")
    assert ada.evaluate(STATUS, replay) == 403
    press(ada, "Play my first try")
    wait_for_play(ada)
    expect(ada.locator(".race")).to_contain_text("Mia")
    ada.reload()
    wait_for_play(ada)
    ada.keyboard.press("n")
    expect(heading(ada, "End your first try?")).to_be_visible()
    press(ada, "Close")
    top_out(ada)
    check_screen(ada, "of 2 today", "Play again for fun")
    assert ada.evaluate(STATUS, replay) == 200

    press(ada, "Someone else's turn")
    ada.get_by_role("textbox").fill("Bo")
    press(ada, "Today's challenge")
    check_screen(ada, "Play my first try", "Ada")
    assert ada.evaluate(STATUS, replay) == 403
