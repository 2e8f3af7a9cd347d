"""`/replay/MATCH/review.json`, and the other forms of a review."""

import json

import pytest
import trio

from tests.core.replay.samples import scripted
from tests.server.web.served import MATCH
from tetris_client.cli.replay import main
from tetris_core.engine.setup import Setup
from tetris_server.coach import review

DUEL = scripted("30 drop 1:drop " * 5, Setup.newest("classic", seats=2))
REVIEW = f"/replay/{MATCH}/review.json?seat=1"


@pytest.fixture
async def served(serve, nursery, monkeypatch):
    """Each job takes a second."""

    async def run(job, then):
        await trio.sleep(1)
        then(job(), trio.current_time())

    def submit(self, urgency, owner, job, then):
        nursery.start_soon(run, job, then)

    monkeypatch.setattr("testbed.simulated_searches.SimulatedSearches.submit", submit)
    served = serve()
    served.archive.files[MATCH] = DUEL
    return served


async def replies(served, target):
    found = [await served.ask(target)]
    while found[-1].status == 202:
        await trio.sleep(int(found[-1].headers["retry-after"]) + 0.01)
        found.append(await served.ask(target))
    return found


async def test_it_shows_its_progress_and_ends_as_the_command_prints(
    served, autojump_clock, tmp_path, capsys
):
    (file := tmp_path / "game.replay").write_bytes(DUEL)
    assert main([str(file), "--review", "--json", "--seat", "1"]) == 0
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    answers = await replies(served, REVIEW)
    bodies = [json.loads(it.body) for it in answers]
    assert [it.status for it in answers] == [202, 202, 202, 200]
    assert [(it["judged"], it["pieces"]) for it in bodies] == [(0, None), (0, 5), (3, 5), (5, 5)]
    assert bodies[2]["mistakes"] and all(it in printed for it in bodies[2]["mistakes"])
    assert bodies[3]["mistakes"] == printed and "Bo" not in answers[3].text


async def test_the_results_get_the_worst_move_in_a_childs_words(served, autojump_clock):
    mistakes = json.loads((await replies(served, REVIEW))[-1].body)["mistakes"]
    worst = json.loads((await served.ask(f"/replay/{MATCH}.worst?seat=1")).body)["worst"]
    assert worst["move"]["cells"] in [it["played"] for it in mistakes]
    assert worst["fault"]["text"].startswith("That ") and worst["puzzles"] == 3


async def test_a_review_goes_with_its_file_and_a_wrong_seat_is_told(served, autojump_clock):
    await replies(served, REVIEW)
    for query, status, words in [
        ("", 400, "?seat=0"),
        ("seat=-1", 400, "?seat=0"),
        ("seat=%ff", 400, "?seat=0"),
        ("seat=2", 404, "no seat 2"),
    ]:
        reply = await served.ask(f"/replay/{MATCH}/review.json?{query}")
        assert reply.status == status and words in reply.text
    del served.archive.files[MATCH]
    assert (await served.ask(REVIEW)).status == 404


async def test_a_part_of_a_long_game_is_not_passed_off_as_whole(
    served, autojump_clock, monkeypatch
):
    monkeypatch.setattr(review, "MOST_PIECES", 4)
    reply = (await replies(served, REVIEW))[-1]
    assert reply.status == 422 and "too long" in reply.text
    assert (await replies(served, f"/replay/{MATCH}.worst?seat=1"))[-1].status == 200


async def test_the_password_guards_it(serve, autojump_clock):
    served = serve(password="secret")
    served.archive.files[MATCH] = DUEL
    assert (await served.ask(REVIEW)).status == (await served.ask("/")).status > 400
