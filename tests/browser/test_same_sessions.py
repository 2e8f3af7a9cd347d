"""The window's session and the page's agree after every event of the same traces."""

from typing import get_args

import pytest
from msgspec.structs import replace

from testbed.network import Network
from testbed.simulation.evening import simulate_evening
from testbed.simulation.links import RoughClient
from tests.browser.session_traces import changes_in_the_page, differences, recording
from tests.season.test_tournaments import answer
from tetris_client.net.protocol import News
from tetris_client.net.session import Session
from tetris_core.protocol import events, requests
from tetris_core.protocol.framing import UnknownRules
from tetris_server.organiser.names import Names
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions


def a_set_with_chat_mutes_and_renames(network):
    ada, bob = network.versus(rules="league", first_to=2, options={"delay": 0.04, "jitter": 0.02})
    people, cy = People(network.hub), network.join("Cy")
    cy.ask(requests.Join("club", watch=True))
    bob.ask(requests.Say("good luck"))
    assert ada.ask(requests.Mute("Bob")) is None
    ada.match.set_aim("weakest", ada.now)
    ada.press("hold cw left_wall drop flip floor")
    Names(network.hub).rename("Bob", "Robert", network.now)
    people.announce("Lunch is at one")
    network.run(0.3)
    people.clear_chat()
    for _ in range(3):  # The third is refused.
        ada.match.pause(ada.now)
        network.run(0.2)
        ada.match.resume(ada.now)
        network.run_until(lambda: ada.running)
    bob.top_out()
    cy.ask(requests.Begin())
    cy.ask(requests.FetchRankings("history", name="Ada"))
    cy.ask(requests.FetchSeason())
    cy.ask(requests.FetchProgress())
    answer(network)
    ada.ask(requests.Say("one more"))
    bob.session.leave()
    network.run(0.5)
    people.ban("Cy", network.now)
    network.run(0.5)
    network.crash([ada])
    network.run_until(lambda: ada.session.room or ada.session.notice)


def solo_games_between_rooms(network):
    ada = network.solo(delay=0.02)
    ada.match.set_speed(9, ada.now)
    ada.match.pause(ada.now)
    network.run(0.3)
    ada.match.resume(ada.now)
    network.stall_server(3)
    ada.press("cw " * 8, gap=0.5)
    ada.ask(requests.Join("club"))
    ada.ask(requests.Solo("modern", "dig10", countdown=0))
    ada.top_out()
    ada.ask(requests.Join("club"))
    ada.ask(requests.Solo("modern", countdown=0))
    network.crash([ada])


def bots_in_a_room_and_on_the_ladder(network):
    (ada,) = network.room("Ada")
    ada.ask(requests.AddBot(2))
    ada.ask(requests.PlayBot(1))
    network.run_until(lambda: ada.running)
    ada.top_out()
    network.run(0.2)


def a_player_with_devices_whose_room_is_renamed(network):
    ada, bob = network.join("Ada"), network.join("Bob")
    ada.ask(requests.Join())
    bob.ask(requests.Join("Ada"))
    for client in (ada, bob):
        client.ask(requests.Say("hello"))
    bob.ask(requests.Rename("Robert"))
    bob.ask(requests.SetBadge("TZ"))
    network.start([ada, bob])
    Names(network.hub).rename("Ada", "Brave Otter", network.now)
    network.run(0.3)
    bob.ask(requests.AddDevice())
    phone = network.join(bob.session.device_code.code, token="the token of a phone")
    phone.ask(requests.FetchDevices())
    phone.ask(requests.RemoveDevice(phone.session.devices[0].id))


