"""A locked room's replay in Chromium: a stranger's rankings, and the link of one who was there."""

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.menu_driver import press
from tests.e2e.test_forgetting import key_of


def test_a_stranger_has_no_link_and_the_link_hides_a_hidden_name(server, pages, guest):
    def play(room, **join):
        ada, ben = (guest(server, name, room, **join) for name in ("Ada", "Ben"))
        for client in (ada, ben):
            client.send("ready")
        ben.wait_for("start")
        ben.close()
        match = ada.wait_for("saved")["match"]
        ada.close()
        return match

    open_match = play("Open")
    locked = [play(room, password="sesame") for room in ("Secret", "Secret too")]
    page = pages.open(link(server, "/?name=Eve"), "phone")
    press(page, "Rankings")
    page.get_by_role("radio", name="History").check()
    page.get_by_role("searchbox").fill("Ada")
    entries = page.get_by_role("list", name="Results").get_by_role("listitem")
    expect(entries).to_contain_text(["Private", "Private", "Replay"])
    replays = entries.get_by_role("link", name="Replay")
    expect(replays).to_have_attribute("href", f"/replay/{open_match}")

    key_of(server).send("POST", "hidden-names", player="Ben")
    page.goto(link(server, f"/replay/{locked[0]}"))
    expect(page.locator("body")).to_contain_text("Player 2")
    expect(page.locator("body")).not_to_contain_text("Ben")
