"""In Chromium, nothing loses a score unasked, and a restart loses no room or waiting player."""

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.console_driver import api, go, open_console
from tests.browser.menu_driver import Guest, check_screen, enter, heading, press, row

LOST = "The score (Ada 2, Bob 0) will be lost."


def wins(server):
    return {it["name"]: it["wins"] for it in api(server, "GET", "rooms/club")["members"]}


def two_nil(server):
    api(server, "PATCH", "rooms/club", {"first_to": 3, "hold_start": True})
    api(server, "POST", "rooms/club/score", {"wins": {"Ada": 2}})


def test_the_host_and_the_organiser_are_asked_first(server, pages):
    host, bob = enter(pages, server, "Ada", "club", "phone"), Guest(server, "Bob", "club")
    console = open_console(pages, server)
    go(console, "Rooms")
    go(console, "Open: club")
    askers = (host, "Room settings", "Go ahead"), (console, "Settings", "Change them")
    for page, settings, verb in askers:
        two_nil(server)
        expect(page.get_by_text("2 wins").first).to_be_visible()
        press(page, settings)
        for answer, left in ("Cancel", 2), (verb, 0):
            page.get_by_label("First to").select_option("2")
            check_screen(page, LOST)
            press(page, answer)
            expect(page.get_by_label("First to")).to_have_value("3" if left else "2")
            bob.wait_for("room", lambda room, left=left: left or room["members"][0]["wins"] == 0)
            assert wins(server)["Ada"] == left
        press(page, "Close")

    two_nil(server)
    press(console, "Close the room")
    check_screen(console, LOST)
    press(console, "Cancel")
    press(console, "Start with those ready")
    expect(console.get_by_role("button", name="Pause")).to_be_visible()
    press(console, "Replay the round")
    check_screen(console, "Round 1, which is being played by Ada, Bob, will stop and be voided.")
    press(console, "Replay the round")
    expect(console.get_by_role("button", name="Replay the round")).to_have_count(0)
    assert wins(server) == {"Ada": 2, "Bob": 0}
    bob.close()


def test_a_room_a_solo_game_and_the_door_through_a_kill_and_a_stop(pages, start_server):
    pages.allow_outage()
    server = start_server()
    ada, bob = (enter(pages, server, name, "club", "phone") for name in ("Ada", "Bob"))
    two_nil(server)
    cy = enter(pages, server, "Cy", "den", "phone")
    api(server, "PATCH", "door", {"closed": True})
    dee = pages.open(link(server, "/?name=Dee&room=club"), "phone")
    expect(dee.locator(".number")).to_have_text("1")

    server.process.kill()
    expect(heading(ada, "Reconnecting…")).to_be_visible()
    server = start_server("--port", server.port)
    for page in (ada, bob):
        expect(heading(page, "Reconnecting…")).to_have_count(0)
        expect(row(page, "Ada")).to_contain_text("2 wins")

    cy.goto(link(server, "/?name=Cy&solo=1&rules=modern&mode=endless"))
    cy.locator(".game").wait_for()
    server.stop()
    check_screen(cy, "Your game ended with a score of 0")
    server = start_server("--port", server.port)
    expect(heading(cy, "Reconnecting…")).to_have_count(0)
    check_screen(cy, "Your game ended with a score of 0")
    api(server, "POST", "admissions", {"player": "Dee"})
    expect(row(dee, "Ada")).to_contain_text("2 wins")
    pages.close()
