"""What a real browser does with a tab's storage is what `test_session.py` supposes."""

import json

from testbed.chromium import link


def listen(page):
    """Returns the first message of each type, either way, since the page last connected."""
    messages = {}

    def note(text):
        message = json.loads(text)
        messages.setdefault(message["type"], message)

    def on_socket(socket):
        messages.clear()
        socket.on("framesent", note)
        socket.on("framereceived", note)

    page.on("websocket", on_socket)
    return messages


def test_a_reload_shows_the_resume_and_a_link_that_is_opened_does_not(pages, server):
    page = pages.open()
    messages = listen(page)
    page.goto(link(server, "/?name=Ada&solo=1&rules=modern&mode=zen"))
    page.wait_for_selector(".board canvas")
    before = dict(messages)

    page.reload()
    page.wait_for_selector(".board canvas")
    known = before["identify"] | {"player": before["welcome"]["player"]}
    assert messages["identify"] == known | {"resume": before["welcome"]["resume"]}
    assert messages["start"]["match"] == before["start"]["match"]

    with page.expect_popup() as opened:
        page.evaluate("void open('')")  # This copies the tab's storage.
    copy = opened.value
    copied = listen(copy)
    copy.goto(page.url)
    copy.wait_for_selector(".board canvas")
    assert copied["identify"] == known
    assert copied["start"]["match"] == before["start"]["match"]
    page.get_by_role("button", name="Play here").wait_for()
