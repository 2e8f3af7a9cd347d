"""Using the organiser's console as a teacher does, and its API as a script does."""

import http.client
import json
from contextlib import closing

from playwright.sync_api import expect

from testbed.chromium import link
from testbed.commands import PATIENCE
from tests.browser.menu_driver import heading


def key_of(server):
    return (server.folder / "admin.key").read_text()


def pairing_link(server):
    return link(server, api(server, "POST", "pairing-code")["path"])


def key_link(server, key=None):
    """As the server prints it for its own machine."""
    return f"http://{server.address}/admin#key={key or key_of(server)}"


def open_console(pages, server, device="laptop"):
    page = pages.open(pairing_link(server), device)
    expect(heading(page, "To join")).to_be_visible()
    return page


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def rows(page, name):
    return page.get_by_role("list", name=name, exact=True).get_by_role("listitem")


def api(server, method, path, body=None):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, PATIENCE)) as connection:
        headers = {"Authorization": f"Bearer {key_of(server)}"}
        data = body if isinstance(body, bytes) else body and json.dumps(body)
        connection.request(method, f"/api/{path}", data, headers)
        response = connection.getresponse()
        answer = json.loads(response.read())
    assert response.status == 200, answer
    return answer
