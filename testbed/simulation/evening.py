"""Hosts and guests making random legal requests, and all that must hold whatever they ask.

The checks go by what each client did and by what the database then holds. They never ask the
server whether it thought a match fair.
"""

import random
from collections import Counter, defaultdict

from testbed.network import Network
from tetris_core.engine.setup import Handicap
from tetris_core.protocol import requests
from tetris_core.replay.records import Paused
from tetris_core.replay.verify import verify
from tetris_server.rooms.room import Room
from tetris_server.session.capacity import Capacity

PEOPLE = 5
MOST_PLAYERS = 6
MOST_PAUSES = 2
STEPS = 120


def simulate_evening(seed):
    """Returns a count of what happened. A failure says how to repeat it."""
    try:
        return Evening(seed).run()
    except Exception as error:
        error.add_note(
            f"repeat it with: python -m testbed.simulation.sweep "
            f"--first {seed} --matches 0 --evenings 1"
        )
        raise


def terms_of(room):
    settings = room.settings
    return settings.rules, settings.speed, settings.first_to, settings.teams, settings.ranked


class Evening:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.network = Network(seed, capacity=Capacity(connections=MOST_PLAYERS))
        self.happened = Counter()
        self.clients = []
        self.token_of = {}
        """By name."""
        self.pressed = set()
        self.gave_up = set()
        """Each of these holds (match, token)."""
        self.agreed = {}
        """By token and room: the latest terms on which they got ready, or which they set."""
        self.begun = set()
        self.removed = {}
        """By room and token, the device's other players at the time, who may still come."""
        self.ratings = {}
        self.checked = 0

    def run(self):
        for person in range(PEOPLE):
            self._join(self._connect(f"the token of person {person}"))
        steps = {
            self._ready: 14, self._press: 10, self._top_out: 4, self._wait: 8, self._join: 6,
            self._leave: 1, self._rename: 1, self._open_window: 0.5, self._remove: 1.5,
            self._configure: 2, self._assign: 0.5, self._begin: 2, self._pause: 2, self._resume: 2,
            self._reconnect: 1, self._vanish: 0.5,
        }  # fmt: skip
        for step in self.chance.choices(list(steps), list(steps.values()), k=STEPS):
            if self.clients:
                self.happened[step.__name__.strip("_")] += 1
                step(self.chance.choice(self.clients))
            self._check()
        self.network.hub.close_all(self.network.now)
        self._check()
        assert not self.network.hub.bugs, "the server logged a bug"
        assert not self.network.archive.parts, "a match was left unfinished"
        return self.happened

    # What people do

    def _connect(self, token):
        client = self.network.join(f"name {len(self.token_of)}", token=token)
        if client.fatal():
            self.happened["turned away"] += 1
            client.wire.hang_up()
            return None
        self.token_of[client.session.name] = token
        self.clients.append(client)
        return client

    def _room(self, client):
        lobby = self.network.hub.lobby
        player = next((p for p in lobby.players if p.name == client.session.name), None)
        return lobby.place_of(player)

    def _as_host(self, client):
        """Mostly the host of this client's room, since a guest's commands are only refused."""
        room = client.session.room
        hosts = [other for other in self.clients if room and other.session.name == room.host]
        return hosts[0] if hosts and self.chance.random() < 0.8 else client

    def _agree(self, client, request):
        if client.ask(request) is None and (room := self._room(client)):
            self.agreed[client.token, room] = terms_of(room)

    def _give_up(self, client):
        if client.match:
            self.gave_up.add((client.match.start.match, client.token))

    def _join(self, client):
        name = "den" if self.chance.random() < 0.15 else "club"
        if client.session.room and client.session.room.name != name:
            self._give_up(client)
        client.ask(requests.Join(name, watch=self.chance.random() < 0.1))

    def _leave(self, client):
        self._give_up(client)
        client.ask(requests.Leave())

    def _ready(self, client):
        for other in self.clients:
            if other is client or self.chance.random() < 0.6:
                self._agree(other, requests.Ready())

    def _press(self, client):
        for other in self.clients:
            if other.running and (other is client or self.chance.random() < 0.5):
                self.pressed.add((other.match.start.match, other.token))
                other.ask(requests.Press(self.chance.choice(["left", "cw", "drop"])))

    def _top_out(self, client):
        if client.running:
            self.pressed.add((client.match.start.match, client.token))
            for _ in range(30):
                client.send(requests.Press("drop"))
            self.network.run(0.1)

    def _wait(self, client):
        self.network.run(self.chance.choice([0.5, 3.2, 3.2, 7]))

    def _remove(self, client):
        host, victim = self._as_host(client), self.chance.choice(self.clients)
        room = self._room(host)
        if host.ask(requests.Remove(victim.session.name)) is None and victim.token != host.token:
            mates = {name for name, token in self.token_of.items() if token == victim.token}
            mates = self.removed.get((room, victim.token), mates)
            self.removed[room, victim.token] = mates - {victim.session.name}
            self.happened["removals"] += 1

    def _configure(self, client):
        field, values = self.chance.choice([
            ("speed", [1, 10, 20]), ("rules", ["classic", "modern"]), ("first_to", [1, 2, 3]),
            ("teams", [0, 2]), ("seats", [2, 3, 100]), ("ranked", [True, True, False]),
            ("hold_start", [False, False, True]), ("auto_start", [0, 2]),
        ])  # fmt: skip
        change = requests.Configure(**{field: self.chance.choice(values)})
        self._agree(self._as_host(client), change)

    def _assign(self, client):
        handicap = Handicap(received=self.chance.choice([100, 100, 400]))
        self._as_host(client).ask(requests.Assign(client.session.name, handicap=handicap))

    def _begin(self, client):
        self._agree(self._as_host(client), requests.Begin())

    def _pause(self, client):
        for _ in range(self.chance.choice([1, 1, 3])):
            client.ask(requests.Resume())
            client.ask(requests.Pause())

    def _resume(self, client):
        for other in self.clients:
            other.ask(requests.Resume())

    def _hang_up(self, client):
        self._give_up(client)  # If they do not come back in time.
        self.clients.remove(client)
        client.wire.hang_up()
        self.network.run(0.1)

    def _rename(self, client):
        if self.chance.random() < 0.5:
            self._leave(client)
        self._hang_up(client)
        self._open_window(client)

    def _open_window(self, client):
        if window := self._connect(client.token):
            self._join(window)

    def _reconnect(self, client):
        client.wire.hang_up()
        self.network.run(self.chance.choice([0.1, 3]))
        client.connect()
        self.network.run(0.1)

    def _vanish(self, client):
        """Someone new comes while the seat is still kept."""
        self._hang_up(client)
        for _ in range(2):
            if newcomer := self._connect(f"the token of newcomer {len(self.token_of)}"):
                self._join(newcomer)

    # What must hold

    def _check(self):
        lobby, finished = self.network.hub.lobby, self.network.archive.finished
        assert len(lobby.places) <= len(lobby.players) <= MOST_PLAYERS, "too many players"
        for room in lobby.places:
            assert isinstance(room, Room)
            assert len(room.members.seated) <= room.settings.seats, "too many are seated"
            for player in room.players:
                mates = self.removed.get((room, self.token_of[player.name]))
                removed = mates is not None and player.name not in mates
                assert not removed or room.members.is_owner(player), "a removed player is back"
            if room.live and room.live.id not in self.begun:
                self.begun.add(room.live.id)
                for player in room.competing:
                    agreed = self.agreed[self.token_of[player.name], room] == terms_of(room)
                    assert agreed, "someone plays on terms that they never agreed to"
        if self.checked < len(finished):
            self._check_ratings({match.id: match for match in finished[self.checked :]})
            for number in range(self.checked, len(finished)):
                self._check_replay(self.network.archive.replay(number))
            self.checked = len(finished)

    def _check_replay(self, replay):
        assert verify(replay).status == "ok"
        # Seat 0 is also given the pauses of a host who watches.
        pauses = Counter(e.seat for e in replay.entries if e.seat and isinstance(e.action, Paused))
        assert max(pauses.values(), default=0) <= MOST_PAUSES, "too many pauses"
        self.happened["matches"] += 1

    def _check_ratings(self, matches):
        moved = defaultdict(list)
        for rules in ("classic", "modern"):
            query = requests.FetchRankings("ratings", rules)
            for entry in self.network.archive.database.rankings(query):
                if self.ratings.get((rules, entry.name)) != entry.games:
                    self.ratings[rules, entry.name] = entry.games
                    moved[entry.match].append(entry)
        for match, entries in moved.items():
            self.happened["rated matches"] += 1
            players = matches[match].header.players
            tokens = {self.token_of[player.name] for player in players}
            assert len(tokens) == len(players), "someone was rated against themselves"
            assert not matches[match].header.setup.handicaps, "a handicap was rated"
            for entry in entries:
                self._check_own_doing(match, entry)

    def _check_own_doing(self, match, entry):
        """A rating moves only for someone who played, and who left only by their own doing."""
        token = self.token_of[entry.name]
        assert (match, token) in self.pressed, "rated without pressing a key"
        if entry.outcome == "left":
            assert (match, token) in self.gave_up, "rated for leaving, which they did not do"
