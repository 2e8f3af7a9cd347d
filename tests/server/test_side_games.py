"""Playing alone beside a room's battle."""

from tetris_core.protocol import events
from tetris_core.protocol.requests import Begin, Join, Leave, Ready, Solo
from tetris_server.organiser.rooms import Rooms

BESIDE = Solo("modern", countdown=0, in_room=True)


def out_and_alone(network):
    ada, bob, cy = network.contested("Ada", "Bob", "Cy")
    assert cy.ask(BESIDE) == "not_allowed"
    cy.top_out()
    assert cy.ask(BESIDE) is None
    network.run(0.5)
    return ada, bob, cy


def test_whoever_is_out_plays_alone_with_the_match_in_a_corner_and_is_called_back(network):
    ada, bob, cy = out_and_alone(network)
    cy.events.clear()
    cy.press("drop drop")
    ada.press("drop", gap=0.5)
    corner = cy.session.corner
    assert (cy.session.room.name, cy.match.confirmed(0).status.pieces) == ("club", 2)
    assert (corner.playing, [it.name for it in corner.boards]) == (2, ["Ada", "Bob"])
    assert corner.boards[0].well == ada.match.game.well.stack
    bob.top_out()
    network.run(0.5)
    assert cy.session.corner == events.Corner(winners=("Ada",))
    assert {it.seat for it in cy.received(events.Snapshot)} == {0} and not cy.match.end
    assert ada.match.end.ranked and ada.match.end.result.standings[2].place == 3
    network.start([ada, bob])
    assert (cy.match.id, cy.match.seat, cy.session.corner) == (ada.match.id, 2, None)
    assert [it.header.setup.seats for it in network.archive.finished] == [3, 1]


def test_going_back_shows_the_match_or_its_result(network):
    ada, bob, cy = out_and_alone(network)
    cy.session.end_solo()
    network.run(0.2)
    assert (cy.match.id, cy.match.seat, cy.match.end) == (ada.match.id, 2, None)
    assert not cy.session.member.ready
    cy.ask(BESIDE)
    bob.top_out()
    cy.session.end_solo()
    network.run(0.2)
    assert cy.match.end == ada.match.end


def test_a_latecomer_plays_alone_and_then_next(network):
    ada, bob = network.versus()
    cy = network.join("Cy")
    cy.ask(Join("club"))
    assert (cy.match.seat, cy.ask(BESIDE), cy.ask(BESIDE)) == (None, None, None)
    bob.top_out()
    network.start([ada, bob])
    assert cy.match.seat == 2


def test_a_spectator_plays_on_through_the_next_match(network):
    ada, bob = network.room("Ada", "Bob")
    eve = network.join("Eve")
    eve.ask(Join("club", watch=True))
    eve.ask(BESIDE)
    alone = eve.match.id
    bob.ask(Ready())
    ada.ask(Begin())
    network.run(1)
    assert (eve.match.id, eve.session.corner.playing) == (alone, 2)


def test_it_outlasts_a_dropped_link_and_the_organisers_ending_the_match(network):
    _, _, cy = out_and_alone(network)
    cy.press("drop")
    alone = cy.match.id
    cy.connect()
    network.run(0.6)
    assert (cy.match.id, cy.session.corner.playing, cy.session.member.ready) == (alone, 2, True)
    Rooms(network.hub).end_match("club", network.now)
    network.run(0.5)
    assert not cy.match.end and cy.session.corner.playing == 0


def test_leaving_or_a_shutdown_gives_it_a_result(network):
    ada, bob, cy = out_and_alone(network)
    cy.press("drop")
    cy.ask(Leave())
    bob.top_out()
    bob.ask(BESIDE)
    network.run(0.2)
    bob.press("drop")
    network.hub.stop_matches(network.now)
    outcomes = [it.result.standings[0].outcome for it in network.archive.finished]
    assert outcomes == ["left", "survived", "stopped"] and not network.archive.parts
    assert ada.match.end and not network.hub.bugs
