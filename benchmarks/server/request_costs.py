"""The CPU that each type of request takes, in its worst legal form, on a crowded server.

    python -m benchmarks.server.request_costs

The hub runs here, on a virtual clock, with 4,000 rooms, a room of 400 on real loopback sockets, and
400 in the lobby who each have a search of their own. Every name is as long and as slow to
normalise as a name can be. A request is timed. The server spreads its news over the ticks that
follow, so the slowest of the next second is also held against the slowest of a second in which
nothing was asked. What waits for the disk is on other threads in a real server, and is left out.

The exit status is 1 if a request takes, or adds to a tick, over 5 ms; if starting or ending the
100-seat match takes long enough to count as a stall; or if the control does not miss.
"""

import argparse
import contextlib
import gc
import socket
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from itertools import count
from statistics import median
from typing import get_args
from unittest import mock

from testbed.network import TICK, Network
from testbed.processes import load_average
from tetris_core.protocol import events
from tetris_core.protocol import requests as r
from tetris_core.protocol.framing import encode, event_decoder
from tetris_core.protocol.limits import MAX_STROKE_CELLS, VERSION
from tetris_server.net.connection import ClientConnection
from tetris_server.net.descriptors import raise_limit
from tetris_server.players.recipient import NoTransport
from tetris_server.rooms.members import Member, Members
from tetris_server.session.capacity import Capacity
from tetris_server.session.hub import STALL_SECONDS
from tetris_server.session.peer import Peer

ROOMS, MEMBERS, SEATS, BROWSERS = 4000, 400, 100, 400
TARGET = 0.005
REPEATS = 5

ACCENTS = "a" + "\u0301\u0316" * 950
"""Normalising sorts these marks, in a time that grows with the square of their number."""


def long_name(number: int) -> str:
    """U+FDFA normalises to 18 letters."""
    return f"{number:05}" + "\ufdfa" * 19


class Crowd:
    def __init__(self, stack: contextlib.ExitStack) -> None:
        network = Network(capacity=Capacity(connections=6000))
        self.hub, self.now, self.archive = network.hub, network.now, network.archive
        self._disk_work: list[Callable[[], None]] = []
        for call in ("append", "finish", "climbs", "rankings", "read"):
            setattr(self.archive, call, self._deferred(getattr(self.archive, call)))
        self._stack = stack
        self._listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self._readers: dict[Peer, socket.socket] = {}
        self._numbers = count()
        self.sent: set[type] = set()
        self.refusals: list[str] = []
        """Those that the sender of the latest timed request got."""
        for number in range(ROOMS):
            self.send(self.arrive(), r.Join(long_name(number)))
        for number in range(BROWSERS):
            self.send(self.arrive(), r.Browse(f"\ufdfa{number}"))
        self.members = [self.arrive(real=True) for _ in range(MEMBERS - 1)]
        for member in self.members:
            self.send(member, r.Join("hall", "modern"))
            self.drain()
        self.host = self.members[0]
        self.run(5)
        gc.freeze()

    def _deferred(self, call: Callable[..., None]) -> Callable[..., None]:
        return lambda *arguments: self._disk_work.append(lambda: call(*arguments))

    def connect(self, real: bool = True) -> Peer:
        if not real:
            return self.hub.connect(NoTransport(), "127.0.0.1", True, self.now)
        reader = self._stack.enter_context(socket.create_connection(self._listener.getsockname()))
        writer = self._stack.enter_context(self._listener.accept()[0])
        writer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for sock in (reader, writer):
            sock.setblocking(False)
        peer = self.hub.connect(ClientConnection(writer, "127.0.0.1"), "127.0.0.1", True, self.now)
        self._readers[peer] = reader
        return peer

    def arrive(self, real: bool = False) -> Peer:
        peer, number = self.connect(real), next(self._numbers)
        self.send(peer, r.Hello(VERSION, long_name(number), identify=True))
        self.send(peer, r.Identify(f"{number:0128}"))
        return peer

    def send(self, peer: Peer, request: r.Request) -> None:
        self.hub.receive(peer, encode(request), self.now)

    def read(self, peer: Peer) -> bytes:
        data = b""
        with contextlib.suppress(BlockingIOError):
            while more := self._readers[peer].recv(1 << 20):
                data += more
        return data

    def drain(self) -> None:
        for peer in self._readers:
            self.read(peer)

    def run(self, seconds: float) -> float:
        """Returns the CPU of the slowest tick."""
        slowest = 0.0
        for peer in self.hub.peers:
            peer.heard_at = self.now + seconds  # In place of 4,800 pings.
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            began = time.thread_time()
            self.hub.tick(self.now)
            slowest = max(slowest, time.thread_time() - began)
            while self._disk_work:
                self._disk_work.pop(0)()
            self.drain()
        return slowest

    def time(self, peer: Peer, request: r.Request) -> tuple[float, float]:
        """The CPU of a request, and of the slowest tick after it."""
        self.sent.add(type(request))
        self.drain()
        frame, began = encode(request), time.thread_time()
        self.hub.receive(peer, frame, self.now)
        spent = time.thread_time() - began
        answers = event_decoder().feed(self.read(peer))
        self.refusals = [answer.code for answer in answers if isinstance(answer, events.Error)]
        return spent, self.run(1)


