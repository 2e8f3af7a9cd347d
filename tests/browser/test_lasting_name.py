"""Chromium on another host of a LAN, which finds the server's name by real multicast DNS."""

import json
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from testbed.chromium import Pages, launch
from testbed.commands import Server
from tests.browser.greetings import Greetings
from tests.browser.menu_driver import heading, press
from tests.e2e.announced import announced_name

FIRST, SECOND = "192.0.2.10:7420", "192.0.2.11:7420"


@pytest.fixture
def laptop(lan):
    return lan.add_host("192.0.2.10")


@pytest.fixture
def phone_host(lan):
    return lan.add_host("192.0.2.50")


@pytest.fixture
def open_phone(browser, phone_host):
    """Each is a new Chromium, which remembers no name's address. `state` is what it has stored."""

    @contextmanager
    def open_phone(state=None):
        with launch(phone_host, beside=browser) as chromium:
            pages = Pages(chromium)
            pages.allow("ERR_NAME_NOT_RESOLVED", "ERR_NAME_RESOLUTION_FAILED", "status of 401")
            yield Greetings(pages.open(device="phone", storage_state=state))
            assert pages.problems == []

    return open_phone


def settings_of(page):
    return json.loads(page.evaluate("localStorage['tetris.settings']"))


def test_a_child_is_herself_when_the_host_comes_back_at_another_address(
    start_server, laptop, phone_host, open_phone
):
    server = start_server(host=laptop)
    name = f"{announced_name(server)}:7420"
    with open_phone() as phone:
        page, asked = phone.page, []
        page.on("request", lambda request: asked.append(request.url))
        assert phone.open(f"http://{FIRST}/?name=Ada") == "Ada", "it cannot find the name yet"
        token = phone.token
        page.evaluate("""localStorage["tetris.settings"] = '{"version": 1, "das": 95}'""")

        phone_host.resolve_local_names()
        assert phone.open(f"http://{FIRST}/?name=Ada&room=Friday", name) == "Ada"
        expect(heading(page, "Friday")).to_be_visible()
        assert (phone.token, settings_of(page)["das"]) == (token, 95)
        visited = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
        assert token not in json.dumps([asked, visited])
        press(page, "Invite")
        expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(
            f"http://{FIRST}/?room=Friday&rules=classic"
        )
        last_week = page.context.storage_state()

    server.stop()
    laptop.change_address("192.0.2.11")
    assert f"{announced_name(start_server(host=laptop), '192.0.2.11')}:7420" == name
    cleared = last_week | {"origins": []}
    for state, link in [(last_week, "/?room=Friday"), (cleared, "/?name=Ada")]:
        with open_phone(state) as phone:
            assert phone.open(f"http://{SECOND}{link}", name) == "Ada"
            assert phone.token == token


def test_the_password_is_typed_once_and_the_fragment_goes_along(
    start_server, laptop, phone_host, open_phone
):
    name = f"{announced_name(start_server('--password', 'sesame', host=laptop))}:7420"
    phone_host.resolve_local_names()
    with open_phone() as phone:
        page, arrivals = phone.page, []
        # With the clock stopped, the page waits for the name however busy this machine is.
        page.clock.install(time=0)
        page.clock.pause_at(1)
        page.on("framenavigated", lambda frame: arrivals.append(frame.url))
        page.goto(f"http://{FIRST}/?name=Ada#rankings")
        page.get_by_label("Type the password").fill("sesame")
        press(page, "Go in")
        assert phone.welcomed_at(name) == "Ada"
        assert f"http://{name}/?name=Ada#rankings" in arrivals


def test_a_name_that_answers_late_moves_only_a_page_that_is_idle(
    start_server, laptop, phone_host, open_phone
):
    name = f"{announced_name(start_server(host=laptop))}:7420"
    phone_host.resolve_local_names()
    with open_phone() as phone:
        page, held, moves = phone.page, [], []
        page.route("**/device/reach/*", lambda route: held.append(route))
        page.on("request", lambda request: "/device/move" in request.url and moves.append(request))

        phone.open(f"http://{FIRST}/?name=Ada&solo=1")
        page.locator(".game").wait_for()
        with page.expect_response("**/device/reach/*"):
            held.pop().continue_()
        page.reload()
        page.locator(".game").wait_for()
        assert (held, moves, phone.host) == ([], [], FIRST)

        phone.open(f"http://{FIRST}/?name=Ada&room=Friday")
        page.keyboard.press("Shift")
        with page.expect_response("**/device/reach/*"):
            held.pop().continue_()
        phone.open(f"http://{FIRST}/?name=Ada&room=Friday")
        assert moves == []
        held.pop().continue_()
        assert phone.welcomed_at(name) == "Ada"
        expect(heading(page, "Friday")).to_be_visible()


def test_a_name_that_leads_to_another_server_is_given_nothing(
    start_server, lan, laptop, phone_host, open_phone, tmp_path
):
    name = announced_name(start_server(host=laptop))
    phone_host.set_hosts_file(f"192.0.2.66 {name}\n")
    with ExitStack() as stack:
        other = Server(tmp_path / "other", host=lan.add_host("192.0.2.66"))
        stack.callback(other.stop)
        phone = stack.enter_context(open_phone())
        with phone.page.expect_response("**/device/move") as answer:
            phone.open(f"http://{FIRST}/?name=Ada")
        assert answer.value.json() == {"ticket": None}
        assert phone.page.url.startswith(f"http://{FIRST}/")
