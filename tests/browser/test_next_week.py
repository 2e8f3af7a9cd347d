"""A class plays an evening, and comes back a week later to a server at another address.

Each device is Chromium on a host of a LAN. One host can look up `.local` names, and one cannot.
"""

import csv
import re
import time
from collections import Counter
from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect

from testbed.chromium import Pages, launch
from testbed.commands import wait_until
from testbed.workbook import xlsx
from tests.browser.console_driver import go, key_of, rows
from tests.browser.menu_driver import check_screen, heading, press, row
from tests.browser.player_driver import LONG, name_field, you_are
from tests.e2e.announced import announced_name

CLASS = ADA, BO, CY, DEE, EVE, FLO = "Ada King", LONG, "Cy Young", "Dee Ó Sé", "Eve Ng", "Flo Day"
WEEK = 7 * 24 * 3600
_COUNT_TAPS = 'addEventListener("pointerdown", () => countTap(), true)'


class Device:
    def __init__(self, pages, kind="phone", stored=None):
        self.page = pages.open(device=kind, storage_state=stored)
        self.taps = 0
        self.page.context.expose_function("countTap", self._count)
        self.page.context.add_init_script(_COUNT_TAPS)

    def scan(self, link):
        """A camera opens each link in a new tab."""
        self.page = self.page.context.new_page()
        self.page.goto(link, wait_until="commit")

    def tap(self, name):
        self.page.get_by_role("button", name=name).tap()

    def join(self):
        self.tap(re.compile("Join .club"))

    def type_and_join(self, text):
        name_field(self.page).tap()
        self.page.keyboard.type(text)
        self.join()

    def taps_to_be(self, name):
        """Waits until the device is in the room as that child. The count then starts again."""
        expect(row(self.page, name)).to_contain_text("you")
        taps, self.taps = self.taps, 0
        return taps

    def _count(self):
        self.taps += 1


@contextmanager
def chromium_on(host, browser):
    with launch(host, beside=browser) as chromium:
        pages = Pages(chromium)
        pages.allow("ERR_NAME_NOT_RESOLVED", "ERR_NAME_RESOLUTION_FAILED")
        yield pages
        assert pages.problems == []


def open_console(pages, server):
    page = pages.open(f"http://127.0.0.1:{server.port}/admin#key={key_of(server)}")
    expect(heading(page, "To join")).to_be_visible()
    return page


def print_cards(console):
    """Loads the school's file. Returns each child's link and code, as they are on the paper."""
    table = [["Class 5B"], [], ["First name", "Surname"], *(it.split(" ", 1) for it in CLASS)]
    file = {"name": "5B.xlsx", "mimeType": "application/zip", "buffer": xlsx({"5B": table})}
    go(console, "Class")
    press(console, "Add a class list")
    console.get_by_label("Choose the school's file").set_input_files(file)
    console.get_by_label("The name of the class").fill("5B")
    press(console, "Save 6 pupils")
    expect(rows(console, "Pupils")).to_have_count(6)
    with console.expect_response("**/api/cards?*") as answer:
        press(console, "Print the cards")
    cards = answer.value.json()["cards"]
    expect(console.locator("#paper .code b")).to_have_text([it["code"] for it in cards])
    expect(console.get_by_role("switch", name="Cards for every week")).to_be_checked()
    press(console, "Close")
    return ({it["name"]: it[field] for it in cards} for field in ("link", "code"))


def link_on_projector(console):
    with console.context.expect_page() as opened:
        go(console, "Projector")
    address = opened.value.locator(".address").inner_text()
    opened.value.close()
    return f"http://{address}/?room=club"


def play_a_match(console, devices):
    """All but the last drop their pieces until they are out."""
    press(console, "Start with everyone")
    *losers, winner = (it.page for it in devices)
    for page in (*losers, winner):
        page.locator(".game").wait_for()

    def is_over():
        for page in losers:
            for _ in range(3):
                page.keyboard.press("Space")
        return winner.locator(".results").count()

    wait_until(is_over, "the match to end", patience=120)
    for page in (*losers, winner):
        press(page, "Back to the room")


