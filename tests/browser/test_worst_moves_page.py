"""Fixing one's worst moves on a phone, from the results of a game alone and of a room's match."""

from playwright.sync_api import expect

from testbed.chromium import link
from testbed.made_up_language import made_up
from testbed.puzzle_driver import fix_a_mistake_by_touch, follow_hints, sheet, tap_keys
from tests.browser.made_up import check_translated, made_up_server, open_made_up
from tests.browser.menu_driver import check_screen, enter, start_match, top_out


def test_a_miss_two_hints_a_fix_and_two_skips_in_the_made_up_language(pages, tmp_path):
    with made_up_server(tmp_path, "--seed", 3) as server:
        page = open_made_up(pages, link(server, "/?name=Åðå&solo=1&rules=modern"), "phone")
        top_out(page)
        page.locator(".coach-offer canvas").wait_for()
        check_translated(page, "Play again")
        page.locator(".coach-offer").tap()
        check_translated(page, "Can you find a better place?")

        tap_keys(page, "drop")
        check_translated(page, "In your game")
        check_screen(page, made_up("That is where it went in your game."))
        sheet(page, "missed").locator(".primary").tap()
        assert follow_hints(page)
        check_translated(page, "Your new move")

        sheet(page, "fixed").locator(".primary").tap()
        for _ in range(2):
            page.locator('.tools [name="next"]:enabled').tap()
            check_translated(page, "Here is a better move")
            sheet(page, "shown").locator(".primary").tap()
        check_translated(page, "Done")
        check_screen(page)
        expect(page.locator(".stars .helped")).to_have_count(1)
        sheet(page, "done").locator(".primary").tap()
        page.locator(".home").wait_for()
        pages.close()


def test_a_member_stays_in_the_room_and_is_called_back(start_server, pages, guest):
    server = start_server("--seed", 3)
    page = enter(pages, server, "Ada", "5B", "phone")
    start_match(page, rival := guest(server, "Bo", "5B"))
    top_out(page)
    fix_a_mistake_by_touch(page)
    page.go_back()
    page.locator("button.coach-offer").tap()
    page.locator(".puzzle-marks").wait_for()
    rival.send("ready")
    page.locator(".room-call button").tap()
    page.locator(".game:not(.practice) .player").first.wait_for()
    pages.close()
