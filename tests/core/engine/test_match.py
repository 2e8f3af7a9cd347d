"""Games on one clock: the order of a tick, attacks between seats, and results."""

from itertools import permutations

import pytest

from tests.core.matches import arm, attack, pending, places, top_out
from tests.core.positions import ALL_RULES, play, stack, state
from tetris_core import Game, Match
from tetris_core.engine.seeded_random import SeededRandom

MINUTE = 3600


def skip_to(match, tick):
    """Move the clocks on without playing."""
    match.tick = tick
    for game in match.games:
        game.tick = tick


@pytest.mark.parametrize("rules", ALL_RULES)
def test_every_seat_gets_the_pieces_of_a_game_alone(rules):
    match, alone = Match(rules, seed=9, seats=3), Game(rules, seed=9, versus=True)
    for seat in (2, 0, 1):
        for _ in range(4):
            match.press(seat, "drop")
    match.advance(100)
    assert [state(game) for game in match.games] == [state(play(alone, "drop " * 4 + "100"))] * 3


def test_keystrokes_come_before_gravity():
    match = Match("classic")
    for seat in (0, 1):
        match.press(seat, "floor")
    match.advance(59)
    match.press(0, "left_wall")
    match.advance(1)
    assert [game.pieces for game in match.games] == [1, 1]
    assert [min(column for _, column in game.last_lock.cells) > 0 for game in match.games] == [
        False,
        True,
    ]


def test_an_attack_arrives_when_its_tick_ends_and_is_ready_30_ticks_later():
    match = Match("classic", seed=5)
    attack(match, 0, 4)
    assert pending(match) == [0, 0]
    match.advance(1)
    assert (pending(match), match.seats[0].last_target) == ([0, 4], 1)
    match.advance(29)
    early = match.copy()
    early.press(1, "drop")
    assert pending(early) == [0, 4]
    match.advance(1)
    match.press(1, "drop")
    hole = SeededRandom(5).hole(0)
    assert stack(match.games[1])[-4:] == ["X" * hole + "." + "X" * (9 - hole)] * 4


def test_a_lock_by_gravity_attacks_too():
    match = Match("classic")
    arm(match, 0, 2)
    match.press(0, "floor")
    match.advance(60)
    assert pending(match) == [0, 2]


@pytest.mark.parametrize(
    ("attacks", "waiting"), [((4, 1), [0, 3]), ((1, 4), [3, 0]), ((2, 2), [0, 0]), ((0, 0), [0, 0])]
)
def test_attacks_on_one_tick_cancel(attacks, waiting):
    match = Match("classic")
    for seat, rows in enumerate(attacks):
        attack(match, seat, rows)
    match.advance(1)
    assert pending(match) == waiting


def test_an_attack_cancels_waiting_rows_first():
    match = Match("classic")
    arm(match, 1, 4)
    attack(match, 0, 1)
    match.advance(1)
    match.press(1, "drop")
    match.advance(1)
    assert pending(match) == [3, 0]


def test_alone_an_attack_goes_nowhere():
    match = Match("classic", seats=1)
    attack(match, 0, 4)
    match.advance(1)
    assert (pending(match), match.over) == ([0], False)


@pytest.mark.parametrize("loser", [0, 1])
def test_the_later_top_out_wins(loser):
    match = Match("modern")
    match.advance(10)
    top_out(match, loser)
    assert not match.over
    match.advance(500)
    assert (match.result.ticks, match.tick, match.result.winners) == (11, 11, (1 - loser,))
    assert places(match)[loser] == (2, "topped_out")
    assert places(match)[1 - loser] == (1, "survived")


@pytest.mark.parametrize("rules", ALL_RULES)
def test_players_who_press_nothing_top_out_on_one_tick_and_draw(rules):
    match, alone = Match(rules, seed=1), play(Game(rules, seed=1, versus=True), str(60 * MINUTE))
    match.advance(60 * MINUTE)
    assert (match.result.winners, match.result.ticks) == ((), alone.tick)
    assert places(match) == [(1, "topped_out")] * 2


def test_a_key_and_gravity_that_end_two_games_on_one_tick_draw():
    match = Match("classic")
    match.seats[1].game = Game("classic", board=["....XX...."] * 18, queue="OO", versus=True)
    match.advance(59)
    top_out(match, 0)
    match.advance(1)
    assert places(match) == [(1, "topped_out")] * 2


@pytest.mark.parametrize("why", ["left", "restarted"])
def test_a_forfeit_loses_and_takes_no_more_keys(why):
    match = Match("classic")
    match.forfeit(0, why)
    assert not match.press(0, "drop")
    match.advance(1)
    assert (match.result.winners, places(match)) == ((1,), [(2, why), (1, "survived")])


def test_a_game_alone_has_a_result_and_no_winner():
    match = Match("classic", seats=1)
    top_out(match, 0)
    match.forfeit(0)
    match.advance(1)
    game, (standing,) = match.games[0], match.result.standings
    assert (match.result.winners, standing.outcome) == ((), "topped_out")
    assert (standing.score, standing.lines, standing.pieces) == (game.score, 0, game.pieces)


