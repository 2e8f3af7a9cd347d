"""Forgetting on a real server: no byte of its folder keeps the name, and nobody else is touched."""

import io
import json
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress

import pytest

from testbed.commands import HURRIED, Server, run, wait_until
from tests.core.replay.samples import scripted
from tests.released.organiser import all_results, api_of, wait_for_voidings
from tests.released.releases import SECOND
from tests.released.wire import Api, PingingClient
from tetris_core.protocol.names import name_key
from tetris_core.replay import Replay, verify
from tetris_core.replay.reader import unpack
from tetris_core.replay.renaming import names_in

FIRST_NAME, NAME, MERGED, COVER = "Quillon", "Zephyrine", "Xanthippe", "Wrenna 🩷"
NAMES = (FIRST_NAME, NAME, MERGED, COVER)


def traces(folder, names):
    """The files that hold any of the names, in any case or encoding that the server writes."""
    spellings = {it for name in names for it in (name, name_key(name), json.dumps(name)[1:-1])}
    wanted = {it.encode().lower() for it in spellings}
    wanted |= {name_key(name).encode().hex().encode() for name in names}
    found = set()
    for path in filter(lambda it: it.is_file(), folder.rglob("*")):
        data = path.read_bytes() + path.name.encode()
        if ".replay" in path.name and path.stat().st_size:
            data += unpack(io.BytesIO(path.read_bytes()), salvage=True)[0]
        # The test bed keeps the server's standard error in the folder, as "log".
        if path.name != "log" and any(it in data.lower() for it in wanted):
            found.add(path.name)
    return found


def statuses(folder):
    files = (folder / "replays").glob("*.replay")
    return {it.name: verify(Replay.from_bytes(it.read_bytes())).status for it in files}


def key_of(server):
    return Api(server.port, (server.folder / "admin.key").read_text(encoding="ascii").strip())


def connect(server, name, device=None):
    return PingingClient(server.port, name, lambda _: (device or name).encode().hex().ljust(16))


def finish(api, *path):
    api.send("DELETE", *path)
    return wait_until(lambda: (it := api.get("forgetting"))["finished"] and it, "the forgetting")


def play_solo(client):
    client.ask("start", type="solo", countdown=0)
    for _ in range(20):
        client.send(type="press", key="drop")
    return client.receive("saved")["match"]


def begin_match(clients, room):
    for client in clients:
        client.ask("room", type="join", room=room)
    for client in clients:
        client.send(type="ready")
    (match,) = {client.receive("start")["match"] for client in clients}
    return match


def test_a_child_is_forgotten_in_the_middle_of_an_evening(server, tmp_path):
    api, backup = key_of(server), tmp_path / "backup"
    with connect(server, MERGED) as other_device:
        removed = play_solo(other_device)
    with ExitStack() as stack:
        bob, cy = (stack.enter_context(connect(server, name)) for name in ("Bob", "Cy"))
        stack.enter_context(suppress(OSError))  # The server hangs up on the child first.
        child = stack.enter_context(connect(server, FIRST_NAME))
        play_solo(child)
        child.ask("welcome", type="rename", name=NAME)
        api.send("POST", "merges", player=MERGED, into=NAME)
        api.send("POST", "renamings", player=NAME, name=COVER)
        api.send("POST", "mutes", player="Cy")
        api.send("POST", "tournaments", name=f"{NAME}'s cup")
        api.send("POST", "rooms", name=f"{NAME}'s party")
        match = begin_match([child, bob, cy], NAME)
        child.ask("chat", type="say", text="my secret")
        bob.send(type="say", text=f"well done {NAME.upper()}!")
        wait_until(lambda: len(api.get("overview")["log"]) == 7, "the chat")
        api.send("POST", "mutes", player=NAME)
        cut = server.folder / "replays" / "20200102-030405-modern-0123abcd.replay"
        cut.write_bytes(scripted("drop 700", names=("Bob", FIRST_NAME))[:-4])
        assert run(tmp_path, "tetris-server", "--dir", server.folder, "--backup", backup).stdout
        (server.folder / "replays" / f"{removed}.replay").unlink()
        audit = server.folder / "tetris-server.audit.log"
        shutil.copy(audit, f"{audit}.1")
        control = {cut.name, audit.name, f"{audit.name}.1", f"{match}.replay.part"}
        assert traces(server.folder, NAMES) > control | {"tetris-server.db-wal"}
        assert traces(backup, NAMES) > {"tetris-server.db", cut.name, f"{removed}.replay"}
        printed = len(server.log.read_bytes())

        answer = finish(api, "players", COVER)

        assert (answer["players"], answer["replays"], answer["backup"]) == (1, 2, str(backup))
        assert traces(server.folder, [*NAMES, "my secret"]) == set()
        assert "'Bob': well done Anonymous!" in audit.read_text(encoding="utf-8")
        overview = api.get("overview")
        assert not any(name in json.dumps(overview, ensure_ascii=False) for name in NAMES)
        assert overview["mutes"] == ["Cy"] and api.get("hidden-names") == {"names": []}
        assert {it["name"] for it in overview["rooms"]} == {"Anonymous", "Anonymous's party"}
        farewell = child.receive("error")
        assert (farewell["code"], farewell["fatal"]) == ("no_player", True)
        assert bob.receive("renamed")["name"] == "Player 1"
        cy.send(type="leave")
        assert bob.receive("saved")["match"] == match
    file = server.folder / "replays" / f"{match}.replay"
    assert names_in(file.read_bytes()) == ("Player 1", "Bob", "Cy")
    assert sorted(statuses(server.folder).values()) == ["incomplete", "ok", "ok"]
    assert not any(name.encode() in server.log.read_bytes()[printed:] for name in NAMES)
    assert run(tmp_path, "tetris-server", "--dir", server.folder, "--backup", backup).stdout
    assert traces(server.folder, NAMES) == traces(backup, NAMES) == set()
    assert statuses(backup) == statuses(server.folder) | {f"{removed}.replay": "ok"}
    with connect(server, NAME, device="another child's") as namesake:
        assert namesake.welcome["name"] == NAME
        history = namesake.ask("rankings", type="fetch_rankings", board="history", name=NAME)
        assert history["entries"] == []


