"""Forgetting, in the hub's memory and its documents. tests/e2e searches a real server's folder."""

import gc
from itertools import islice
from types import FunctionType, ModuleType

import pytest
from msgspec import Struct, structs

from testbed.network import Network
from tetris_core.protocol import events
from tetris_core.protocol.requests import Configure, FetchRankings, Join, Leave, Mute, Say
from tetris_core.replay import verify
from tetris_server.organiser.forgetting import forget, mentions_of, names_of
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.players.mentions import Mentions
from tetris_server.players.person import guest_id

NAME = "Zephyrine"


@pytest.fixture
def network():
    return Network()


def forget_player(network, name=NAME):
    hub, mentions = network.hub, Mentions()
    person = hub.registry.named(name)
    list(mentions_of(hub, person.ids, names_of(person), mentions))
    list(forget(hub, person.ids, mentions, lambda: network.now))
    network.run(1)
    assert hub.bugs == 0


def traces(network):
    """Every text with the name that the hub can reach or has saved, and what holds it."""
    found, seen = [], set()
    waiting = [(network.hub, "hub"), (network.documents, "documents")]
    while waiting:
        item, path = waiting.pop()
        is_outside = type(item).__module__.startswith(("testbed", "logging"))
        if id(item) in seen or is_outside or isinstance(item, type | ModuleType):
            continue
        seen.add(id(item))
        if isinstance(item, str | bytes | bytearray):
            found += [path] if NAME.lower() in repr(item).lower() else []
            continue
        # The collector is not shown a dict's keys if all are text, nor some structs' fields.
        parts = [*gc.get_referents(item), *(item if isinstance(item, dict) else ())]
        parts += structs.astuple(item) if isinstance(item, Struct) else ()
        parts = item.__closure__ or () if isinstance(item, FunctionType) else parts
        waiting += [(part, f"{path} {type(item).__name__}") for part in parts]
    return found


@pytest.mark.parametrize("token", [{}, {"token": None}], ids=["a player", "a guest"])
def test_a_match_goes_on_with_an_anonymous_seat(network, token):
    child = network.join(NAME, **token)
    clients = [child, network.join("Bob"), network.join("Cy")]
    for client in clients:
        client.ask(Join(NAME))
    _, bob, cy = network.start(clients)
    child.ask(Say("my secret"))
    bob.ask(Say(f"go, {NAME.lower()}!"))
    cy.ask(Mute(NAME, True))
    People(network.hub).mute(NAME)
    People(network.hub).close_door()
    network.run(12)
    assert traces(network)
    forget_player(network)
    assert traces(network) == []
    assert child.received(events.Error)[-1].code == "no_player"
    assert [(it.name, it.text) for it in bob.session.chat] == [("Bob", "go, Anonymous!")]
    assert (bob.session.room.name, cy.session.muted) == ("Anonymous", ())
    cy.ask(Leave())
    network.run_until(lambda: network.archive.finished)
    replay, stored = network.archive.replay(), network.archive.finished[0]
    assert [it.name for it in replay.header.players] == ["Player 1", "Bob", "Cy"]
    assert (verify(replay).status, stored.room, stored.ranked) == ("ok", "Anonymous", False)


def test_rooms_that_they_have_left_keep_nothing(network):
    rooms = Rooms(network.hub)
    rooms.open("club", Configure(first_to=3))
    child, bob = network.versus(NAME, "Bob")
    child.ask(Leave())
    network.run_until(lambda: network.archive.finished)
    child.ask(Join("another"))
    network.join("Cy").ask(Join("another"))
    rooms.remove("another", NAME, network.now)
    child.ask(Join("locked", password="sesame"))
    child.wire.hang_up()
    network.run_until(lambda: not network.hub.lobby.named("locked"))
    forget_player(network)
    assert traces(network) == []
    assert bob.session.room.name == "club"


@pytest.mark.parametrize("restart", [False, True])
def test_a_tournament_goes_on_under_another_name(network, restart):
    cup = f"{NAME}'s cup"
    TournamentActions(network.hub).create(cup, Configure(first_to=2), Terms("knockout", 120))
    clients = [network.join(name) for name in (NAME, "Bob", "Cy", "Dee")]
    for client in clients:
        client.ask(Join(cup))
    network.hub.tournaments.named(cup).start(range(4))
    network.run_until(lambda: all(client.match and client.running for client in clients))
    if restart:
        network.crash(clients[1:])
    forget_player(network)
    network.run(10)
    assert traces(network) == []
    network.crash(clients[1:])
    tournament = network.hub.tournaments.named("Anonymous's cup")
    assert [it.name for it in tournament.record.entrants] == ["Anonymous 1", "Bob", "Cy", "Dee"]
    assert [(it.winner, it.forfeit) for it in tournament.progress.decided] == [(3, True)]
    assert [pair.pairing.players for pair in tournament.seating.in_play] == [(1, 2)]


@pytest.mark.parametrize("steps", range(1, 6))
def test_a_tournament_that_finishes_between_two_steps_keeps_no_name(network, steps):
    hub, mentions = network.hub, Mentions()
    TournamentActions(hub).create("Cup", Configure(first_to=2), Terms("knockout", 120))
    clients = [network.join(name) for name in (NAME, "Bob")]
    for client in clients:
        client.ask(Join("Cup"))
    hub.tournaments.named("Cup").start(range(2))
    network.run_until(lambda: all(client.match and client.running for client in clients))
    clients[1].top_out()
    person = hub.registry.named(NAME)
    list(mentions_of(hub, person.ids, names_of(person), mentions))
    work = forget(hub, person.ids, mentions, lambda: network.now)
    list(islice(work, steps))
    network.run(10)
    list(work)
    network.run(10)
    assert hub.tournaments.named("Cup").record.state == "finished"
    (placings,) = hub.final_places.by_id.values()
    assert [it.name.split()[0] for it in placings.places] == ["Bob", "Anonymous"]
    assert traces(network) == []


def test_their_device_cannot_bring_them_back_and_a_new_guest_is_someone_new(network):
    child = network.join(NAME)
    forget_player(network)
    child.connect()
    network.run(1)
    assert network.hub.registry.named(NAME) is None
    network.join("Guest", token=None)
    forget_player(network, "Guest")
    network.join("Guest", token=None).ask(FetchRankings("history", name="Guest"))
    registry = network.hub.registry
    assert registry.named("Guest").id == registry.id_shown_as("Guest") != guest_id("Guest")


@pytest.mark.parametrize(
    "text, redacted",
    [
        ("Ada, ADA and ada's", "Anonymous, Anonymous and Anonymous's"),
        ("Adam of Canada", "Adam of Canada"),
        ("Ada 2 beat Ada 23", "Ada 2 beat Anonymous 23"),
        ("ゆきちゃん、がんばれ", "Anonymousちゃん、がんばれ"),
        ("hi Mia 🩷! Mia is another", "hi Anonymous! Mia is another"),
        (r"""banned 'O\'N "x"'""", "banned 'Anonymous'"),
        ("abcdefghijklmnopqrstuv 2", "Anonymous 2"),
    ],
)
def test_a_name_is_found_as_whole_words(text, redacted):
    mentions = Mentions(["Ada", "ゆき", "Mia 🩷", 'O\'N "x"', "abcdefghijklmnopqrstuvwx"])
    mentions.spare("Ada 2")
    assert (mentions.redact(text), mentions.found_in(text)) == (redacted, text != redacted)
