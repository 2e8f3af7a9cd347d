"""Voiding and hiding, held against a server that never had the match or the name."""

import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial

import pytest
from msgspec import structs

from testbed.memory_archive import (
    MemoryArchive,
    empty_registry,
)
from tests.released.releases import FIRST
from tests.server.results import solo, versus
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.setup import Setup
from tetris_core.protocol.events import Best, Start
from tetris_core.protocol.requests import FetchRankings
from tetris_server.match.bests import Bests
from tetris_server.players.audit import AuditLog
from tetris_server.players.person import guest_id
from tetris_server.players.refusal import Refusal
from tetris_server.storage.folder import open_folder
from tetris_server.storage.rankings import corrections, rerating
from tetris_server.storage.result_store import ResultStore
from tetris_server.storage.startup import read_startup_state
from tetris_server.storage.worker import StorageWorker

NAMES = "ABCDEF"
ALONE = Setup.newest("classic", "endless")


class Club:
    def __init__(self, matches=()):
        self.archive, self.bests, self.audit = MemoryArchive(), Bests(), AuditLog(datetime.now)
        self.store = ResultStore(self.archive, self.bests, empty_registry(), self.audit)
        for match in matches:
            self.add(match)

    def add(self, match):
        self.archive.database.add(match)
        if match.ranked and match.header.setup.seats == 1:
            best = Best.of(match.header.players[0].name, match.result, match.counts[0])
            best = structs.replace(best, splits=match.splits)
            self.bests.add("classic", "endless", match.players[0], best)

    def board(self, board, name=""):
        return self.archive.database.rankings(FetchRankings(board, name=name), guest_id(name))

    def shown(self):
        return (
            self.board("scores"),
            self.board("ratings"),
            [self.board("history", name) for name in NAMES],
            self.bests.record(ALONE),
            [self.bests.personal(ALONE, guest_id(name)) for name in NAMES],
        )


def random_match(rng):
    names, ranked = rng.sample(NAMES, 4), rng.random() < 0.9
    match = rng.choice(
        [
            solo(names[0], rng.randint(1, 3), splits=(rng.randrange(99),)),
            versus(*names[:2]),
            versus(*names[:3], places=(1, 2, 2)),
            versus(*names, places=(1, 1, 2, 2), teams=(0, 0, 1, 1)),
            versus(*names[:3], unrated_seats=frozenset({rng.randrange(3)})),
        ]
    )
    origins = tuple(rng.choice(["", "aa", "bb"]) for _ in match.header.players)
    return replace(match, ranked=ranked, origins=origins)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
async def test_voiding_and_restoring_give_exactly_a_history_without_the_voided(seed, monkeypatch):
    monkeypatch.setattr(rerating, "SEATS_A_STEP", 7)
    rng = random.Random(seed)
    matches, voided = [random_match(rng) for _ in range(25)], set()
    club = Club(matches)
    for _ in range(20):
        match = rng.choice(
            sorted(voided) if voided and rng.random() < 0.3 else [it.id for it in matches]
        )
        voided ^= {match}
        await club.store.set_voided(match, match in voided)
        matches.append(random_match(rng))
        club.add(matches[-1])
        assert club.shown() == Club(it for it in matches if it.id not in voided).shown()


async def test_restoring_by_hand_undoes_a_voiding_by_hand_and_only_then_overrules_the_rest():
    club = Club([match := versus("A", "B")])
    shown = club.shown()
    for cause in ("tournament", "hand", "round"):
        await club.store.set_voided(match.id, True, cause)
    (result,) = (await club.store.recent()).results
    assert result.void_causes == ("hand", "round", "tournament")
    assert (await club.store.set_voided(match.id, False)).void_causes == ("round", "tournament")
    assert club.shown() == Club().shown()
    assert (await club.store.set_voided(match.id, False)).void_causes == ()
    assert club.shown() == shown


async def test_a_restored_best_wins_its_tie_again():
    club = Club([first := solo("A", 5), solo("B", 5)])
    await club.store.set_voided(first.id, True)
    assert club.bests.record(ALONE).game.name == "B" and not club.bests.personal(
        ALONE, guest_id("A")
    )
    await club.store.set_voided(first.id, False)
    assert club.bests.record(ALONE).game.name == club.board("scores")[0].name == "A"
    assert [line.text.split()[0] for line in club.audit.recent] == ["voided", "restored"]


async def test_only_the_matches_that_follow_are_rated_again(monkeypatch):
    matches, rated, rate = [versus("A", "B") for _ in range(9)], [], rerating.rate
    club = Club(matches)
    monkeypatch.setattr(rerating, "rate", lambda *call: (rated.append(call[2].id), rate(*call)))
    await club.store.set_voided(matches[6].id, True)
    assert rated == [it.id for it in matches[6:]]


async def test_a_game_that_ends_during_a_correction_stays_a_best():
    club = Club([cheat := solo("A", 9), solo("A", 1)])
    look_up = club.archive.look_up

    async def slowly(job):
        answer = await look_up(job)
        club.add(solo("A", 5))
        return answer

    club.archive.look_up = slowly
    await club.store.set_voided(cheat.id, True)
    assert (
        club.bests.record(ALONE).game.score
        == club.bests.personal(ALONE, guest_id("A")).game.score
        == 5
    )


