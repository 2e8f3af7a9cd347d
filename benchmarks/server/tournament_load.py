"""A knockout of 256 on a real server, from its start to its champion, with a projector on it.

    python -m benchmarks.server.tournament_load [--entrants N]

The entrants are `server_load`'s crowd. Each plays for 8 to 16 seconds of a match, and then drops
pieces until it is out. The projector is the real page, in Chromium. The exit status is 1 unless 99%
of ticks are on time, the projector shows the champion, and the control, in which the server is
stopped for 40 ms twice a second, is under 99%.
"""

import argparse
import http.client
import json
import random
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import cache
from typing import Any

from benchmarks.server.server_load import ON_TIME, on_one_core
from benchmarks.support.crowd import KEYS_PER_SECOND, Crowd, ScriptedClient
from benchmarks.support.scripted_game import SEED, scripted_keys
from testbed.chromium import launch
from testbed.processes import Server, all_verify, load_average, real_server
from tetris_core.engine.keys import Key
from tetris_core.protocol import events, requests

NAME = "cup"
_FIRST_ROUND_SECONDS = 12
_MOST_SECONDS = 600


@cache
def _playing_seconds(entrant: int, match: int) -> float:
    """It differs in each match, or two who go out on one tick would draw for ever."""
    return random.Random(f"{entrant} {match}").uniform(8, 16)


class Entrant(ScriptedClient):
    def _entry(self) -> list[requests.Request]:
        return [requests.Join(NAME)]

    def _next_key(self) -> Key:
        seconds = _playing_seconds(self.number, self.matches)
        return super()._next_key() if self._played < seconds * KEYS_PER_SECOND else "drop"

    def _receive(self, event: object) -> None:
        if isinstance(event, events.End):
            self.timeline, self._played, self._pieces = None, 0, 0
            self.matches += 1
        elif isinstance(event, events.RoomState):
            me = next(it for it in event.members if it.name == f"player {self.number}")
            if event.name != NAME and not (me.ready or event.playing or event.champions):
                self._send(requests.Ready())
        else:
            super()._receive(event)


def _call(server: Server, method: str, path: str, body: object = None) -> Any:
    key = {"Authorization": f"Bearer {server.admin_key}"}
    with closing(http.client.HTTPConnection(str(server.address), timeout=30)) as web:
        web.request(method, f"/api/{path}", body and json.dumps(body), key)
        return json.load(web.getresponse())


def _measure(label: str, server: Server, play: Callable[[], None]) -> float:
    """Returns the share of ticks that were on time."""
    before, cpu, began = server.readings(), server.cpu_seconds(), time.monotonic()
    play()
    after, passed = server.readings(), time.monotonic() - began
    on_time = (after[ON_TIME] - before[ON_TIME]) / (after["+Inf"] - before["+Inf"])
    share = (server.cpu_seconds() - cpu) / passed
    print(f"{label}: {passed:.0f} s, {share:.1%} of a core, {on_time:.1%} of ticks on time")
    return on_time


def main() -> int:
    parser = argparse.ArgumentParser(description="Play a large knockout under a projector.")
    parser.add_argument("--entrants", type=int, default=256)
    entrants = parser.parse_args().entrants

    def first_round() -> None:
        _call(server, "POST", f"tournaments/{NAME}/start", {"seeding": "random"})
        crowd.run(_FIRST_ROUND_SECONDS)

    def to_the_end() -> None:
        _measure("the first round", server, first_round)
        for _ in range(_MOST_SECONDS // 3):
            crowd.run(3)
            if _call(server, "GET", f"tournaments/{NAME}?last=1")["state"] == "finished":
                return

    def with_stalls() -> None:
        for _ in range(8):
            server.process.send_signal(signal.SIGSTOP)
            time.sleep(0.04)
            server.process.send_signal(signal.SIGCONT)
            crowd.run(0.46)

    print(load_average())
    keys = scripted_keys(1000)
    with real_server(f"--seed={SEED}") as server:
        on_one_core(server)
        _call(server, "POST", "tournaments", {"name": NAME, "rules": "modern", "first_to": 1})
        with launch() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(f"http://{server.address}/watch/{NAME}")
            with closing(Crowd(server.address, entrants, keys, False, kind=Entrant)) as crowd:
                crowd.run(3)
                on_time = _measure(f"all of it, with {entrants} entrants", server, to_the_end)
                control = _measure("control", server, with_stalls)
                report = _call(server, "GET", f"tournaments/{NAME}")
                crowd.run(5)  # The projector first shows the last match's result.
                words = "".join(filter(str.isprintable, page.inner_text("body")))
                shown = f"{report['standings'][0]['name']} wins" in words
                replays = server.stop()
        verified = len(replays) >= entrants - 1 and all_verify(replays)
    print(
        f"{report['state']} after {len(report['sets'])} sets; the projector "
        f"{'shows' if shown else 'DOES NOT SHOW'} the champion; "
        f"{len(replays)} replays {'verify' if verified else 'DO NOT VERIFY'}"
    )
    return 0 if shown and verified and on_time >= 0.99 > control else 1


if __name__ == "__main__":
    sys.exit(main())