def ratings(folder):
    with closing(sqlite3.connect(folder / "tetris-server.db")) as db:
        return db.execute("SELECT * FROM ratings ORDER BY player, rules").fetchall()


def anonymous(results, names):
    def placing(it):
        return it | {"name": "Anonymous", "hidden": True} if it["name"] in names else it

    return [it | {"players": list(map(placing, it["players"]))} for it in results]


CLASS = ("Оля", "ゆき", "Théo", "Typo", "Troll", "Pest", "Kenji", "Dmitri", "Sana", "Ιάσων")


@pytest.mark.slow
def test_a_class_is_forgotten_in_an_upgraded_folder_and_the_rest_stays(tmp_path):
    with SECOND.serve(tmp_path, "first start") as server:
        api = api_of(SECOND, server)
        wait_for_voidings(SECOND, api)
        api.send("POST", "merges", player="Typo", into="Théo")
        api.send("POST", "merges", player="Zoë", into="Оля")
        rows = "".join(f"{name},4B\n" for name in CLASS if name != "Typo")
        api.fetch("POST", "roster", f"Name,Class\n{rows}Ada,4C\n".encode())
        names = (*CLASS, "Zoë")
        results, before = all_results(api), ratings(server.folder)
        cup, verdicts = api.get("tournaments", "Spring cup"), statuses(server.folder)
        assert "tetris-server.v2.db" in traces(server.folder, names)

        answer = finish(api, "classes", "4b")

        assert (answer["players"], answer["removed_copies"]) == (9, ["tetris-server.v2.db"])
        assert traces(server.folder, names) == set()
        assert statuses(server.folder) == verdicts
        assert all_results(api) == anonymous(results, names)
        places = [(it["place"], it["sets_won"]) for it in cup["standings"]]
        after = api.get("tournaments", "Spring cup")["standings"]
        assert [(it["place"], it["sets_won"]) for it in after] == places
        assert ratings(server.folder) == before
        rated = [it for it in results if it["ranked"] and len(it["players"]) > 1]
        for result in [it for it in rated if not it["voided"]][-3:]:
            api.send("POST", "voided-matches", match=result["match"])
            assert ratings(server.folder) != before
            api.send("DELETE", "voided-matches", result["match"])
        assert ratings(server.folder) == before
        with SECOND.connect(server, "Ada") as ada:
            for query in (it["query"] for it in SECOND.answers["rankings"]):
                entries = ada.ask("rankings", type="fetch_rankings", **query)["entries"]
                assert "Anonymous" not in json.dumps(entries)


@pytest.mark.parametrize("step", ["settle", "clean_logs", "clean_some", "purge_database"])
@pytest.mark.slow
def test_the_next_start_finishes_what_a_crash_cut_short(tmp_path, monkeypatch, step):
    folder, hooks = shutil.copytree(SECOND.server_folder, tmp_path / "server"), tmp_path / "hooks"
    hooks.mkdir()
    (hooks / "sitecustomize.py").write_text(CRASH.format(step=step), encoding="utf-8")
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(hooks), prepend=":")
        server = Server(folder, timings=HURRIED)
    with pytest.raises(ConnectionError):
        api_of(SECOND, server).send("DELETE", "players", "ゆき")
    assert server.process.wait() == 9 and traces(folder, ["ゆき"])
    server = Server(folder, timings=HURRIED)
    try:
        wait_until(lambda: api_of(SECOND, server).get("forgetting")["finished"], "the forgetting")
        assert traces(folder, ["ゆき"]) == set()
    finally:
        assert server.stop() == 0


CRASH = """
import os
from tetris_server.forgetting.files import FolderCleaner

async def crash(self, *_):
    await self._worker.catch_up()
    os._exit(9)

FolderCleaner.{step} = crash
"""
