"""Sets, teams and crowds, over real sockets."""

import json
import subprocess
from contextlib import ExitStack

import pytest

from testbed.commands import command, end, verify, wait_until
from tests.e2e.players import Cable, Person
from tetris_client.net.connection import now
from tetris_core.protocol.requests import Configure, FetchRankings, Join, Ready


def gather(people, **settings):
    for person in people:
        person.send(Join("club"))
        person.until(lambda person=person: person.session.room)
    people[0].send(Configure(**settings))
    host = people[0].session
    people[0].until(lambda: all(getattr(host.room, k) == v for k, v in settings.items()))
    for person in people:
        person.send(Ready())


def rankings(person, *query, **fields):
    person.session.rankings = None
    person.send(FetchRankings(*query, **fields))
    return person.until(lambda: person.session.rankings).entries


@pytest.mark.smoke
def test_a_first_to_two_with_a_reconnection_in_the_middle(server, tmp_path):
    with (
        Cable(server.port) as cable,
        Person(server.port, "Ada") as ada,
        Person(cable.port, "Bob") as bob,
    ):
        gather([ada, bob], first_to=2)
        # A duel is rated only if both have pressed a key.
        bob.until_playing()
        bob.session.match.press("drop", now())
        bob.until(lambda: bob.session.match.confirmed(1).status.pieces)
        ada.top_out()
        bob.until(lambda: bob.session.member.wins == 1)
        for person in (ada, bob):
            person.send(Ready())
        bob.until_playing()
        bob.session.match.press("drop", now())
        bob.until(lambda: bob.session.match.confirmed(1).status.pieces)
        cable.cut()
        bob.until(lambda: bob.session.interrupted or bob.session.welcome.resumed)
        bob.until(
            lambda: bob.session.welcome.resumed and bob.session.match and bob.session.match.game
        )
        assert (bob.session.name, bob.session.member.wins, bob.session.match.game.pieces) == (
            "Bob",
            1,
            1,
        )
        bob.session.match.press("drop", now())
        bob.until(lambda: bob.session.match.confirmed(1).status.pieces == 2)
        ada.top_out()
        bob.until(lambda: bob.session.room.champions == ("Bob",) and bob.session.match.saved)
        ratings = rankings(ada, "ratings")
    assert [(entry.name, entry.wins, entry.games) for entry in ratings] == [
        ("Bob", 2, 2),
        ("Ada", 0, 2),
    ]
    assert [report["status"] for report in verify(tmp_path, *server.replays())] == ["ok", "ok"]


def test_a_team_match(server, tmp_path):
    with ExitStack() as stack:
        people = [
            stack.enter_context(Person(server.port, name)) for name in ("Ada", "Bob", "Cy", "Dee")
        ]
        gather(people, teams=2)
        for person in (people[0], people[1], people[3]):
            person.top_out()
        ada = people[0]
        ada.until(lambda: ada.session.match.saved)
        assert ada.session.match.end.result.winners == (0, 2)
        assert rankings(ada, "history", name="Ada")[0].won
    assert [report["status"] for report in verify(tmp_path, *server.replays())] == ["ok"]


def test_a_hundred_bots_play_a_match_that_verifies(server, tmp_path):
    options = ["--bot=1", "--count=100", "--room=club", "--games=1", "--pps=20", "--json"]
    with Person(server.port, "Host") as host:
        # The host holds back the start by holding a seat, and then only watches.
        host.send(Join("club"))
        host.until(lambda: host.session.room)
        bots = subprocess.Popen(
            [command("tetris-client"), server.address, *options], stdout=subprocess.PIPE
        )
        try:
            host.until(lambda: len(host.session.room.members) == 101)
            host.send(Join("club", watch=True))
            match = host.until(lambda: host.session.match)
            # One process thinks for all the bots, so a busy machine makes the match much longer.
            host.until(lambda: any(view and view.status.outcome for view in match.views()), 300)
            host.until(lambda: match.saved, 300)
            said = [json.loads(line) for line in bots.communicate(timeout=30)[0].splitlines()]
        finally:
            end(bots)
    (report,) = verify(tmp_path, *wait_until(server.replays, "the replay"))
    assert report["status"] == "ok" and len(report["players"]) == 100
    assert {(bot["name"], bot["pieces"]) for bot in said} == {
        (p["name"], p["pieces"]) for p in report["players"]
    }
    assert [match.confirmed(seat).status.score for seat in range(100)] == [
        p["score"] for p in report["players"]
    ]
