"""The organiser's console, in Chromium.

Each test asks for its server first, so that the page has stopped polling before the server stops.
"""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.console_driver import api, go, open_console, rows
from tests.browser.menu_driver import Guest, check_screen, press
from tests.released.releases import FIRST

MARKUP = "<img src=x>"


@pytest.mark.smoke
def test_order_is_kept_from_a_phone_while_the_lists_change(server, pages):
    pages.allow("409")
    guests = [Guest(server, name, "..") for name in (MARKUP, "مريم")]
    page = open_console(pages, server, "phone")
    go(page, "Players")
    check_screen(page, MARKUP)

    page.get_by_role("button", name=f"Mute: {MARKUP}").focus()
    page.keyboard.press("Enter")
    guests.append(Guest(server, "!first", ".."))
    expect(rows(page, "Players")).to_have_count(3)
    expect(page.locator(":focus")).to_have_accessible_name(f"Unmute: {MARKUP}")

    press(page, f"More: {MARKUP}")
    press(page, "Rename")
    page.keyboard.type("مريم")
    page.keyboard.press("Enter")
    check_screen(page, "Someone else has that name.")
    guests.append(Guest(server, "Cy", ".."))
    expect(page.get_by_text("4 players")).to_be_visible()
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Undo rename: مريم2")).to_be_visible()

    for answer, banned in ("Cancel", []), ("Ban", ["Cy"]):
        page.get_by_role("radio", name="Here").check()
        press(page, "More: Cy")
        press(page, "Ban")
        press(page, answer)
        page.get_by_role("radio", name="Changes").check()
        expect(page.get_by_role("button", name="Unban: Cy")).to_have_count(len(banned))
        assert [it["name"] for it in api(server, "GET", "overview")["bans"]] == banned

    go(page, "Rooms")
    go(page, "Open: ..")
    press(page, "Settings")
    page.get_by_label("First to").select_option("3")
    guests[1].wait_for("room", lambda room: room.get("first_to") == 3)
    press(page, "Close")
    check_screen(page, "first to 3")
    for guest in guests:
        guest.close()


def test_the_organiser_adds_a_bot_and_removes_it(server, pages):
    api(server, "POST", "rooms", {"name": "club"})
    page = open_console(pages, server)
    go(page, "Rooms")
    go(page, "Open: club")
    press(page, "Add bot")
    page.get_by_label("Bot level").select_option(index=2)
    page.get_by_role("dialog").get_by_role("button", name="Add bot").click()
    press(page, "Remove: Level 3 bot")
    expect(page.get_by_text("Nobody is here yet.")).to_be_visible()


def test_handicaps_are_for_a_battle_and_party_modes_not_for_a_tournament(server, pages, guest):
    guest(server, "Ada", "club")
    api(server, "POST", "tournaments", {"name": "Cup", "format": "knockout"})
    page = open_console(pages, server)
    go(page, "Rooms")
    go(page, "Open: club")
    press(page, "Handicap: Ada")
    page.get_by_label("Gravity").select_option("50%")
    press(page, "Set")
    expect(rows(page, "Members")).to_contain_text("gravity 50%")
    press(page, "No handicaps")
    expect(rows(page, "Members")).not_to_contain_text("gravity")
    api(server, "PATCH", "rooms/club", {"mode": "boss"})
    expect(rows(page, "Members").get_by_role("button")).to_have_text(["More"])
    expect(page.get_by_role("button", name="Suggest handicaps")).to_have_count(0)

    go(page, "Tournaments")
    go(page, "Open: Cup")
    press(page, "Settings")
    expect(page.get_by_label("Game", exact=True).locator("option")).to_have_text(["Battle", "Race"])


def test_only_games_of_one_are_called_solo_in_an_upgraded_folder(tmp_path, start_server, pages):
    shutil.copytree(FIRST.server_folder, tmp_path / "server")
    page = open_console(pages, start_server())
    go(page, "Results")
    page.get_by_label("From").fill("2000-01-01")
    matches = rows(page, "Matches")
    expect(matches.filter(has_text="Zoë").first).to_contain_text("solo")
    expect(matches.filter(has_text="1 other")).not_to_contain_text("solo")