async def test_a_hidden_name_is_nowhere_until_it_is_shown_again():
    matches = [solo("Rude", 9), solo("A", 5), versus("Rude", "A"), versus("Rude", "B", "A")]
    club = Club(matches)
    await club.store.set_hidden(" RUDE", True)
    club.add(later := solo("Rude", 11))
    assert "Rude" not in repr(club.shown()) and club.store.hidden == ["RUDE"]
    assert not club.board("history", "rude") and not club.bests.personal(ALONE, guest_id("Rude"))
    assert club.bests.record(ALONE).game.name == "A"
    assert await club.store.ratings("classic", [*map(guest_id, ["Rude", "A", "New"])]) == {
        guest_id("A"): next(entry.rating for entry in club.board("ratings") if entry.name == "A")
    }
    await club.store.set_hidden("rude", False)
    assert club.shown() == Club([*matches, later]).shown() and not club.store.hidden


async def test_a_mistyped_name_is_not_hidden_but_one_in_a_first_game_is(network):
    store = ResultStore(network.archive, network.bests, network.hub.registry, network.hub.audit)
    network.solo(name="Rude")
    with pytest.raises(Refusal, match="Check the spelling"):
        await store.set_hidden("Rdue", True)
    await store.set_hidden("Rude", True)
    assert store.hidden == ["Rude"] and not network.hub.registry.named("Rdue")


async def test_what_is_not_a_match_or_a_name_is_refused():
    store = Club().store
    for call in (store.set_voided, store.set_hidden):
        for text in ("", "\ud800", "x" * 99):
            with pytest.raises(Refusal):
                await call(text, True)


async def test_corrections_outlast_a_restart_and_the_cap_spares_their_replays(tmp_path):
    matches = [solo("A", 9), solo("Rude", 8), solo("B", ranked=False), solo("A", 1)]
    with open_folder(tmp_path) as folder, closing(StorageWorker(folder)) as worker:
        store = ResultStore(
            worker, Bests(), empty_registry(worker.save_document), AuditLog(datetime.now)
        )
        for match in matches:
            worker.finish(match, b"replay", lambda stored: None)
        await store.set_voided(matches[0].id, True)
        await store.set_hidden("rude", True)
    with open_folder(tmp_path, max_replay_bytes=1) as folder:
        while folder.index.step():
            pass
        bests = read_startup_state(folder, None).bests
        assert [folder.replays.path_of(it.id).exists() for it in matches] == [1, 1, 0, 1]
    assert bests.record(ALONE).game.score == 1 and bests.hidden == {guest_id("Rude"): "rude"}


async def test_a_disk_fault_refuses_a_correction_and_changes_nothing(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise sqlite3.OperationalError("disk I/O error")

    with open_folder(tmp_path) as folder, closing(StorageWorker(folder)) as worker:
        store = ResultStore(worker, Bests(), empty_registry(), AuditLog(datetime.now))
        for match in (first := versus("A", "B"), versus("A", "B")):
            worker.finish(match, b"", lambda stored: None)
        before = await store.ratings("classic", first.players)
        monkeypatch.setattr(rerating, "rate", refuse)
        with pytest.raises(Refusal, match="cannot use its database"):
            await store.set_voided(first.id, True)
        assert await store.ratings("classic", first.players) == before and len(before) == 2
        assert not any(result.voided for result in (await store.recent()).results)


def test_each_result_of_the_first_release_can_be_voided_and_restored(tmp_path):
    with open_folder(shutil.copytree(FIRST.server_folder, tmp_path / "club")) as folder:
        database = folder.database

        def shown():
            boards = [database.rankings(FetchRankings("ratings", rules)) for rules in RULE_SETS]
            return boards, sorted(database.connection.execute("SELECT * FROM bests"))

        before, changed = shown(), set()
        for (match,) in database.connection.execute("SELECT id FROM matches").fetchall():
            database.write(partial(corrections.set_voided, match=match, voided=True))
            changed |= {part for part in (0, 1) if shown()[part] != before[part]}
            database.write(partial(corrections.set_voided, match=match, voided=False))
            assert shown() == before
    assert changed == {0, 1}


async def test_no_start_has_a_hidden_record_even_for_a_player_who_comes_back(network):
    bests = network.hub.sessions._context.matches.bests
    network.archive.database.add(game := solo("Rude", 9))
    bests.add("classic", "endless", guest_id("Rude"), Best.of("Rude", game.result, game.counts[0]))
    ada = network.solo()
    await ResultStore(network.archive, bests, network.hub.registry, network.hub.audit).set_hidden(
        "Rude", True
    )
    ada.connect()
    network.run_until(lambda: len(ada.received(Start)) == 2, most=30)
    assert [start.record and start.record.name for start in ada.received(Start)] == ["Rude", None]
    assert network.solo(name="Bob").match.start.record is None
