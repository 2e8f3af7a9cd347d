"""Today's page reads what the released page left in a browser's storage."""

import pytest
from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import wait_until
from tests.browser.menu_driver import heading, press
from tests.browser.player_driver import you_are
from tests.released.organiser import api_of
from tests.released.releases import SECOND

CHOSEN = {
    "Touch": "Gestures",
    "Colours": "Colour-blind",
    "Ghost piece": "Off",
    "Motion": "Reduced",
    "Numbers": "On",
    "Countdown": "0.5 s",
    "Soft drop": "Instant",
}
TYPED = {
    "Volume": "35",
    "Repeat delay (DAS)": "95",
    "Repeat rate (ARR)": "5",
    "DAS cut": "20",
    "Drop guard": "80",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with SECOND.serve(tmp_path_factory.mktemp("released"), "first start") as server:
        yield server


@pytest.fixture
def page(pages, server):
    stored = SECOND.read_json("local-storage.json")
    items = [{"name": name, "value": value} for name, value in stored.items()]
    origin = {"origin": link(server, ""), "localStorage": items}
    return pages.open(link(server), storage_state={"cookies": [], "origins": [origin]})


def test_the_stored_token_gets_its_name_through_the_closed_door(page, server):
    expect(you_are(page, "Søren")).to_be_visible()
    api = api_of(SECOND, server)
    wait_until(
        lambda: "Søren" in [player["name"] for player in api.get("overview")["players"]],
        "the page to arrive under its name",
    )


def test_the_last_game_is_chosen_for_a_player_who_is_no_newcomer(page):
    press(page, "Play alone")
    expect(heading(page, "Play alone")).to_be_visible()
    for choice in ("For experts League", "Go down deep Dig", "10"):
        expect(page.get_by_role("radio", name=choice, exact=True)).to_be_checked()
    expect(page.get_by_text("Learn first")).to_have_count(0)


def test_every_setting_and_key_is_shown(page):
    press(page, "Settings")
    for label, text in CHOSEN.items():
        expect(page.get_by_label(label, exact=True).locator("option:checked")).to_have_text(text)
    for label, value in TYPED.items():
        expect(page.get_by_label(f"{label}, exactly")).to_have_value(value)
    press(page, "Keys and gamepad buttons")
    expect(page.get_by_role("group", name="Hold")).to_contain_text("V ×")
    expect(page.get_by_role("group", name="Turn left")).to_contain_text("Z ×Pad A ×")