def a_tournament(network):
    actions = TournamentActions(network.hub)
    actions.create("Cup", requests.Configure(first_to=1), Terms("knockout", 30))
    ada, bob, cy = clients = [network.join(name) for name in ("Ada", "Bob", "Cy")]
    for client in clients:
        client.ask(requests.Join("Cup"))
    network.run(1)
    Names(network.hub).rename("Cy", "Cyril", network.now)
    network.run(1)
    assert cy.session.tournament.entered
    ada.ask(requests.Solo("modern", countdown=0))
    actions.start_in_order("Cup", ["Ada", "Bob", "Cyril"])
    for loser in (cy, bob):
        network.run_until(lambda loser=loser: loser.running and loser.match.seat is not None, 60)
        loser.top_out()
    network.run_until(lambda: ada.session.tournament.state == "finished", 60)
    cy.wire.hang_up()
    network.run(0.1)
    actions.delete("Cup", network.now)
    network.run(1)
    cy.connect()
    network.run(1)


def two_stages(network):
    actions = TournamentActions(network.hub)
    actions.create("Heat", requests.Configure(), Terms("round_robin"))
    actions.create("Final", requests.Configure(), Terms("knockout", qualifier="Heat", top=2))
    ada, bob = clients = [network.join(name) for name in ("Ada", "Bob")]
    for client in clients:
        client.ask(requests.Join("Heat"))
    actions.start_in_order("Heat", [])
    network.run_until(lambda: bob.running, 60)
    bob.top_out()
    network.run_until(lambda: ada.session.room.name == "Heat", 60)
    ada.session.leave()
    for name in ("Final", "Heat"):
        network.hub.tournaments.named(name).note_change()
        network.run(1)
    assert (ada.session.tournament.name, bob.session.tournament.name) == ("Final", "Heat")


def lost_connections(network):
    ada, bob = clients = [RoughClient(network, name, delay=0.02) for name in ("Ada", "Bob")]
    network.run(0.5)
    for client in clients:
        client.ask(requests.Join("club", "modern"))
    network.start(clients)
    ada.drop(for_seconds=3)
    network.run(6)
    ada.press("drop")
    bob.drop(for_seconds=0)
    bob.session.leave()
    network.run(2)
    ada.quit()
    bob.quit()
    cy = network.solo(name="Cy")
    cy.wire.cut = True
    cy.protocol.on_close(cy.now)
    People(network.hub).ban("Cy", network.now)
    cy.connect()
    network.run(0.5)


def a_stop_in_solo_games(network):
    clients = [network.solo("modern", mode, name=mode) for mode in ("endless", "sprint")]
    clients.append(network.join("Cy"))
    clients[-1].ask(requests.Solo(countdown=0, daily=True))
    for client in clients:
        client.press("drop", gap=0.2)
    network.hub.close_all(network.now)
    network.run(0.1)
    network.crash(clients)


def a_laptop_that_sleeps(network):
    ada = network.solo(mode="zen", delay=0.02)
    network.run(2)
    ada.sleep(8)
    network.run(2)
    ada.press("cw drop")


def duels_that_are_found(network):
    ada, bob, cy, dee = clients = [network.join(name) for name in ("Ada", "Bob", "Cy", "Dee")]
    for client in (ada, bob):
        client.ask(requests.FindMatch())
    network.run_until(lambda: ada.session.rival and ada.running)
    ada.press("drop")
    bob.session.leave()
    network.run(0.5)
    ada.ask(requests.Rename("Adele"))
    cy.ask(requests.FindMatch())
    network.run_until(lambda: cy.session.rival and cy.running)
    for client in (ada, cy):
        client.press("drop", gap=0.2)
    for client in (bob, dee):
        client.ask(requests.FindMatch())
        client.ask(requests.FindMatch(looking=client is dee))
    network.hub.close_all(network.now)
    network.run(0.1)
    network.crash(clients)


def climbs_and_a_boss(network):
    (ada,) = network.room("Ada", mode="climb", options={"delay": 0.04})
    ada.ask(requests.Configure(options={"time_limit": 30}))
    network.start([ada])
    bob = network.join("Bob")
    bob.ask(requests.Join("club"))
    ada.press("drop " * 30, gap=0.1)
    network.run_until(lambda: ada.match.end)
    network.start([ada, bob])
    Rooms(network.hub).end_match("club", network.now)
    ada.ask(requests.Configure(mode="boss"))
    network.start([ada, bob])
    network.run(15)


