"""Requests about a tournament whose results keep coming."""

import trio

from tests.server.web.test_api import CUP, CUP_PATH, api
from tetris_server.players.person import Listed
from tetris_server.tournament.log import SetResult

__all__ = ["api"]


async def held_cup(api, format):
    await api("POST", "tournaments", {"name": CUP, "format": format, "held": True})
    await api.join(CUP, *"ABCDE")
    await api("POST", f"{CUP_PATH}/start", {"seeding": "random"})
    await api("GET", CUP_PATH)
    return api.hub.tournaments.named(CUP)


def hand_in(tournament, pairing):
    tournament.scorekeeper.write(
        SetResult(pairing.key, pairing.players, (1, 0), pairing.players[0])
    )


async def test_a_report_waits_for_earlier_results_and_not_later_ones(api, autojump_clock, nursery):
    tournament = await held_cup(api, "round_robin")
    first, second = tournament.progress.pairings
    jobs = api.hold_formats()
    hand_in(tournament, first)

    async def outrun():
        await trio.sleep(1)
        hand_in(tournament, second)
        job, then = jobs[0]
        then(job(), trio.current_time())

    nursery.start_soon(outrun)
    assert [it["key"] for it in (await api("GET", CUP_PATH))["sets"]] == [first.key]


async def test_a_class_is_entered_late_whenever_a_result_comes(api, autojump_clock, monkeypatch):
    tournament, registry = await held_cup(api, "swiss"), api.hub.registry
    for name in ("Maya", "Sam"):
        registry.issue_card(registry.make(name), Listed(name, name, "5B"))
    due, checkpoint = list(tournament.progress.pairings), trio.lowlevel.checkpoint

    async def with_a_result():
        await checkpoint()
        if tournament.entrant_count == 6 and len(due) == 2:
            hand_in(tournament, due.pop())

    monkeypatch.setattr(trio.lowlevel, "checkpoint", with_a_result)
    answer = await api("POST", f"{CUP_PATH}/entrants", {"class": "5B"})
    assert answer["entered"] == ["Maya", "Sam"] and len(due) == 1
    assert len((await api("GET", CUP_PATH))["standings"]) == 7
