"""What the game's page relies on in a greeting, and in a welcome."""

import math

import pytest

from tetris_core.protocol import events, requests
from tetris_server.organiser.names import Names
from tetris_server.organiser.people import People

TOKEN = "the token of a tablet"


def test_a_closed_door_lets_a_visitor_learn_of_a_player_who_may_come_in(network):
    network.join("Ada", token=TOKEN)
    People(network.hub).close_door()
    visitor = network.join("visitor", token=TOKEN, role="visitor")
    assert [player.name for player in visitor.session.welcome.players] == ["Ada"]
    assert network.join("visitor", token="the token of another", role="visitor").fatal()
    assert network.join("Ben", token=TOKEN).session.lost_code == "door_closed"


@pytest.mark.parametrize("name", ["Ada", "W" * 24])
def test_the_name_that_was_asked_for_leads_to_the_devices_numbered_player(network, name):
    network.join(name, token="the token of another")
    numbered = network.join(name, token=TOKEN).session.welcome
    network.hub.registry.get(numbered.player).asked = ""  # As after the migration.
    again = network.join(name, token=TOKEN, if_owned="refuse")
    assert again.session.welcome.player == numbered.player
    typed = network.join(name, token=TOKEN, if_owned="refuse", typed=True)
    assert typed.session.lost_code == "name_owned"


def test_a_player_whose_name_stays_still_hears_of_new_rules_for_it(network):
    def choose(policy):
        list(Names(network.hub).change_policy(policy, None, lambda: network.now))
        network.run(0.1)
        return ada.session.welcome

    (ada,) = network.room("Ada")
    nicknamed = choose("nicknames")
    waiting = choose("approved")
    assert (nicknamed.name_fixed, nicknamed.awaiting) == (True, None)
    assert (waiting.name, waiting.name_fixed, waiting.awaiting) == (nicknamed.name, False, "Ada")
    choose("approved")
    assert len(ada.received(events.Welcome)) == 3 and ada.session.room.name == "club"


@pytest.mark.parametrize(("version", "das"), [(-1, 90), (1, math.nan), (1, math.inf), (1, 1e300)])
def test_controls_that_would_spoil_every_later_welcome_are_not_kept(network, version, das):
    ada = network.join("Ada", token=TOKEN)
    ada.ask(requests.KeepControls(requests.Controls(version, {"das": das})))
    assert network.join("Ada", token=TOKEN).session.welcome.controls is None
