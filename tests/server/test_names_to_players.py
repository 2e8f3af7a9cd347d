"""The upgrade's players, in the cases that the recorded folders do not have."""

import json
import sqlite3

import pytest

from testbed.network import Network
from tetris_server.organiser.likely_pairs import LikelyPair, likely_pairs
from tetris_server.organiser.names import Names
from tetris_server.players.secrets import token_hash
from tetris_server.storage.database import schema

LONG = "Wolfeschlegelsteinhausen"
OLD, NEW, OTHER = "the old phone's token", "the new phone's token", "somebody else's token"


def person(token):
    return token_hash(token).hex()


def orders(**given):
    return {"bans": {}, "mutes": {}, "renamings": {}, "admitted": []} | given


@pytest.fixture
def upgraded(monkeypatch):
    def upgrade(names, **documents):
        db = sqlite3.connect(":memory:")
        with monkeypatch.context() as patch:
            patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:2])
            schema.migrate(db)
        with db:
            for name, token in names.items():
                row = name.lower(), token_hash(token), name
                db.execute("INSERT INTO names VALUES (?, ?, ?)", row)
            for key, document in documents.items():
                row = key.replace("_", "/"), json.dumps(document).encode()
                db.execute("INSERT INTO documents VALUES (?, ?)", row)
        schema.migrate(db)
        network = Network()
        network.documents = dict(db.execute("SELECT key, data FROM documents"))
        network.crash([])
        return network

    return upgrade


def name_given(network, name, token):
    return network.join(name, token=token).session.name


@pytest.mark.parametrize("name", ["Ada", LONG])
def test_a_numbered_name_stays_its_devices_and_is_pointed_out(upgraded, name):
    second = f"{name[:22]} 2"
    network = upgraded({name: OLD, second: NEW})
    assert [name_given(network, name, token) for token in (NEW, OLD)] == [second, name]
    assert set(filter(None, likely_pairs(network.hub.registry))) == {
        LikelyPair(second, name, "numbered")
    }


def test_a_second_tabs_name_is_a_player_of_its_own_and_the_plain_one_is_chosen(upgraded):
    network = upgraded({"Ada": OLD, "Ada 2": OLD})
    ada = network.join("Ada", token=OLD)
    assert (ada.session.name, len(ada.session.welcome.players)) == ("Ada", 2)


@pytest.mark.parametrize("names", [{"Typo": OLD}, {"Typo": OLD, "Theo": OLD}])
def test_a_renaming_holds_and_can_be_undone_whether_or_not_they_had_come_back(upgraded, names):
    renamings = {person(OLD): {"old": "Typo", "new": "Theo"}}
    network = upgraded(names, moderation=orders(renamings=renamings))
    assert name_given(network, "Typo", OLD) == "Theo" and len(list(network.hub.registry)) == 1
    Names(network.hub).undo_rename("Theo", network.now)
    assert name_given(network, "Theo", OLD) == "Typo"


def test_a_ban_covers_every_name_of_its_token_and_a_bot_with_none(upgraded):
    bans = {person(OLD): {"name": "Cy"}, "name bot": {"name": "Bot"}}
    network = upgraded({"Cy": OLD, "Angel": OLD, "Ada": OTHER}, moderation=orders(bans=bans))
    tries = [("Angel", OLD), ("New", OLD), ("Bot", None), ("Ada", OTHER)]
    assert [network.join(it, token=token).fatal() for it, token in tries] == ["banned"] * 3 + [None]


def test_an_entrant_who_moved_by_a_seat_code_is_herself_on_both_devices(upgraded):
    cup = {
        "name": "Cup", "format": "knockout",
        "settings": {"rules": "modern", "mode": "endless", "speed": 1, "seats": 2, "password": ""},
        "entrants": [{"person": person(NEW), "name": "Maya", "bot": False}],
    }  # fmt: skip
    network = upgraded({"Maya": OLD}, tournament_cup=cup)
    for token in (OLD, NEW):
        maya = network.join("Maya", token=token)
        assert (maya.session.name, maya.session.room.name) == ("Maya", "Cup")


def test_a_token_that_once_played_under_a_name_does_not_get_it_back(upgraded):
    cup = {
        "name": "Cup", "format": "knockout", "state": "finished",
        "settings": {"rules": "modern", "mode": "endless", "speed": 1, "seats": 2, "password": ""},
        "entrants": [{"person": person(it), "name": name, "bot": False}
                     for it, name in ((OLD, "Maya"), (OTHER, "Sam"))],
    }  # fmt: skip
    bans = {person(OLD): {"name": "Maya"}}
    network = upgraded({"Maya": NEW}, tournament_cup=cup, moderation=orders(bans=bans))
    assert [network.join("Maya", token=it).fatal() for it in (OLD, NEW)] == ["banned", None]
    assert len(network.hub.registry.named("Maya").devices) == 1
