"""An evening of random legal requests, from players and the organiser, with checks after each.

Every evening has players' rooms, and a few of the other `THEMES`. Leaving most out of each makes
the rest meet far more often than they would if every evening had them all.
"""

import random

from testbed.simulation.checks import names, rows, seats
from testbed.simulation.checks.bots import check as check_bots
from testbed.simulation.checks.fair_play import FairPlay
from testbed.simulation.checks.results import Results
from testbed.simulation.checks.welcomes import Welcomes
from testbed.simulation.club import NAMES, Club
from testbed.simulation.matches import BOTS_EVERY, PARTY_EVERY
from testbed.simulation.steps import bots, devices, merges, naming, order, organised, play

STEPS = 120
THEMES = (
    devices.TABS, devices.MOVES, devices.TABLET_TURNS, devices.GUESTS, naming.RENAMES,
    naming.POLICIES, merges.MERGES, order.ORDER, organised.SETS, organised.TOURNAMENT,
    organised.RESTARTS, play.SOLOS, play.HOSTING,
)  # fmt: skip
_STORY_LINES = 40


def steps_of(seed):
    """What can happen in this evening, each with its weight."""
    chance, steps = random.Random(f"themes {seed}"), dict(play.ROOMS)
    share = chance.choice([0.15, 0.5, 0.5, 0.9])
    for theme in THEMES:
        if chance.random() < share:
            stress = chance.choice([1, 1, 3])
            steps |= {step: stress * weight for step, weight in theme.items()}
    if seed % BOTS_EVERY == BOTS_EVERY - 1:
        steps |= bots.BOTS
    return steps | play.PARTIES if seed % PARTY_EVERY == PARTY_EVERY - 1 else steps


def simulate_evening(seed):
    """Returns a count of what happened. A failure says how to repeat it, and what led to it."""
    club = Club(seed)
    try:
        Evening(club).run(steps_of(seed))
    except Exception as error:
        error.add_note(
            f"repeat it with: python -m testbed.simulation.sweep "
            f"--first {seed} --matches 0 --evenings 1"
        )
        error.add_note("\n".join(club.story[-_STORY_LINES:]))
        raise
    return club.happened


class Evening:
    def __init__(self, club):
        self._club = club
        self._fair_play, self._results = FairPlay(club), Results(club)
        club.listeners += [Welcomes(club).hear, self._results.hear]

    def run(self, steps):
        club, chance, network = self._club, self._club.chance, self._club.network
        if organised.open_hall in steps:
            organised.open_hall(club)
        if organised.run_cup in steps:
            organised.run_cup(club)
        for human in map(club.new_human, NAMES):
            club.go_somewhere(club.open_again(human, club.new_device(human)))
        for step in chance.choices(list(steps), list(steps.values()), k=STEPS):
            if len(club.awake) < 4 and chance.random() < 0.5:
                self._take(play.come_back)
            if club.awake:
                self._take(step)
        club.hub.close_all(club.now)
        self._fair_play.check()
        self._results.check()
        assert not club.hub.bugs, "the server logged a bug"
        assert not network.archive.parts, "a match was left unfinished"

    def _take(self, step):
        club = self._club
        club.happened[step.__name__] += 1
        club.tell(f"-- {step.__name__}")
        step(club)
        club.network.run(0.06)
        assert not club.hub.bugs, "the server logged a bug"
        names.check(club)
        rows.check(club)
        seats.check(club)
        check_bots(club)
        self._fair_play.check()
        self._results.check()
        for tab in club.tabs:
            tab.gone |= not tab.online
        club.tabs = [tab for tab in club.tabs if not tab.gone]
