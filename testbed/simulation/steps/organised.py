"""The organiser's room and tournament, and the restarts that they must outlive."""

from testbed.simulation.checks.seats import scores_kept
from testbed.simulation.club import CUP, HALL
from tetris_core.protocol import requests
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.tournament.results import FORMATS


def open_hall(club):
    """Open it, or if it is open start a match there."""
    rooms = Rooms(club.hub)
    if HALL in club.rooms:
        club.organise(rooms.start, HALL, club.now)
    else:
        seats = club.chance.choice([2, 2, 3, 8])
        rooms.open(HALL, requests.Configure(first_to=club.chance.choice([2, 4]), seats=seats))
        club.rooms += [HALL] * 10


def run_cup(club):
    """Take the tournament one stage on: make it, start it, or delete it once it is over."""
    actions, cup = TournamentActions(club.hub), next(iter(club.hub.tournaments), None)
    if not cup:
        change = requests.Configure(first_to=club.chance.choice([1, 2]))
        terms = Terms(club.chance.choice(FORMATS), no_show_seconds=15)
        assert club.organise(actions.create, CUP, change, terms)
        club.rooms += [CUP] * 10
    elif not cup.has_started:
        for tab in club.awake:
            if club.chance.random() < 0.5:
                club.give_up(tab)
                tab.ask(requests.Join(CUP))
        if club.chance.random() < 0.6:
            club.happened["tournaments"] += club.organise(actions.start_at_random, CUP)
    elif cup.status == "finished" and club.chance.random() < 0.3:
        club.organise(actions.delete, CUP, club.now)
        club.rooms = [name for name in club.rooms if name != CUP]


def enter(club):
    """The organiser enters someone, who may be away, or late."""
    name = club.name_of(club.chance.choice(club.model.wholes).id)
    if all(cup.settled for cup in club.hub.tournaments):
        club.organise(TournamentActions(club.hub).enter, CUP, name, club.now)


def withdraw(club):
    actions = TournamentActions(club.hub)
    for cup in club.hub.tournaments:
        if cup.record.entrants:
            number = club.chance.randrange(cup.entrant_count)
            name = cup.record.entrants[number].name
            if number in cup.withdrawn:
                club.organise(actions.reinstate, CUP, name, club.now)
            else:
                club.organise(actions.withdraw, CUP, name, club.now)


def crash(club):
    """The tabs that were awake come back by themselves, in any order, and some only later."""
    network, tabs = club.network, club.awake
    club.tell("the server starts again")
    assert not club.hub.bugs, "the server logged a bug"
    with scores_kept(club, stored_only=True):
        network.crash([])
    club.claims.clear()
    club.file_merges()
    club.happened["restarts"] += 1
    club.chance.shuffle(tabs)
    for tab in tabs:
        if club.chance.random() < 0.9:
            tab.connect()
            network.run(0)
    for tab in club.awake:
        club.go_somewhere(tab)


def stop_and_start(club):
    """The matches get their results first."""
    club.hub.stop_matches(club.now)
    crash(club)


SETS = {open_hall: 1.5}
TOURNAMENT = {run_cup: 3, enter: 0.7, withdraw: 1}
RESTARTS = {crash: 1.5, stop_and_start: 0.5}
