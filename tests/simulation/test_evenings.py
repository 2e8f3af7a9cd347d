"""A quick batch of simulated evenings, and proof that each check of fair play can fail."""

from collections import Counter
from functools import partial

import pytest

from testbed.simulation.evening import simulate_evening
from testbed.simulation.steps import play
from tests.simulation.planted import assert_found
from tetris_server.match import eligibility, referee
from tetris_server.match.live_match import LiveMatch
from tetris_server.rooms import admission
from tetris_server.rooms.members import Members
from tetris_server.session import sessions
from tetris_server.session.capacity import Occupancy


def test_whatever_people_ask_for():
    happened = sum(map(simulate_evening, range(4)), Counter())
    assert all(happened[what] for what in ("rated matches", "renames", "merges undone", "restarts"))


@pytest.mark.slow
def test_evenings_have_all_that_they_are_meant_to():
    happened = sum(map(simulate_evening, range(4, 40)), Counter())
    rare = (
        "removals", "turned away", "tournament matches", "old tabs told of a move", "admissions",
        "moves by a code", "claims allowed", "claims undone", "names given", "right merges",
        "wrong merges", "chains",
    )  # fmt: skip
    assert [what for what in rare if not happened[what]] == []


def rate_a_removal(patch):
    patch.setattr(LiveMatch, "note_removal", lambda live, ticket: None)


def rate_the_idle(patch):
    patch.setattr(referee.Referee, "idle_seats", lambda referee: frozenset())


def rate_two_windows(patch):
    patch.setattr(eligibility, "_about_players", lambda players: None)


def rate_a_handicap(patch):
    judge = eligibility.judge_terms
    patch.setattr(
        "tetris_server.match.live_match.judge_terms",
        lambda *terms, handicaps, **more: judge(*terms, **more),
    )


def keep_ready_marks(patch):
    patch.setattr(Members, "unready_guests", lambda members: None)


def ban_by_name(patch):
    patch.setattr(admission.Admission, "pass_on", lambda *_: None)


def count_no_kept_seats(patch):
    class Boundless(Occupancy):
        def has_space(self, address, local):
            return True

    patch.setattr(sessions, "Occupancy", Boundless)


def seat_one_more(patch):
    arrange = Members.arrange
    patch.setattr(Members, "arrange", lambda it, seats, *more: arrange(it, seats + 1, *more))


def allow_a_third_pause(patch):
    patch.setattr(referee, "VERSUS_PAUSES", 3)


slow = partial(pytest.param, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("bug", "complaint", "step"),
    [
        slow(rate_a_removal, "rated for leaving", play.remove),
        (rate_the_idle, "without pressing a key", play.top_out),
        slow(rate_two_windows, "against themselves", play.come_under_another_name),
        slow(rate_a_handicap, "a handicap was rated", play.assign),
        slow(keep_ready_marks, "never agreed to", play.configure),
        (ban_by_name, "a removed player is back", play.remove),
        slow(count_no_kept_seats, "too many players", play.vanish),
        slow(seat_one_more, "too many are seated", play.configure),
        slow(allow_a_third_pause, "too many pauses", play.pause),
    ],
)
def test_a_planted_bug_is_found_and_its_seed_is_told(bug, complaint, step, monkeypatch):
    assert_found(bug, complaint, monkeypatch, [step])