def test_stopping_has_no_winner_and_is_final():
    match = Match("classic")
    match.advance(7)
    match.stop()
    result, before = match.result, [state(game) for game in match.games]
    assert (result.ticks, result.winners, places(match)) == (7, (), [(1, "stopped")] * 2)
    match.press(0, "drop")
    match.set_speed(0, 5)
    match.forfeit(1)
    match.advance(100)
    match.stop()
    assert (match.result, [state(game) for game in match.games]) == (result, before)


def test_stopping_keeps_the_order_in_which_seats_went_out():
    match = Match("classic", seats=3)
    match.forfeit(0)
    match.advance(1)
    match.forfeit(1)
    match.stop()
    assert places(match) == [(3, "left"), (2, "left"), (1, "stopped")]


def test_a_match_ends_after_six_hours():
    match = Match("classic", seats=1, mode="zen")
    match.advance(10**9)
    assert (match.result.ticks, places(match)) == (6 * 60 * MINUTE, [(1, "stopped")])


def test_places_with_many_seats():
    match = Match("classic", seats=5)
    for seats in ([3], [0, 4], [1]):
        assert not match.over
        for seat in seats:
            top_out(match, seat)
        match.advance(1)
    assert match.result.winners == (2,)
    assert [place for place, _ in places(match)] == [3, 2, 1, 5, 3]


def test_an_attack_goes_whole_to_one_living_rival_drawn_from_the_seed():
    targets = set()
    for seed in range(20):
        match = Match("classic", seed, seats=4)
        attack(match, 1, 4)
        match.forfeit(2)
        match.advance(1)
        target = (0, 3)[SeededRandom(seed).draw("targets", 1) % 2]
        assert pending(match) == [4 * (seat == target) for seat in range(4)]
        targets.add(target)
    assert targets == {0, 3}


@pytest.mark.parametrize("attacks", [(1, 4), (4, 1)])
def test_two_attacks_on_one_seat_queue_smallest_first_whoever_sent_them(attacks):
    # With this seed, seats 0 and 1 both draw the second of their rivals.
    seed = next(s for s in range(99) if all(SeededRandom(s).draw("targets", n) % 2 for n in (0, 1)))
    match = Match("classic", seed, seats=3)
    for seat, rows in enumerate(attacks):
        attack(match, seat, rows)
    match.advance(1)
    assert match.games[2].status().garbage == ((1, 31), (4, 31))


def test_a_seat_that_goes_out_still_delivers_its_last_attack():
    match = Match("classic", seats=3)
    attack(match, 0, 4)
    match.forfeit(0)
    match.advance(1)
    assert sorted(pending(match)) == [0, 0, 4]


def test_the_order_in_which_seats_act_within_a_tick_never_matters():
    for seed in range(8):
        endings = []
        for order in permutations(range(3)):
            match = Match("classic", seed, seats=3)
            for seat in order:
                attack(match, seat, (1, 2, 4)[seat])
            match.advance(1)
            endings.append([state(game) for game in match.games])
        assert endings == endings[:1] * 6
        assert sum(pending(match)) in (7, 7 - 2, 7 - 4)  # Less what a mutual pair cancelled.


@pytest.mark.parametrize("rules", ALL_RULES)
@pytest.mark.parametrize(
    ("second", "rows"), [(298, 0), (300, 1), (301, 0), (302, 1), (358, 1), (360, 2), (420, 3)]
)
def test_from_five_minutes_every_seat_is_sent_ever_more_rows(rules, second, rows):
    match = Match(rules, seats=3)
    skip_to(match, second * 60 - 20)
    match.advance(19)
    assert pending(match) == [0] * 3
    match.advance(1)
    assert pending(match) == [rows] * 3


def test_a_game_alone_is_sent_none():
    match = Match("classic", seats=1)
    skip_to(match, 5 * MINUTE - 1)
    match.advance(200)
    assert pending(match) == [0]


def test_a_copy_is_independent_and_plays_the_same():
    def play_on(match):
        match.press(1, "left")
        match.advance(40)
        top_out(match, 1)
        match.forfeit(2)
        match.advance(1)
        return snapshot(match)

    def snapshot(match):
        return match.result, [(state(seat.game), seat.stats.counts()) for seat in match.seats]

    match = Match("classic", seats=3)
    attack(match, 0, 4)
    before, ending = snapshot(match), play_on(match.copy())
    assert snapshot(match) == before
    assert play_on(match) == ending


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"seats": 0}, "1 to 100"),
        ({"seats": 101}, "1 to 100"),
        ({"mode": "sprint"}, "alone"),
        ({"rules": "tetris"}, "rule set"),
        ({"speed": 21}, "1 to 20"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_wrong_setting_is_explained(options, complaint):
    with pytest.raises(ValueError, match=complaint):
        Match(**options)


@pytest.mark.parametrize(
    ("method", "arguments", "error"),
    [
        ("press", [2, "left"], ValueError),
        ("press", [-1, "left"], ValueError),
        ("press", [0, "up"], ValueError),
        ("set_speed", [0, 0], ValueError),
        ("forfeit", [2], ValueError),
        ("forfeit", [0, "survived"], ValueError),
        ("advance", [-1], ValueError),
        ("advance", [0.5], TypeError),
    ],
)
def test_a_wrong_call_changes_nothing(method, arguments, error):
    match = Match()
    with pytest.raises(error):
        getattr(match, method)(*arguments)
    assert [state(game) for game in match.games] == [state(Game())] * 2
    assert (match.tick, match.seats[0].stats.counts().presses) == (0, 0)
