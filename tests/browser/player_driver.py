"""Being a player at the game's page: on a second tab, another device, or a shared one."""

from urllib.parse import quote

from playwright.sync_api import expect

from testbed.chromium import link
from tests.browser.console_driver import api
from tests.browser.menu_driver import press

LONG = "Wilhelmina Wollstonecraf"
"""As long as a name can be."""


def you_are(page, name):
    """The first screen's button, for one who is known."""
    return page.get_by_role("button", name=f"You are {name}", exact=True)


def name_field(page):
    return page.get_by_label("Your name, or your code")


def give(page, name):
    name_field(page).fill(name)
    name_field(page).press("Enter")


def at_home(pages, server, name, device="phone"):
    page = pages.open(link(server, f"/?name={quote(name)}"), device)
    expect(you_are(page, name)).to_be_visible()
    expect(page.get_by_text("Connecting…")).to_have_count(0)
    return page


def new_tab(page, url):
    tab = page.context.new_page()
    tab.goto(url)
    return tab


def rename(page, name):
    """From the player's own dialog."""
    press(page, "Change your name")
    page.get_by_label("Your name", exact=True).fill(name)
    press(page, "Change")


def all_stored(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def here(server):
    """The players who are connected, or whose seats are kept."""
    players = api(server, "GET", "overview")["players"]
    return sorted(it["name"] for it in players if not it["name"].startswith("visitor"))


def seat_code(server, name):
    return api(server, "POST", "seat-codes", {"player": name})["code"]


def cards(server, *names):
    listed = api(server, "POST", "roster", "\n".join(names).encode())["players"]
    return [pupil["code"] for pupil in listed]