def games_beside_a_battle(network):
    ada, bob, cy = network.versus("Ada", "Bob", "Cy")
    cy.top_out()
    for comes_back in (True, False):
        cy.ask(requests.Solo("modern", countdown=0, in_room=True))
        cy.press("drop drop", gap=0.3)
        if comes_back:
            cy.session.end_solo()
    bob.top_out()
    network.start([ada, bob])


def practice_between_rooms_and_games(network):
    ada = network.join("Ada")
    for elsewhere in (requests.Join("club"), requests.Solo(countdown=0)):
        for request in (requests.Practise(), requests.Press("drop"), elsewhere):
            ada.ask(request)
    ada.ask(requests.Join("club"))
    for request in (requests.Practise(in_room=True), requests.Ready(), requests.EndSolo()):
        ada.ask(request)
    ada.ask(requests.Practise("lesson"))
    ada.connect()
    network.run(0.2)
    ada.session.leave()
    network.run(0.2)


def a_random_evening(network):
    simulate_evening(seed=3)


SCENES = [
    a_set_with_chat_mutes_and_renames,
    solo_games_between_rooms,
    a_player_with_devices_whose_room_is_renamed,
    a_tournament,
    two_stages,
    lost_connections,
    a_stop_in_solo_games,
    a_laptop_that_sleeps,
    duels_that_are_found,
    climbs_and_a_boss,
    bots_in_a_room_and_on_the_ladder,
    games_beside_a_battle,
    practice_between_rooms_and_games,
    a_random_evening,
]


@pytest.fixture(scope="module")
def replays():
    """By scene: each client's trace, with what the page's session made of it."""
    traces = {}
    for scene in SCENES:
        with recording() as recorded:
            scene(Network())
        traces[scene] = list(recorded)
    in_page = iter(changes_in_the_page([it for each in traces.values() for it in each]))
    return {scene: [(it, next(in_page)) for it in each] for scene, each in traces.items()}


def first_differences(replays, new_session=Session):
    found = {}
    for trace, page_changes in replays:
        for field, step, window, page in differences(trace, page_changes, new_session):
            found.setdefault(field, f"after {step}\n window: {window}\n page: {page}")
    return found


@pytest.mark.parametrize("scene", SCENES)
def test_the_sessions_agree_after_every_step(replays, scene):
    found = first_differences(replays[scene])
    assert not found, "\n".join(f"{field} differs {how}"[:900] for field, how in found.items())


def test_the_traces_hold_every_kind_of_news_that_a_page_reads(replays):
    steps = [step for each in replays.values() for trace, _ in each for step in trace]
    kinds = {type(values[0]) for _, action, *values in steps if action == "receive"}
    unread = {events.ReplayChunk, events.Shared, events.Proof, events.PlayerPage, UnknownRules}
    assert set(get_args(News)) - kinds == unread


def test_both_sessions_stop_at_nonsense(replays):
    trace, _ = replays[a_set_with_chat_mutes_and_renames][0]
    at = next(n for n, step in enumerate(trace) if isinstance(step[-1], events.Snapshot))
    now, _, snapshot = trace[at]
    later = [step for step in trace[at:] if isinstance(step[-1], requests.Message)]
    trace = [*trace[:at], (now, "receive", replace(snapshot, seat=9)), *later]
    found = first_differences(zip([trace], changes_in_the_page([trace]), strict=True))
    assert list(found) == ["lost"], "each client has its own advice, and nothing else differs"


@pytest.mark.parametrize(
    ("scene", "kind", "field"),
    [
        (a_set_with_chat_mutes_and_renames, events.ChatCleared, "announcement"),
        (a_set_with_chat_mutes_and_renames, events.Welcome, "muted"),
        (a_tournament, events.Welcome, "tournament"),
    ],
)
def test_a_planted_difference_is_found(replays, scene, kind, field):
    class Planted(Session):
        """One kind of event leaves one field as it was."""

        def receive(self, news, now):
            before = getattr(self, field)
            super().receive(news, now)
            if isinstance(news, kind):
                setattr(self, field, before)

    assert list(first_differences(replays[scene], Planted)) == [field]
