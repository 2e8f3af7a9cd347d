"""The voiding that goes with a correction, through crashes and a disk that refuses it."""

import pytest
import trio

from tests.tournament.test_running import actions, cup, enter, lose, play_out
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase
from tetris_server.match.bests import Bests
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.refusal import Refusal
from tetris_server.storage.rankings.corrections import void_causes
from tetris_server.storage.result_store import ResultStore
from tetris_server.storage.voiding_worker import RETRY_SECONDS, VoidingWorker


def results_of(network):
    return ResultStore(network.archive, Bests(), network.hub.registry, network.hub.audit)


def worker_of(network):
    return VoidingWorker(network.hub.voidings, results_of(network))


def voided(network):
    rows = network.archive.database.connection.execute("SELECT voided FROM matches ORDER BY rowid")
    return [bool(flag) for (flag,) in rows]


async def voided_after_a_crash(network):
    network.crash([])
    await worker_of(network).catch_up()
    assert not [key for key in network.documents if key.startswith("voiding/")]
    return voided(network)


@pytest.mark.parametrize("seconds", [0, 1], ids=["before it is worked out", "after"])
async def test_a_correction_voids_and_restores_later_sets_in_spite_of_a_crash(network, seconds):
    play_out(network, enter(network, "ABC"))
    semi, _ = cup(network).progress.decided
    for wins, expected in ((0, 1), [False, True]), ((1, 0), [False, False]), (None, [True, True]):
        actions(network).correct("Cup", semi.key, wins, network.now)
        network.run(seconds)
        assert await voided_after_a_crash(network) == expected


async def test_a_final_that_was_voided_by_hand_stays_void_when_its_pairing_comes_back(network):
    async def causes_after(wins):
        actions(network).correct("Cup", semi.key, wins, network.now)
        network.run(1)
        await voided_after_a_crash(network)
        return void_causes(network.archive.database.connection, final.matches[0])

    play_out(network, enter(network, "ABC"))
    semi, final = cup(network).progress.decided
    await results_of(network).set_voided(final.matches[0], True)
    assert await causes_after((0, 1)) == ("hand", "tournament")
    assert await causes_after((1, 0)) == ("hand",)
    assert voided(network) == [False, True]


async def test_the_rounds_of_a_set_that_is_called_off_are_voided_in_spite_of_a_crash(network):
    _, b, c = enter(network, "ABC", first_to=2)
    for loser in (c, c, b):
        lose(network, loser)
    actions(network).correct("Cup", cup(network).progress.decided[0].key, (0, 2), network.now)
    network.run(1)
    assert await voided_after_a_crash(network) == [False, False, True]


async def test_a_set_that_is_decided_in_play_keeps_its_rounds_for_a_later_voiding(network):
    _, b = enter(network, "AB", first_to=3)
    lose(network, b)
    (pairing,) = cup(network).progress.pairings
    with pytest.raises(Refusal, match="not over"):
        actions(network).correct("Cup", pairing.key, None, network.now)
    actions(network).correct("Cup", pairing.key, (3, 0), network.now)
    network.run(1)
    assert cup(network).progress.decided[0].matches == (network.archive.finished[0].id,)
    assert await voided_after_a_crash(network) == [False]
    actions(network).correct("Cup", pairing.key, None, network.now)
    assert await voided_after_a_crash(network) == [True]


async def test_a_round_that_is_taken_back_is_voided_in_spite_of_a_crash(network):
    a, b = enter(network, "AB", first_to=2)
    lose(network, b)
    Rooms(network.hub).replay_round(a.session.room.name, network.now)
    assert await voided_after_a_crash(network) == [True]


async def test_a_voiding_waits_for_a_disk_that_refuses_it(network, nursery, autojump_clock):
    async def refuse(job):
        raise Refusal(ErrorCode.NOT_RECORDED, Phrase("disk", "The disk is full."))

    play_out(network, enter(network, "AB"))
    nursery.start_soon(worker_of(network).run)
    network.archive.correct = refuse
    actions(network).correct("Cup", cup(network).progress.decided[0].key, None, network.now)
    network.run(1)
    await trio.sleep(1)
    assert voided(network) == [False]
    del network.archive.correct
    await trio.sleep(RETRY_SECONDS)
    assert voided(network) == [True]
