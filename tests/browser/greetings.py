"""Who a page tells the server that it is, as seen on its sockets."""

import json
from urllib.parse import urlsplit

from testbed.commands import wait_until


class Greetings:
    def __init__(self, page):
        self.page = page
        self.token = self.name = self.host = None
        page.on("websocket", self._watch)

    def open(self, url, host=None):
        """Returns the name that the page is welcomed under, once it is at that host."""
        self.name = None
        self.page.goto("about:blank")
        self.page.goto(url, wait_until="commit")
        return self.welcomed_at(host or urlsplit(url).netloc)

    def welcomed_at(self, host):
        def name():
            self.page.wait_for_timeout(10)  # Playwright reports events only while it is called.
            return self.host == host and self.name

        return wait_until(name, lambda: f"a welcome at {host}, not {self.page.url}")

    def _watch(self, socket):
        def note(text):
            message = json.loads(text)
            if message["type"] == "identify":
                self.token = message["token"]
            elif message["type"] == "welcome":
                self.name, self.host = message["name"], urlsplit(socket.url).netloc

        socket.on("framesent", note)
        socket.on("framereceived", note)