Case = tuple[str, Peer, r.Request, str | None]
"""A label, the sender, the request, and the refusal that it must get."""


def name_of(peer: Peer) -> str:
    assert peer.player
    return peer.player.name


def in_any_state(crowd: Crowd, turn: int) -> Iterator[Case]:
    host, members = crowd.host, crowd.members
    visitor = crowd.arrive(real=True)
    yield "join, the 400th member", visitor, r.Join("hall"), None
    yield "say, 200 accents", visitor, r.Say(ACCENTS[:200]), None
    yield "say, 600 accents", visitor, r.Say(ACCENTS[:600]), "bad_chat"
    yield "mute", host, r.Mute(name_of(visitor)), None
    yield "remove, 1,900 accents", host, r.Remove(ACCENTS), "no_player"
    yield "agree", host, r.Agree(), "not_allowed"
    yield "remove, the last member", host, r.Remove(name_of(visitor)), None
    returning, spectator = crowd.connect(), members[-1 - turn]
    assert spectator.player
    resume = r.Hello(VERSION, resume=spectator.player.resume)
    yield "hello, coming back", returning, resume, None
    members[-1 - turn] = returning
    yield "leave, a spectator", returning, r.Leave(), None
    crowd.send(returning, r.Join("hall"))


def between_matches(crowd: Crowd, turn: int) -> Iterator[Case]:
    host, taken = crowd.host, long_name(99_999)
    for _ in range(0 if turn else 200):
        crowd.send(crowd.connect(real=False), r.Hello(VERSION, taken))
    yield "hello, a name that 200 have", crowd.connect(), r.Hello(VERSION, taken), None
    yield "hello, 1,900 accents", crowd.connect(), r.Hello(VERSION, ACCENTS), "bad_name"
    guest = crowd.connect()
    crowd.send(guest, r.Hello(VERSION, taken, identify=True))
    yield "prove", guest, r.Prove(("0" * 12,) * 8, "x" * 128), None
    yield "identify, the same", guest, r.Identify(f"{turn:x<128}"), None
    yield "rename", guest, r.Rename(long_name(90_000 + turn)), None
    yield "set_badge", guest, r.SetBadge("TZ"), None
    yield "keep_controls", guest, r.KeepControls(r.Controls(1, {"das": 100})), None
    yield "add_device", guest, r.AddDevice(), None
    yield "fetch_devices", guest, r.FetchDevices(), None
    yield "remove_device", guest, r.RemoveDevice(ACCENTS), "no_player"
    yield "rest", guest, r.Rest(ACCENTS), "no_room"
    yield "ping", guest, r.Ping(), None
    yield "browse, no match", guest, r.Browse("\ufdfa" * 23 + "x"), None
    yield "browse, the last page", guest, r.Browse("\ufdfa", ROOMS), None
    yield "fetch_rankings", guest, r.FetchRankings("history", name=ACCENTS), None
    yield "fetch_player_page", guest, r.FetchPlayerPage(ACCENTS), None
    yield "fetch_season", guest, r.FetchSeason(), None
    yield "fetch_progress", guest, r.FetchProgress(), None
    yield "fetch_daily", guest, r.FetchDaily(), None
    yield "fetch_replay", guest, r.FetchReplay("x" * 4000), None
    yield "withdraw", guest, r.Withdraw(ACCENTS), "no_room"
    yield "share", guest, r.Share(), "not_allowed"
    yield "play_bot", guest, r.PlayBot(1), None
    yield "practise", guest, r.Practise(), None
    yield "paint", guest, r.Paint(((19, 0), (8, 9)) * (MAX_STROKE_CELLS // 2), "auto"), None
    yield "use_tool, a hint", guest, r.UseTool("hint"), None
    yield "use_tool, a fumen", guest, r.UseTool("copy"), None
    yield "pass_time", guest, r.PassTime(10**9), None
    yield "practise, the lesson", guest, r.Practise("lesson"), None
    yield "keep_best", guest, r.KeepBest("drill/finesse", 1 + turn), None
    yield "find_match", guest, r.FindMatch(), None
    yield "solo, today's challenge", guest, r.Solo(daily=True), None
    yield "solo", guest, r.Solo("modern", "dig"), None
    yield "set_speed", guest, r.SetSpeed(20), None
    yield "join, a new room", guest, r.Join(), None
    yield "add_bot", guest, r.AddBot(1), None
    yield "join, 1,900 accents", guest, r.Join(ACCENTS), "bad_name"
    yield "leave, closing a room", guest, r.Leave(), None
    yield "ready", crowd.members[1], r.Ready(), None
    yield "configure", host, r.Configure(speed=2 + turn, teams=4 * (turn % 2)), None
    yield "assign", host, r.Assign(name_of(crowd.members[-1]), handicap=r.Handicap()), None
    yield "set_handicaps", host, r.SetHandicaps(suggested=False), None
    yield from in_any_state(crowd, turn)


def in_a_match(crowd: Crowd, turn: int) -> Iterator[Case]:
    host, player = crowd.host, crowd.members[1 + turn]
    yield "press", player, r.Press("drop"), None
    yield "set_aim", player, r.SetAim("weakest"), None
    yield "leave, a forfeit", player, r.Leave(), None
    crowd.send(player, r.Join("hall", watch=True))
    yield "follow", player, r.Follow(SEATS - 1), None
    yield "solo, beside the match", player, r.Solo("modern", in_room=True), None
    yield "end_solo", player, r.EndSolo(), None
    yield from in_any_state(crowd, turn)
    if turn < 2:
        yield "pause", host, r.Pause(), None
        yield "resume", host, r.Resume(), None
        crowd.run(3)


def in_a_climb(crowd: Crowd, turn: int) -> Iterator[Case]:
    yield "ready, a latecomer", crowd.members[SEATS - 1 - turn], r.Ready(), None


def start_climb(crowd: Crowd) -> None:
    """All but a few of a hundred have played it for two and a half minutes."""
    for member in crowd.members:
        crowd.send(member, r.Join("hall", watch=True))
    for member in crowd.members[:SEATS]:
        crowd.send(member, r.Join("hall"))
    crowd.send(crowd.host, r.Configure(mode="climb"))
    for member in crowd.members[1 : SEATS - REPEATS]:
        crowd.send(member, r.Ready())
    crowd.run(2)
    crowd.send(crowd.host, r.Begin())
    crowd.run(150)


def measure(crowd: Crowd, cases: Callable[[Crowd, int], Iterator[Case]]) -> bool:
    times: dict[str, list[tuple[float, float]]] = {}
    quiet = []
    for turn in range(REPEATS):
        crowd.run(1)
        quiet.append(crowd.run(1))
        for label, peer, request, refusal in cases(crowd, turn):
            times.setdefault(label, []).append(crowd.time(peer, request))
            assert crowd.refusals == [refusal] * bool(refusal), (label, crowd.refusals)
    met = True
    print(f"  with nothing asked, the slowest tick takes {median(quiet) * 1000:.2f}")
    for label, runs in times.items():
        spent, tick = (median(column) for column in zip(*runs, strict=True))
        tick = max(0.0, tick - median(quiet))
        met &= (within := max(spent, tick) <= TARGET)
        print(f"  {label:30} {spent * 1000:7.2f} {tick * 1000:7.2f}{'' if within else '  MISSED'}")
    return met


def control(crowd: Crowd, turn: int) -> Iterator[Case]:
    named = Members.named

    def unbounded(members: Members, name: str) -> Member:
        for _ in members:
            unicodedata.normalize("NFKC", name)
        return named(members, name)

    with mock.patch.object(Members, "named", unbounded):
        yield "remove, 1,900 accents", crowd.host, r.Remove(ACCENTS), "no_player"


def main() -> int:
    argparse.ArgumentParser(description="Time the worst form of each request.").parse_args()
    raise_limit(2 * MEMBERS)
    print(
        f"{load_average()}; the median of {REPEATS}, in ms: the request, and what it adds to a tick"
    )
    with contextlib.ExitStack() as stack:
        crowd = Crowd(stack)
        print("between matches")
        met = measure(crowd, between_matches)
        crowd.send(crowd.host, r.Configure(speed=1, teams=0))
        for member in crowd.members[1:SEATS]:
            crowd.send(member, r.Ready())
        crowd.run(2)
        start = crowd.time(crowd.host, r.Begin())
        crowd.run(3)
        print(f"in a match of {SEATS}, with {MEMBERS - SEATS} watching")
        met &= measure(crowd, in_a_match)
        for member in crowd.members[2 + REPEATS : SEATS]:
            crowd.send(member, r.Leave())
        end = crowd.time(crowd.members[1 + REPEATS], r.Leave())
        assert any(len(match.counts) == SEATS for match in crowd.archive.finished)
        print("that match, with the whole of the slowest tick")
        for label, (spent, tick) in (("begin, starting it", start), ("leave, ending it", end)):
            print(f"  {label:30} {spent * 1000:7.2f} {tick * 1000:7.2f}")
            met &= spent + tick < STALL_SECONDS
        start_climb(crowd)
        print("late in a climb")
        met &= measure(crowd, in_a_climb)
        print("the control, which normalises the whole text for each member, and must miss")
        met &= not measure(crowd, control)
        assert crowd.sent == set(get_args(r.Request)), set(get_args(r.Request)) - crowd.sent
        assert not crowd.hub.bugs
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
