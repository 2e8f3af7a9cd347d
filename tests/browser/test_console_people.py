"""Requests, names, merging and forgetting in the organiser's console, in Chromium."""

from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from testbed.commands import wait_until
from tests.browser.bare_device import BareDevice, turned_away, visit
from tests.browser.console_driver import api, go, open_console, rows
from tests.browser.menu_driver import check_screen, heading, press

MARKUP = "<img src=x>"


@pytest.fixture
def come(server):
    """Brings in a player who stays until the test ends."""
    with ExitStack() as stack:
        yield lambda name, label: stack.enter_context(closing(BareDevice(server, name, label)))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shown_names(server):
    return {it["own_name"]: it["name"] for it in api(server, "GET", "overview")["players"]}


def test_requests_are_seen_from_any_tab_and_allowed_together_but_for_doubts(server, pages):
    for name in ("Ada", "Bo"):
        visit(server, name, f"{name}'s old one")
    wait_until(lambda: not shown_names(server), "both to go")
    page = open_console(pages, server, "phone")
    go(page, "Results")
    for name, device in ("Ada", MARKUP), ("Bo", "iPad"), ("Bo", "Mac"):
        assert turned_away(server, name, device) == "asking_organiser"
    press(page, "3 new requests for you")
    assert page.title().endswith("(3)")
    asking = rows(page, "Devices that ask")
    expect(asking.filter(has_text="Two devices ask for this name.")).to_have_count(2)
    check_screen(page, MARKUP)
    place = button(page, "Refuse: Bo, number 3").bounding_box()

    press(page, "Allow all")
    expect(button(page, "Allowed: Ada, number 1")).to_be_disabled()
    assert visit(server, "Ada", MARKUP) == "Ada"
    assert turned_away(server, "Bo", "iPad") == "asking_organiser"
    assert button(page, "Refuse: Bo, number 3").bounding_box() == place

    press(page, "Refuse: Bo, number 3")
    expect(button(page, "Refused: Bo, number 3")).to_be_disabled()
    assert turned_away(server, "Bo", "Mac") == "name_owned"
    press(page, "Close")
    expect(page.get_by_text("new request")).to_have_count(0)
    press(page, "Requests (1)")
    press(page, "Allow after all: Bo, number 3")
    press(page, "Undo: Ada, number 1")
    expect(button(page, "Refused: Ada, number 1")).to_be_disabled()
    assert visit(server, "Bo", "Mac") == "Bo"
    assert turned_away(server, "Ada", MARKUP) == "name_owned"


def test_one_of_two_namesakes_at_the_door_is_admitted_by_number(server, pages):
    page = open_console(pages, server, "phone")
    page.get_by_label("Close the door").check()
    wait_until(lambda: api(server, "GET", "overview")["door_closed"], "the door to close")
    assert {turned_away(server, "Ada", device) for device in ("iPad", "Mac")} == {"door_closed"}
    expect(button(page, "See who is waiting (2)")).to_be_visible()
    go(page, "Rooms")
    press(page, "Requests (2)")
    check_screen(page, "iPad", "Mac", "Another gives this name")
    press(page, "Admit: Ada, number 2")
    expect(rows(page, "At the door").last).to_contain_text("No longer waiting.")
    assert (turned_away(server, "Ada", "iPad"), visit(server, "Ada", "Mac")) == (
        "door_closed",
        "Ada",
    )


def test_names_are_approved_refused_and_blocked(server, pages, come):
    pages.allow("400")
    page = open_console(pages, server, "phone")
    for name in ("Ada", "Turnip", "Rude"):
        come(name, name)
    page.get_by_label("Each one approved").check()
    go(page, "Rooms")
    press(page, "3 new requests for you")
    check_screen(page, "shown as")
    press(page, "Refuse: Rude")
    expect(button(page, "Refused: Rude")).to_be_disabled()
    press(page, "Approve all")
    expect(page.get_by_role("button", name="Approved: ")).to_have_count(2)
    assert [own for own, name in shown_names(server).items() if own == name] == ["Ada", "Turnip"]
    press(page, "Undo: Turnip")
    expect(button(page, "Approve: Turnip")).to_be_enabled()
    press(page, "Close")

    go(page, "Evening")
    page.get_by_label("Any name").check()
    wait_until(lambda: shown_names(server)["Turnip"] == "Turnip", "the name to show")
    press(page, "Blocked words")
    page.keyboard.type(f"turnip, swede\n\n{'x' * 25}")
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("cannot be blocked")
    page.get_by_label("One on each line").press("Backspace")
    press(page, "Save")
    expect(button(page, "Blocked words (3)")).to_be_visible()
    assert [own for own, name in shown_names(server).items() if own == name] == ["Ada"]


