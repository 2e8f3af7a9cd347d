"""A window that meets a rule set, mode or option of a later release says so, and plays on."""

import pytest

from tests.client.ui.headless_window import start_match
from tetris_client.ui.screens.home.lobby import LobbyScreen
from tetris_client.ui.screens.home.start import StartScreen
from tetris_core.protocol import events
from tetris_core.protocol.requests import Configure, Join, Ready
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions

MADE_UP = {b"league": b"tangle", b"\xa4race": b"\xa4maze", b"messiness": b"crosswind"}
NEXT_VERSION = {b"rules_version\x01": b"rules_version\x02"}
CHANGES = {
    "the rule set tangle": {"rules": "league"},
    "the mode maze": {"mode": "race"},
    "the option crosswind=30": {"options": {"messiness": 30}},
}


def sentence(lacking):
    return f"Upgrade to play: this release lacks {lacking}."


@pytest.fixture
def old_window(open_client):
    """The server uses made-up names to this window, and the real ones to everybody else."""

    def old_window(names=MADE_UP):
        window = open_client("Old", "modern")
        send = window.player.wire.send

        def send_renamed(data):
            for real, made_up in names.items():
                data = data.replace(real, made_up)
            send(data)

        window.player.wire.send = send_renamed
        return window

    return old_window


def assert_is_back_and_says(window, lacking):
    window.wait(0.5)
    assert window.shows(sentence(lacking)) and isinstance(window.app.screen, StartScreen)
    assert window.player.session.in_lobby and window.player.online
    assert len(window.player.received(events.Welcome)) == 1


@pytest.mark.parametrize("lacking", CHANGES)
def test_on_joining_and_then_it_plays_in_another_room(network, old_window, lacking):
    ada, bob = network.room("Ada", "Bob")
    ada.ask(Configure(**CHANGES[lacking]))
    window = old_window()
    window.client.join("club")
    assert_is_back_and_says(window, lacking)
    network.start([ada, bob])
    cy = network.join("Cy")
    cy.ask(Join("den"))
    cy.ask(Ready())
    window.client.join("den")
    start_match(window.wait(0.2))
    assert window.player.running and window.player.match.names == ("Cy", "Old")


@pytest.mark.parametrize("lacking", CHANGES)
def test_when_the_host_changes_to_it(network, old_window, lacking):
    (ada, bob), window = network.room("Ada", "Bob"), old_window()
    window.client.join("club")
    assert window.wait(0.2).room
    ada.ask(Configure(**CHANGES[lacking]))
    assert_is_back_and_says(window, lacking)
    assert network.start([ada, bob])[0].match.names == ("Ada", "Bob")


@pytest.mark.parametrize("lacking", ["the rule set tangle", "the mode maze"])
def test_in_the_list_of_rooms(network, old_window, lacking):
    window = old_window()
    network.room("Ada", **CHANGES[lacking])
    assert not window.wait(1.5).shows("club"), "the first screen does not lead there"
    window.size = (800, 600)
    window.app.open(LobbyScreen(window.client))
    assert window.wait(0.3).check_layout().under("club") == sentence(lacking)


def test_at_the_start_of_a_match_which_the_others_play_on(network, old_window):
    (ada, bob), window = network.room("Ada", "Bob"), old_window(NEXT_VERSION)
    window.client.join("club")
    window.wait(0.2).client.rooms.set_ready(True)
    ada.ask(Ready())
    bob.ask(Ready())
    assert_is_back_and_says(window, "version 2 of the rule set classic")
    network.run_until(lambda: ada.running and bob.running, most=4)
    bob.top_out()
    assert ada.match.end.result.winners == (0,)


def test_at_the_start_of_a_game_alone(old_window):
    window = old_window(NEXT_VERSION)
    window.client.play_solo()
    assert_is_back_and_says(window, "version 2 of the rule set modern")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("names", "lacking"),
    [(MADE_UP, "the rule set tangle"), (NEXT_VERSION, "version 2 of the rule set league")],
)
def test_a_tournament_does_not_wait_for_it(network, old_window, names, lacking):
    actions, window = TournamentActions(network.hub), old_window(names)
    actions.create("Cup", Configure("league", first_to=2), Terms("round_robin", 300))
    window.client.join("Cup")
    ada, bob = network.join("Ada"), network.join("Bob")
    for client in (ada, bob):
        client.ask(Join("Cup"))
    actions.start_in_order("Cup", [])
    said = False
    for _ in range(60):
        said = window.wait(0.9).shows(sentence(lacking)) or said
        if (
            ada.running
            and ada.match.seat is not None
            and bob.match
            and bob.match.id == ada.match.id
        ):
            bob.top_out()
        if ada.session.tournament.state == "finished":
            break
    assert said and ada.session.tournament.state == "finished"
    assert len(window.player.received(events.Start)) <= 1 and window.player.session.in_lobby
