"""The recorded files of each release, and how today's answers are compared with that release's."""

import json
import shutil
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from testbed.commands import HURRIED, Server
from tests.released.wire import PingingClient

STARTS = ["first start", "second start"]
"""The first start migrates and recovers a folder, and the second reads what the first wrote."""


class Release:
    def __init__(self, commit):
        self.commit = commit
        self.folder = Path(__file__).with_name(commit)
        self.server_folder = self.folder / "server"
        """Work on a copy, since a server changes its folder."""

    def __str__(self):
        return self.commit

    def read_json(self, name):
        return json.loads((self.folder / name).read_bytes())

    @cached_property
    def answers(self):
        return self.read_json("answers.json")

    def token_of(self, name):
        """The token that owns a name on the recorded server."""
        owner = self.answers["owners"][name]
        if owner.endswith(".json"):
            return self.read_json(owner)["tokens"][f"{self.answers['server']} here"]
        return owner

    def connect(self, server, name, owner=None):
        """Ask for a name with its owner's token, or with the token that owns the name `owner`."""
        return PingingClient(server.port, name, lambda _: self.token_of(owner or name))

    @contextmanager
    def serve(self, scratch, start, *arguments):
        """Today's server on a copy of the folder. The server must log no fault and stop cleanly."""
        folder = shutil.copytree(self.server_folder, scratch / "server")
        if start == "second start":
            first = Server(folder)
            try:
                with self.connect(first, "Ada"):
                    pass
            finally:
                assert first.stop() == 0
        server = Server(folder, *arguments, timings=HURRIED)
        try:
            yield server
        finally:
            code = server.stop()
        log = server.log.read_text(encoding="utf-8")
        assert code == 0 and "Traceback" not in log and "cannot be read" not in log, log


FIRST = Release("5847268")
SECOND = Release("df07d39")
RELEASES = [FIRST, SECOND]


def released_part(today, released):
    """Today's answer without the fields, at any depth, that have been added since the release."""
    if isinstance(today, dict) and isinstance(released, dict) and released:
        return {key: released_part(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(released_part, today, released))
    return today


def bests_shown(release, server, released):
    """The record and the best that a solo game starts with, in the form of the recorded answer."""
    with release.connect(server, released["name"]) as client:
        start = client.ask("start", type="solo", rules=released["rules"], mode=released["mode"])
    today = released | {kind: start.get(kind) for kind in ("record", "best")}
    for kind in ("record", "best"):
        if today[kind] and released[kind]:  # An array may grow at its end.
            del today[kind]["counts"][len(released[kind]["counts"]) :]
    return released_part(today, released)