def results(console):
    """How many each name has, in the teacher's spreadsheet."""
    go(console, "Results")
    with console.expect_download() as download:
        press(console, "Download results")
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    return Counter(it["name"] for it in csv.DictReader(lines))


def test_everyone_is_themselves_within_two_taps_at_another_address(start_server, lan, browser):
    laptop, finds_name, cannot = map(lan.add_host, ["192.0.2.10", "192.0.2.50", "192.0.2.60"])
    finds_name.resolve_local_names()
    server = start_server(host=laptop)
    name = announced_name(server)

    def switch_on(stack):
        return (
            stack.enter_context(chromium_on(it, browser)) for it in (laptop, finds_name, cannot)
        )

    with ExitStack() as stack:
        desk, newer, older = switch_on(stack)
        console = open_console(desk, server)
        links, codes = print_cards(console)
        go(console, "Rooms")
        press(console, "New room")
        console.keyboard.type("club")
        press(console, "Create")
        projected = link_on_projector(console)
        assert projected.startswith("http://192.0.2.10:") and name in links[ADA]

        devices = {ADA: Device(newer), BO: Device(newer), CY: Device(older), DEE: Device(older)}
        tablet = devices[EVE] = Device(newer, "tablet")
        for child, device in devices.items():
            if child in (CY, DEE):
                device.scan(projected)
                device.type_and_join(codes[child].lower())
            else:
                device.scan(links[child])
                device.join()
            assert device.taps_to_be(child) <= 2
        play_a_match(console, devices.values())
        tablet.tap("Someone else's turn")
        check_screen(tablet.page, "Who is playing?")
        tablet.scan(links[FLO])
        tablet.join()
        tablet.taps_to_be(FLO)
        play_a_match(console, devices.values())
        assert results(console) == {ADA: 2, BO: 2, CY: 2, DEE: 2, EVE: 1, FLO: 1}
        stored = {child: it.page.context.storage_state() for child, it in devices.items()}

    server.stop()
    laptop.change_address("192.0.2.11")
    server = start_server(host=laptop)
    announced_name(server, "192.0.2.11")

    with ExitStack() as stack:
        desk, newer, older = switch_on(stack)
        console = open_console(desk, server)
        go(console, "Rooms")
        go(console, "Open: club")
        projected, taps = link_on_projector(console), {}
        assert projected.startswith("http://192.0.2.11:")

        ada = Device(newer, stored=stored[ADA])
        ada.scan(projected)
        taps["a phone that finds the name"] = ada.taps_to_be(ADA)

        bo = Device(newer)
        bo.scan(links[BO])
        expect(you_are(bo.page, BO)).to_be_visible()
        bo.join()
        taps["last week's card, on a new phone"] = bo.taps_to_be(BO)

        cy = Device(older, stored=stored[CY])
        cy.scan(projected)
        cy.type_and_join(codes[CY])
        taps["a card's code"] = cy.taps_to_be(CY)

        dee = Device(older, stored=stored[DEE])
        dee.scan(projected)
        dee.type_and_join(DEE.lower())
        check_screen(dee.page, "Your number is 1.")
        press(console, "1 new request for you")
        press(console, "Allow all")
        press(console, "Close")
        taps["the organiser"] = dee.taps_to_be(DEE)

        tablet = Device(newer, "tablet", stored[EVE])
        tablet.page.clock.set_system_time(time.time() + WEEK)
        tablet.scan(projected)
        check_screen(tablet.page, "Who is playing?", EVE, FLO)
        tablet.tap(EVE)
        taps["a shared tablet"] = tablet.taps_to_be(EVE)

        assert taps == {
            "a phone that finds the name": 0,
            "last week's card, on a new phone": 1,
            "a card's code": 2,
            "the organiser": 2,
            "a shared tablet": 1,
        }
        play_a_match(console, [ada, bo, cy, dee, tablet])
        assert results(console) == {ADA: 3, BO: 3, CY: 3, DEE: 3, EVE: 2, FLO: 1}