def test_no_row_moves_as_players_come_go_and_get_nicknames(server, pages, guest):
    first, *_ = (guest(server, name, "R" * 24) for name in ("Bo", "Rude", "Zoë"))
    page = open_console(pages, server, "phone")
    go(page, "Players")
    players = rows(page, "Players")
    place = button(page, "Mute: Zoë").bounding_box()
    first.close()
    guest(server, "Ada", "R")
    expect(players.first).to_contain_text("has left")
    expect(players.last).to_contain_text("Ada")
    assert button(page, "Mute: Zoë").bounding_box() == place

    press(page, "Give a nickname: Rude")
    expect(players.nth(1)).to_contain_text("really \u2068Rude")
    press(page, f"Undo rename: {shown_names(server)['Rude']}")
    expect(button(page, "Give a nickname: Rude")).to_be_visible()
    go(page, "Rooms")
    go(page, "Players")
    expect(players.locator("b")).to_have_text(["Ada", "Rude", "Zoë"])


def test_someone_who_is_not_here_is_found_and_given_a_seat_code(server, pages):
    names = [f"Pupil {letter}{other}" for letter in "ABCDEF" for other in "abcdefghij"]
    api(server, "POST", "roster", "\n".join([*names, "Zoë Ray"]).encode())
    page = open_console(pages, server)
    go(page, "Players")
    page.get_by_role("radio", name="All").check()
    expect(rows(page, "Players")).to_have_count(50)
    press(page, "Next")
    expect(rows(page, "Players").locator("b")).to_have_text([*names[50:], "Zoë Ray"])
    page.get_by_role("searchbox").fill("zoe")
    expect(rows(page, "Players")).to_have_count(1)
    press(page, "More: Zoë Ray")
    check_screen(page, "They have no device yet.")
    with page.expect_request(lambda it: it.url.endswith("/qr")) as drawn:
        press(page, "Seat code")
    code = page.locator(".seat-code").inner_text()
    assert drawn.value.post_data_json["text"].endswith(f":{server.port}/#code={code}")
    assert visit(server, code, "iPad") == "Zoë Ray"

    press(page, "Close")
    press(page, "More: Zoë Ray")
    expect(rows(page, "Their devices")).to_contain_text("iPad")
    api(server, "POST", "renamings", {"player": "Zoë Ray", "name": "Eve"})
    expect(heading(page, "Eve")).to_be_visible()
    press(page, "Remove: iPad")
    press(page, "Remove")
    expect(rows(page, "Their devices")).to_contain_text("Removed")
    assert turned_away(server, "Eve", "iPad") == "asking_organiser"


def test_a_likely_pair_or_any_two_are_merged_and_parted_again(server, pages, come):
    for name, device in ("Ada", "iPad"), ("Ada", "Mac"), ("Bo", "iPhone"), ("Robert", "Tablet"):
        come(name, device)
    page = open_console(pages, server, "phone")
    go(page, "Players")
    page.get_by_label("Doubles (1)").check()
    page.get_by_role("button", name="Merge: ").click()
    check_screen(page, "\u2068Ada 2\u2069 becomes \u2068Ada\u2069.")
    press(page, "Merge")
    expect(page.get_by_role("button", name="Undo merge: ")).to_be_visible()

    page.get_by_role("radio", name="Here").check()
    press(page, "More: Bo")
    press(page, "Merge with another")
    page.keyboard.type("rob")
    press(page, "Choose: Robert")
    page.get_by_role("radio", name="Bo").check()
    press(page, "Merge")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert (visit(server, "Ada", "Mac"), visit(server, "Robert", "Tablet")) == ("Ada", "Bo")

    page.get_by_role("radio", name="Changes").check()
    press(page, "Undo merge: Ada 2")
    expect(button(page, "Undo merge: Ada 2")).to_be_disabled()
    assert api(server, "GET", "merges")["merges"] == [{"player": "Robert", "into": "Bo"}]


def test_a_player_is_forgotten_only_after_a_warning_and_leaves_no_row(server, pages, come):
    for name in ("Ada", "Bo"):
        come(name, name)
    page = open_console(pages, server, "phone")
    go(page, "Players")
    press(page, "More: Ada")
    press(page, "Forget")
    check_screen(page, "Their name, everywhere", "Their games stay")
    expect(button(page, "Forget for good")).to_be_disabled()
    page.get_by_label("I know that this cannot be undone").check()
    press(page, "Forget for good")
    check_screen(page, "Done.")
    press(page, "Close")
    expect(rows(page, "Players").locator("b")).to_have_text(["Bo"])
    assert [it["name"] for it in api(server, "GET", "players")["players"]] == ["Bo"]
