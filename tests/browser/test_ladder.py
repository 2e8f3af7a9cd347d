"""The built-in bots in the pages: the ladder, its link, and the bots of a room."""

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.game_page import wait_for_play
from tests.browser.menu_driver import enter, heading, press, record_requests, row, top_out


def test_a_link_leads_to_a_duel_that_outlasts_a_reload(server, pages):
    page = pages.open(device="phone")
    requests = record_requests(page)
    page.goto(link(server, "/?name=Ada&bot=2"))
    wait_for_play(page)
    press(page, "Menu")
    expect(heading(page, "Paused")).to_be_visible()
    page.reload()
    expect(heading(page, "Level 2")).to_be_visible()
    assert requests.count("play_bot") == 1

    press(page, "Menu")
    press(page, "New game")
    top_out(page)
    expect(heading(page, "Good try!")).to_be_visible()
    press(page, "Easier level")
    expect(heading(page, "Level 1")).to_be_visible()
    expect(page).to_have_url(link(server, "/?bot=1"))

    page.goto(link(server, "/?bot=eleven"))
    expect(page.get_by_text("Choose a level from 1 to 10.")).to_be_visible()


def test_a_host_who_is_alone_adds_a_bot_and_removes_it(server, pages):
    page = enter(pages, server, "Ada", "Den", "phone")
    press(page, "Play a bot here")
    page.get_by_role("radio", name="Level 5").check()
    press(page, "Add bot")
    expect(row(page, "Level 5 bot")).to_contain_text("ready")
    press(page, "Edit Level 5 bot")
    press(page, "Remove from the room")
    expect(page.get_by_role("button", name="Play a bot here")).to_be_visible()
    expect(row(page, "Level 5 bot")).to_have_count(0)
