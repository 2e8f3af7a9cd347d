"""The name of someone who has given none."""

from contextlib import closing

import pytest

from tetris_client.cli.nickname import own_nickname
from tetris_client.net.address import Address
from tetris_client.net.connector import Connector
from tetris_client.ui.client.choices import FILE_NAME, Choices


def player_on_own_server(folder, name):
    with closing(Connector(folder, None, name).connect(None)) as link:
        return link.session.welcome.player, link.session.name


def test_it_is_made_up_and_stays_the_same(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGNAME", "mia.novak")
    first, second = (own_nickname(tmp_path, Choices(tmp_path / FILE_NAME)) for _ in range(2))
    assert first == second and first.istitle() and len(first.split()) == 2


@pytest.mark.slow
def test_whoever_played_under_their_login_name_stays_the_same_player(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGNAME", "mia.novak")
    player, _ = player_on_own_server(tmp_path, "mia.novak")
    nickname = own_nickname(tmp_path, Choices(tmp_path / FILE_NAME))
    assert player and player_on_own_server(tmp_path, nickname) == (player, nickname)


def test_they_stay_the_same_player_on_a_server_that_they_have_played_on(
    tmp_path, monkeypatch, server
):
    def player_there(name):
        with closing(
            Connector(tmp_path, None, name).connect(Address.parse(server.address))
        ) as link:
            link.wait_for_welcome()
            return link.session.welcome.player

    monkeypatch.setenv("LOGNAME", "mia.novak")
    player = player_there("mia.novak")
    assert player_there(own_nickname(tmp_path, Choices(tmp_path / FILE_NAME))) == player
