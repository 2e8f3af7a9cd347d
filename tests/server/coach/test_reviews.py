"""The server's reviews: what they find, in which order, and what they refuse."""

import json
from pathlib import Path

import pytest

from tests.core.replay.samples import file_of, new_recording, scripted
from tests.core.scripted_matches import tidy_keys
from tetris_core.engine.setup import Setup
from tetris_core.replay import Replay
from tetris_core.replay.records import Keystroke
from tetris_core.review.mistakes import review
from tetris_core.search import grid
from tetris_core.search.placements import placements
from tetris_server.coach import jobs, reviews
from tetris_server.coach import review as review_module
from tetris_server.coach.reviews import Reviews
from tetris_server.players.refusal import Refusal
from tetris_server.players.searches import Urgency

REGRESSION = Path(__file__).parents[3] / "replays" / "regression"
CLASSIC = Setup.newest("classic")
TOWER = scripted("30 drop " * 5, CLASSIC)
DUEL = scripted("30 drop 1:drop " * 5, Setup.newest("classic", seats=2))


@pytest.fixture
def coach(network):
    network.archive.files |= {"a": TOWER, "b": TOWER, "c": TOWER, "duel": DUEL}
    return Reviews(network.archive, network.searches)


def finished(network, coach, match, seat=0):
    network.run_until(lambda: coach.ask(match, seat, network.now, whole=True).is_done)
    return coach.ask(match, seat, network.now, whole=True)


def holes_left(game, placement):
    return grid.holes(game.well.bits | grid.bits_of(placement.cells)).bit_count()


def refusal(network, coach, match, seat=0):
    with pytest.raises(Refusal) as refused:
        finished(network, coach, match, seat)
    return refused.value.phrase.code


def jobs_done(network):
    return network.searches.submitted[Urgency.REVIEW]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic-versus", "bricks-dig10", "modern-climb"])
def test_in_any_number_of_parts_it_finds_what_the_command_does(network, coach, monkeypatch, name):
    monkeypatch.setattr(jobs, "_PIECES", 25)
    monkeypatch.setattr("testbed.memory_archive.REPLAY_CHUNK", 300)
    file = network.archive.files[name] = (REGRESSION / f"{name}.replay").read_bytes()
    seat = min(1, Replay.from_bytes(file).header.setup.seats - 1)
    found = [json.loads(it.report) for it in finished(network, coach, name, seat).in_order()]
    wanted = [it.report() for it in review(Replay.from_bytes(file), [seat]) if it]
    assert found and found == json.loads(json.dumps(wanted))


def test_the_first_mistake_to_come_is_the_one_that_did_the_harm(network, coach):
    recording = new_recording(CLASSIC)
    game = recording.match.games[0]
    for piece in range(24):
        most_holes = max(placements(game), key=lambda it: holes_left(game, it))
        for key in most_holes.keys if piece == 15 else tidy_keys(game):
            recording.act(0, Keystroke(key))
    network.archive.files["tidy"] = file_of(recording)
    network.job_seconds = 0.2
    network.run_until(lambda: coach.ask("tidy", 0, network.now, whole=True).judged)
    found = coach.ask("tidy", 0, network.now, whole=True)
    assert (found.judged, found.pieces) == (3, 24)
    assert max(found.findings).piece == 15


def test_one_playback_serves_every_seat_and_a_second_asker_costs_nothing(network, coach):
    for seat in (0, 1, 0, 1):
        coach.ask("duel", seat, network.now, whole=True)
    network.run(1)
    assert jobs_done(network) == 1 + 2 * 2  # Five pieces are judged as three and two.
    assert finished(network, coach, "duel", 1).pieces == 5 and jobs_done(network) == 5


def test_everyone_has_a_mistake_before_anyone_has_a_second_turn(network, coach, monkeypatch):
    monkeypatch.setattr(reviews, "_JOBS_AT_ONCE", 1)

    def judged():
        return [coach.ask(match, 0, network.now, whole=True).judged for match in "abc"]

    network.job_seconds = 0.2
    network.run_until(lambda: judged()[0] == 5)
    assert judged() == [5, 3, 3]


def test_a_review_stands_still_once_nobody_asks_and_then_goes_on(network, coach, monkeypatch):
    monkeypatch.setattr(reviews, "WANTED_SECONDS", 0.05)
    coach.ask("a", 0, network.now, whole=True)
    network.run(1)
    assert jobs_done(network) == 2
    assert finished(network, coach, "a").judged == 5 and jobs_done(network) == 3


def test_reviews_that_nobody_asked_for_are_made_one_at_a_time(network, coach):
    def offered():
        return [coach.offer(match, 0, network.now).knows_worst for match in "abc"]

    assert offered() == [False] * 3 and jobs_done(network) == 1
    network.run(1)
    assert offered() == [True, False, False]
    network.run(1)
    assert offered() == [True, True, False]


def test_too_many_at_once_are_refused_until_there_is_room(network, coach, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_WANTED", 1)
    coach.ask("a", 0, network.now, whole=True)
    assert refusal(network, coach, "b") == "coach_busy"
    network.run(1)
    assert finished(network, coach, "b").findings


def test_the_least_recently_wanted_review_makes_room(network, coach, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_KEPT", 2)
    for match in "abaca":
        finished(network, coach, match)
    assert jobs_done(network) == 9
    finished(network, coach, "b")
    assert jobs_done(network) == 12
    monkeypatch.setattr(reviews, "MOST_BYTES", 100)
    assert refusal(network, coach, "duel") == "coach_busy"


@pytest.mark.parametrize(
    "fault, code", [("is_full", "search_workers_full"), ("is_failing", "review_failed")]
)
def test_after_a_fault_of_the_workers_there_is_another_try(network, coach, fault, code):
    setattr(network.searches, fault, True)
    assert refusal(network, coach, "a") == code
    setattr(network.searches, fault, False)
    assert finished(network, coach, "a").findings


def test_what_cannot_be_reviewed_is_refused_and_damage_costs_one_job(network, coach, monkeypatch):
    network.archive.files["bad"] = b"rubbish"
    assert [refusal(network, coach, "bad") for _ in range(2)] == ["review_damaged"] * 2
    assert jobs_done(network) == 1
    assert refusal(network, coach, "gone") == "no_such_replay"
    assert refusal(network, coach, "duel", seat=2) == "review_no_seat"
    monkeypatch.setattr(review_module, "MOST_PIECES", 4)
    cut = finished(network, coach, "a")
    assert cut.is_cut and cut.pieces == 4
    monkeypatch.setattr(reviews, "MOST_FILE_BYTES", 10)
    assert refusal(network, coach, "b") == "review_too_long"
