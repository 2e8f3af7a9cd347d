"""What is stored of a room's password, and what checking one costs the ticks."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from testbed.network import Network
from tests.released.releases import SECOND
from tetris_core.protocol.requests import Configure, Join, Ready
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.room_password import RoomPassword, quick_digest
from tetris_server.rooms.settings import HashedChange
from tetris_server.session.password_checks import MAX_HELD
from tetris_server.storage.database import database_file
from tetris_server.storage.folder import DATABASE, open_folder

SALT = bytes(16)


@pytest.fixture
def hashes(monkeypatch):
    """A list that grows with each slow hash. They are made quick, for the sake of the tests."""
    made, scrypt = [], hashlib.scrypt

    def counted(password, **costs):
        made.append(password)
        return scrypt(password, **costs | {"n": 2})

    monkeypatch.setattr(hashlib, "scrypt", counted)
    return made


@pytest.fixture
def restarted(hashes):
    """A server that has only the stored hash of the password of its room, Den."""
    network = Network()
    Rooms(network.hub).open("Den", HashedChange.slowly(Configure(password="sesame"), SALT))
    assert b"sesame" not in b"".join(network.documents.values())
    network.crash([])
    hashes.clear()
    return network


def test_the_stored_form_is_scrypt_of_sha_256_with_the_salt():
    digest = hashlib.sha256("très".encode()).digest()
    expected = hashlib.scrypt(digest, salt=b"s" * 16, n=2**14, r=8, p=1, dklen=32)
    stored = RoomPassword.hashed_slowly("très", b"s" * 16).stored
    assert stored == f"scrypt-16384-8-1${'73' * 16}${expected.hex()}"


def test_a_players_room_costs_one_slow_hash_and_no_guess_waits_for_it(hashes):
    network = Network()
    network.join("Ada").ask(Join("Den", password="sesame"))
    ben = network.join("Ben")
    assert ben.ask(Join("Den", password="guess")) == "wrong_password"
    assert ben.ask(Join("Den", password="sesame")) is None
    network.run(2)
    assert len(hashes) == 1


def test_a_class_costs_one_slow_hash_and_each_ones_requests_keep_their_order(restarted, hashes):
    pupils = [restarted.join(f"Pupil {number}") for number in range(30)]
    for pupil in pupils:
        pupil.send(Join("Den", password="sesame"))
    pupils[0].send(Ready())
    restarted.run(1)
    assert [it.ready for it in pupils[0].session.room.members] == [True] + [False] * 29
    assert restarted.join("Eve").ask(Join("Den", password="guess")) == "wrong_password"
    assert len(hashes) == 1


def test_a_guesser_waits_behind_their_own_guesses_and_is_limited(restarted, hashes):
    guessers = [restarted.join(f"Eve {number}", address="192.0.2.1") for number in range(20)]
    ada = restarted.join("Ada", address="192.0.2.2")
    for number, guesser in enumerate(guessers):
        guesser.send(Join("Den", password=f"guess {number}"))
    ada.send(Join("Den", password="sesame"))
    restarted.run(0.5)
    assert ada.session.room and len(hashes) == 2
    assert {it.session.refusal.code for it in guessers} == {"wrong_password"}


def test_a_guess_past_the_limit_or_from_someone_who_has_gone_costs_nothing(restarted, hashes):
    eve = restarted.join("Eve")
    for number in range(8):
        eve.send(Join("Den", password=f"guess {number}"))
    restarted.run(1)
    assert eve.session.refusal.code == "too_fast" and len(hashes) == 5
    gone = [restarted.join(f"Gone {number}") for number in range(10)]
    for number, client in enumerate(gone):
        client.send(Join("Den", password=f"other {number}"))
        client.wire.hang_up()
    restarted.run(1)
    assert len(hashes) <= 6


def test_only_so_many_requests_wait_behind_a_check(restarted, monkeypatch):
    monkeypatch.setattr(RoomPassword, "learn", lambda *_: None)
    ada = restarted.join("Ada")
    ada.send(Join("Den", password="sesame"))
    assert [ada.ask(Ready()) for _ in range(MAX_HELD)] == [None] * (MAX_HELD - 1) + ["busy"]


def settings_in(file, key):
    with closing(sqlite3.connect(file)) as db:
        (data,) = db.execute("SELECT data FROM documents WHERE key = ?", (key,)).fetchone()
        return json.loads(data)["settings"]


@pytest.mark.parametrize("crash", [False, True])
def test_an_upgrade_leaves_no_password_in_any_file(tmp_path, monkeypatch, crash):
    folder, key = shutil.copytree(SECOND.server_folder, tmp_path / "club"), "room/клуб/friday"
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        with db:
            db.execute("INSERT INTO documents VALUES ('room/x', ?)", (b"long gone " * 90_000,))
        with db:
            db.execute("DELETE FROM documents WHERE key = 'room/x'")
    before = settings_in(folder / DATABASE, key)

    def holding(text):
        return [it.name for it in folder.glob("tetris*") if text.encode() in it.read_bytes()]

    assert holding("long gone") == holding("très secret") == [DATABASE]
    if crash:
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(database_file, "_vacuum", lambda *_: 1 / 0)
            with open_folder(folder):
                pass
    with open_folder(folder):
        assert holding("long gone") == holding("s secret") == []
    password = RoomPassword.from_stored(settings_in(folder / DATABASE, key)["password"])
    assert password.test_slowly(quick_digest("très secret"))
    assert settings_in(folder / DATABASE, "room/empty")["password"] is None

    kept = settings_in(folder / "tetris-server.v2.db", key)
    assert len(kept["password"]) > 20 and kept | {"password": "très secret"} == before
    assert settings_in(folder / "tetris-server.v2.db", "room/empty")["password"] == ""
