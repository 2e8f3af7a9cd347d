"""A tournament with a password, and an entrant who has no token."""

import pytest

from tests.tournament.test_running import actions, cup, enter
from tetris_core.protocol.requests import Configure, Join
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.players.room_password import SALT_BYTES
from tetris_server.rooms.settings import HashedChange


@pytest.mark.parametrize("token", ["a token that is long enough", None])
def test_after_a_restart_a_name_alone_does_not_open_it(network, token):
    (ada,) = enter(network, ["Ada"], start=False, token=token, keep_seat=True)
    locking = HashedChange.slowly(Configure(password="sesame"), bytes(SALT_BYTES))
    actions(network).configure("Cup", locking, Terms())
    network.run(2)
    network.crash([ada])
    assert ada.session.in_lobby == (token is None)
    assert ada.ask(Join("Cup")) == (None if token else "wrong_password")
    assert ada.ask(Join("Cup", password="sesame")) is None
    assert cup(network).entrants.player_of(0).name == "Ada"
    assert len(cup(network).record.entrants) == 1
