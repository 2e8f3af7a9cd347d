"""What the steps and checks of an evening share: the server, the people and their doings."""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

import trio

from testbed.network import Network
from testbed.simulation.model import Human, Model
from testbed.simulation.tab import Tab
from tetris_core.protocol import events, requests
from tetris_server.players.refusal import Refusal
from tetris_server.session.capacity import Capacity
from tetris_server.storage.result_store import ResultStore

NAMES = ("Ada", "Bob", "Cy", "Dee", "Eve")
OTHER_NAMES = ("ADA", "\u0410da", "B\u043eb", "Ada 2", "Bob 2", "Ada (2)", "Fay", "Gus", "Rude Al")
"""Some only look like another, and some are what the server itself would make of one."""
TABLET = "the class's tablet"
HALL, CUP = "hall", "cup"
"""The organiser's room and tournament."""


class Seat(NamedTuple):
    player: str
    token: str | None


class Club:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.most_players = self.chance.choice([6, 10, 10])
        self.network = Network(seed, capacity=Capacity(connections=self.most_players))
        self.model = Model()
        self.humans, self.tabs = [], []
        self.rooms = ["club"] * 5 + ["den"]
        """Where people go, each as often as it is listed."""
        self.listeners = []
        """Each is given a tab and an event that the server has sent it."""
        self.happened = Counter()
        self.story = []
        self.seats = defaultdict(dict)
        """By match and seat, whoever was first told that it is theirs."""
        self.pressed, self.gave_up, self.finishing = set(), set(), set()
        """Each of these holds (match, player). One whom a host removes may finish the match."""
        self.agreed = {}
        """By player and room: the latest terms on which they got ready, or which they set."""
        self.claims = {}
        """By number: the tab that asked, and the account that it asked to be."""
        self._devices = 0

    @property
    def hub(self):
        return self.network.hub

    @property
    def now(self):
        return self.network.now

    @property
    def awake(self):
        return [tab for tab in self.tabs if tab.awake]

    def tell(self, line):
        self.story.append(f"{self.now:7.2f} {line}")

    # People

    def new_human(self, name):
        human = Human(name, f"192.0.2.{len(self.humans) + 1}", [])
        self.humans.append(human)
        return human

    def new_device(self, human):
        self._devices += 1
        human.devices.append(f"the device numbered {self._devices}")
        return human.devices[-1]

    def someone(self):
        return self.chance.choice(self.awake)

    def some_name(self):
        """Often one that somebody has, or has had."""
        taken = [name for person in self.hub.registry for name in person.names]
        return self.chance.choice([*NAMES, *OTHER_NAMES, *taken])

    def name_of(self, id):
        """The present name. `checks/names.py` holds it against the model."""
        return self.hub.registry.name_of(self.model.whole(id), None)

    def place_of(self, tab):
        player = tab.wire.peer.player
        return self.hub.lobby.place_of(player) if player else None

    def open(self, human, token, name, **hello):
        """A new tab, which has been welcomed or sent away. No time passes."""
        self.tell(f"{human.name} greets as {name!r} on {token}, {hello}")
        tab = Tab(self.network, human, token, name, self._hear, **hello)
        self.tabs.append(tab)
        self.network.run(0)
        return tab

    def open_again(self, human, token):
        """As a page does, by the id that it has stored."""
        if not (last := human.remembered.get(token)):
            return self.open(human, token, human.name, typed=True)
        tab = self.open(human, token, last.name, chosen=last.player)
        if tab.fatal() == "no_player":
            del human.remembered[token]
        return tab

    def go_somewhere(self, tab):
        if tab.awake and not tab.session.room and not tab.session.match:
            tab.ask(requests.Join(self.chance.choice(self.rooms)))

    def give_up(self, tab):
        if tab.match:
            self.gave_up.add((tab.match.start.match, tab.player))

    # The organiser

    def organise(self, action, *arguments, **more):
        """Returns whether it was done. A refusal must change nothing that is stored."""
        before = dict(self.network.documents)
        try:
            self.answer = action(*arguments, **more)
        except Refusal as refusal:
            self.tell(f"{action.__qualname__}{arguments} is refused: {refusal.phrase.text}")
            assert self.network.documents == before, "a refusal changed something"
            return False
        self.tell(f"{action.__qualname__}{arguments}")
        return True

    def file_merges(self):
        """The server does this after each merge and undo, and at its start."""
        network, hub = self.network, self.hub
        trio.run(ResultStore(network.archive, network.bests, hub.registry, hub.audit).follow_merges)

    def _hear(self, tab, event):
        if isinstance(event, events.Welcome | events.Start | events.Error):
            for listener in self.listeners:
                listener(tab, event)
