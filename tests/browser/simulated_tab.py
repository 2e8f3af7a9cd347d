"""The browser's own link and session, in Node, on the simulated network and its virtual clock."""

import json
import math
import shutil
import subprocess
from functools import partial
from pathlib import Path

from tests.skipping import skip_outside_ci
from tetris_core.protocol.framing import Encoding, bodies, with_length

_LONG_CHAIN = 5
"""A hidden tab's timer waits for the next second, or after so many in a row for the next minute."""


class Socket:
    """One WebSocket: in order, however it is delayed. It is the hub's transport too."""

    backlog = 0

    def __init__(self, tab, number):
        self.tab, self.number = tab, number
        self.network, self.hub, self.process = tab.network, tab.network.hub, tab.process
        self.cut = not tab.reachable
        """Whether everything on it is lost, with neither end told."""
        self.said = []
        self._arrives = {True: 0.0, False: 0.0}
        self._carry(self._accept, True)

    def write(self, text):
        data = with_length(text.encode())
        self._carry(lambda: self.hub.receive(self.peer, data, self.network.now), True)

    def hang_up(self):
        self._carry(lambda: self.hub.disconnect(self.peer, self.network.now), True)

    def send(self, data):
        for body in bodies(data):
            self.say(body.decode())

    def say(self, text):
        self.said.append(text)
        self._report(f"onmessage({json.dumps({'data': text})})")

    def close(self):
        self._report("onclose()")

    def _accept(self):
        self.peer = self.hub.connect(self, "192.0.2.1", False, self.network.now, Encoding.JSON)
        self._report("onopen()")

    def _report(self, call):
        def report():
            if self.tab.process is self.process:
                self.tab.when_awake(partial(self.tab.js, f"sockets[{self.number}].{call}"))

        self._carry(report, False)

    def _carry(self, act, to_server):
        if not self.cut:
            delay = self.tab.delay + self.network.random.random() * self.tab.jitter
            self._arrives[to_server] = max(self._arrives[to_server], self.network.now + delay)
            self.network.at(self._arrives[to_server], act, to_server)


class SimulatedTab:
    def __init__(self, network, name, storage, delay=0.0, jitter=0.0, **who):
        """`storage` has "localStorage" and "sessionStorage", each a dict, or None if forbidden."""
        self.network, self.storage = network, storage
        self._player = {"name": name, **who}
        self.delay, self.jitter = delay, jitter
        self.reachable, self.hidden = True, False
        self.sent, self.errors = [], []
        self.reloads_asked = 0
        self._frozen = None
        """While it is frozen, what is waiting to happen."""
        self._load()

    def js(self, code, chain=0):
        """Run code in the tab, where `link`, `session` and `now` are at hand."""
        call = {"now": self.network.now - self._loaded_at, "code": code, "storage": self.storage}
        print(json.dumps(call), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline() or "null")
        assert answer, f"the tab has crashed on {code[:200]}"
        for name, items in answer["storage"].items():
            if items is not None:
                self.storage[name].clear()
                self.storage[name].update(items)
        for effect in answer["effects"]:
            self._carry_out(effect, chain)
        return answer["value"]

    def match(self, code):
        """The value of `match.CODE`, as of now."""
        return self.js(f"session.match?.update(now()), session.match?.{code}")

    def ask(self, **request):
        self.js(f"session.send({json.dumps(request)})")
        self.network.run(0.1 + 2 * (self.delay + self.jitter))

    def press(self, key):
        return self.match(f"press('{key}', now())")

    def wait_for(self, code, most=20):
        self.network.run_until(lambda: self.js(f"Boolean({code})"), most)

    def wait_to_play(self):
        self.network.run_until(lambda: self.match("phase") == "running" and self.match("game"), 20)

    @property
    def socket(self):
        return self.sockets[-1]

    def set_hidden(self, hidden):
        self.hidden = hidden
        self.js(f"document.hidden = {json.dumps(hidden)}")
        self.js("document.dispatchEvent(new Event('visibilitychange'))")

    def freeze(self, seconds, clock_stops):
        """As a locked phone or a closed lid does."""
        self.set_hidden(True)
        waiting = self._frozen = []
        self.network.run(seconds)
        self._frozen = None
        self._loaded_at += seconds * clock_stops
        self.set_hidden(False)
        for act in waiting:
            act()

    def when_awake(self, act):
        if self._frozen is None:
            act()
        else:
            self._frozen.append(act)

    def reload(self):
        """Neither the old page nor the server is told, as when a browser discards a tab."""
        self.socket.cut = True
        self.close()
        self._player["returning"] = True
        self._load()

    def close(self):
        self.process.communicate()

    def _load(self):
        node = shutil.which("node") or skip_outside_ci("this test needs Node.js")
        self.process = subprocess.Popen(
            [node, Path(__file__).with_name("tab.js")],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8",
        )  # fmt: skip
        self._loaded_at, self.sockets, self._timer = self.network.now, [], None
        self.js(f"var link = new Link({json.dumps(self._player)}), session = link.session")

    def _carry_out(self, effect, chain):
        match effect:
            case ["connect", number]:
                self.sockets.append(Socket(self, number))
            case ["send", number, text]:
                self.sent.append(json.loads(text))
                self.sockets[number].write(text)
            case ["close", number]:
                self.sockets[number].hang_up()
            case ["error", message]:
                self.errors.append(message)
            case ["reload"]:
                self.reloads_asked += 1
            case ["timer", seconds]:
                self._set_timer(self.network.now + seconds, chain + 1)

    def _set_timer(self, due, chain):
        if self.hidden:
            step = 60 if chain > _LONG_CHAIN else 1
            due = math.ceil(due / step) * step
        timer = self._timer = object()

        def run():
            if self._timer is timer:
                self.js("runTimer()", chain)

        self.network.at(due, partial(self.when_awake, run))
