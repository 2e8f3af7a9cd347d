"""A player's page in Chromium: their own, a stranger's view of it, and the organiser's."""

import re
from contextlib import closing

import msgspec
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.made_up_language import made_up
from tests.browser.game_page import wait_for_play
from tests.browser.made_up import check_translated, made_up_server, open_made_up
from tests.browser.menu_driver import check_screen, enter, heading, press, top_out
from tests.browser.test_made_up_pages import ALLOWED, choose, open_console, open_tab, press_in_row
from tests.server.played import MINUTE, played
from tetris_server.players.person import Person
from tetris_server.players.registry import PREFIX
from tetris_server.storage.database.database import Database
from tetris_server.storage.folder import DATABASE


def part(page, name):
    return page.get_by_role("region", name=name, exact=True)


def test_a_rated_duel_shows_in_the_results_and_on_both_players_pages(server, pages):
    dots, ben = (enter(pages, server, name, "club", "phone") for name in ("..", "main.js"))
    for page in (dots, ben):
        press(page, "Ready")
    for page in (dots, ben):
        wait_for_play(page)
    dots.keyboard.press("Space")
    expect(dots.locator(".game")).to_be_visible()
    top_out(ben)
    expect(dots.locator(".rating")).to_have_text(re.compile(r"Rating \d\.\d \(\+\d\.\d\)"))
    expect(ben.locator(".rating")).to_contain_text("(−")

    own = dots.context.new_page()
    own.goto(link(server, "/player/"))
    expect(heading(own, "..")).to_be_visible()
    own.reload()
    expect(own.get_by_role("link", name="Play level 1")).to_have_attribute("href", "/?bot=1")
    check_screen(own, "won 1 of 1", "Play a game by yourself")
    part(own, "Head to head").get_by_role("link", name="main.js").click()
    check_screen(own, "0 won, 1 lost")
    expect(part(own, "Stars")).to_have_count(0)
    expect(dots.locator(".results")).to_be_visible()


def test_every_part_is_translated_and_a_chart_can_be_read_as_numbers(tmp_path, pages):
    ada, bo = Person("a", "Å", free=True), Person("b", "Ɓ")
    (tmp_path / "server").mkdir()
    with closing(Database(tmp_path / "server" / DATABASE)) as database:
        database.save_documents({PREFIX + it.id: msgspec.json.encode(it) for it in (ada, bo)})
        for day in range(8):
            database.add(played(ada, day=day, score=100 + day, lines=2 + day))
        for day in range(2):
            database.add(played(ada, bo, day=day))
            database.add(played(ada, day=day, mode="climb", height=5 + day))
            database.add(played(ada, day=day, mode="sprint", ticks=(3 - day) * MINUTE))
    with made_up_server(tmp_path) as server:
        page = open_made_up(pages, link(server, "/?name=Å#rankings"), "phone")
        page.get_by_role("link", name="Å").click()
        check_translated(page, "Head to head", ALLOWED)
        bests = part(page, made_up("Bests"))
        expect(bests.get_by_role("img")).to_have_accessible_name(re.compile("100.*107"))
        bests.get_by_role("button", pressed=False).click()
        bests.locator("summary").click()
        expect(bests.get_by_role("cell")).to_have_text(["3:00.000", "2:00.000"])
        check_screen(page, made_up("Start the lesson"))

        console = open_console(pages, server)
        open_tab(console, "class", "No class list yet")
        choose(console, "Who is improving")
        check_translated(console, "Page", ALLOWED)
        press_in_row(console, "Page")
        check_translated(console, "Latest games", ALLOWED)
        pages.close()
