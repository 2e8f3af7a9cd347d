"""What each option does, and what is refused."""

import gc
from itertools import pairwise

import msgspec
import pytest

from tests.core.engine.test_league import DOUBLE_SLOT, full, lock, mini, plain
from tests.core.matches import pending, places, top_out
from tests.core.positions import CLASSIC_RULES, play, stack, t_at, with_piece
from tetris_core import Game, Match
from tetris_core.engine import finesse, positions
from tetris_core.engine.options import OPTIONS, describe_options, options_of, parse_option
from tetris_core.engine.rules import RULE_SETS, RuleSet
from tetris_core.engine.scoring import Streaks
from tetris_core.engine.setup import Setup
from tetris_core.engine.tables import build_tables

GARBAGE_AND_TIME = {
    "garbage_percent": 100,
    "garbage_delay": 30,
    "garbage_cap": 8,
    "messiness": 0,
    "margin_time": 120,
    "time_limit": 0,
}
MODERN = {
    "previews": 5,
    "hold": True,
    "half_turn": True,
    "kicks": "srs",
    "spins": "t",
    "combo": "table",
    "lock_delay": 30,
    **GARBAGE_AND_TIME,
}
LEAGUE = MODERN | {"kicks": "srs+", "spins": "all", "combo": "multiplier", "margin_time": 60}
OWN = dict.fromkeys(CLASSIC_RULES, GARBAGE_AND_TIME) | {"modern": MODERN, "league": LEAGUE}
RANGES = {
    "previews": (1, 5),
    "lock_delay": (10, 120),
    "garbage_percent": (0, 400),
    "garbage_delay": (30, 300),
    "garbage_cap": (1, 20),
    "messiness": (0, 100),
    "margin_time": (0, 600),
    "time_limit": (30, 3600),
}


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_rule_sets_own_values_are_no_change(name):
    rules = RULE_SETS[name]
    taken = [option for option in OPTIONS.values() if option.applies_to(rules)]
    assert {option.name: option.value_in(rules) for option in taken} == OWN[name]
    assert all(option.value_in(rules) in option.menu_values for option in taken)
    setup = Setup.newest(name, options=OWN[name])
    assert (setup, setup.rule_set) == (Setup.newest(name), rules)
    assert "options" not in msgspec.to_builtins(setup)


@pytest.mark.parametrize("name", OPTIONS)
def test_an_option_changes_its_own_value_and_no_other(name):
    for value in OPTIONS[name].menu_values:
        changed = {} if value == LEAGUE[name] else {name: value}
        assert options_of(Game("league", options={name: value}).rules) == changed


@pytest.mark.parametrize("name", RANGES)
def test_a_number_is_allowed_from_one_end_of_its_range_to_the_other(name):
    low, high = RANGES[name]
    for value in (low, high):
        assert OPTIONS[name].value_in(Game("modern", options={name: value}).rules) == value
    for value in (low - 1, high + 1):
        with pytest.raises(ValueError, match=f"{name} is .*from {low} to {high}.*, not {value}$"):
            Match("modern", options={name: value})


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"ghost": True}, 'unknown option "ghost": choose from previews, hold, '),
        ({3: 1}, "unknown option 3"),
        ({"previews": True}, "previews is a whole number from 1 to 5, not true"),
        ({"previews": 3.0}, "not 3.0"),
        ({"previews": "3"}, 'not "3"'),
        ({"previews": None}, "not none"),
        ({"previews": [3]}, "not a list"),
        ({"previews": 10**5000}, "not a huge number"),
        ({"hold": 1}, "hold is true or false, not 1"),
        ({"time_limit": False}, "time_limit is 0 for none, or a whole number from 30 to 3600"),
        ({"spins": "T"}, 'spins is none, t or all, not "T"'),
        ({"kicks": "\x1b[2J\n" * 999}, 'kicks is srs or srs+, not "\ufffd[2J\ufffd'),
        ({"\x1b" * 999: 1}, 'unknown option "\ufffd'),
        ([("hold", False)], "options are a mapping"),
    ],
    ids=range(14),
)
def test_a_wrong_option_is_refused_in_a_short_printable_sentence(options, said):
    for make in (Game, Match, Setup.newest):
        with pytest.raises(ValueError) as refusal:
            make("modern", options=options)
        text = str(refusal.value)
        assert said in text and text.isprintable() and len(text) < 250


@pytest.mark.parametrize("name", sorted(MODERN.keys() - GARBAGE_AND_TIME.keys()))
def test_the_classic_rules_take_only_the_options_of_garbage_and_time(name):
    with pytest.raises(ValueError, match=f"{name} is for the modern and league rules, not bricks"):
        Game("bricks", options={name: MODERN[name]})


def test_a_setup_that_is_decoded_is_checked_too():
    written = msgspec.to_builtins(Setup.newest("modern", options={"hold": False}))
    assert msgspec.convert(written, Setup).rule_set.hold is False
    with pytest.raises(msgspec.ValidationError, match="previews is a whole number"):
        msgspec.convert(written | {"options": {"previews": 9}}, Setup)


def test_a_setup_keeps_its_own_copy_of_the_options_and_is_a_value():
    given = {"hold": False, "previews": 2}
    setup = Setup.newest("modern", options=given)
    given["previews"] = 3
    assert {setup} == {Setup.newest("modern", options={"previews": 2, "hold": False})}


def test_options_in_words():
    texts = ("Hold=Off", "kicks=SRS+", "garbage-cap=1", "messiness=30", "time_limit=90")
    assert describe_options(dict(map(parse_option, texts))) == [
        "Hold off", "Kicks SRS+", "Garbage cap 1 row", "Messiness 30%", "Time limit 1:30",
    ]  # fmt: skip


def test_a_thousand_custom_matches_build_no_table_and_leave_few_rule_sets():
    def built():
        return positions._table.cache_info().misses, finesse._routes.cache_info().misses

    build_tables()
    before = built()
    for n in range(1000):
        options = {
            "time_limit": 30 + n,
            "half_turn": n % 2 == 0,
            "kicks": ("srs", "srs+")[n % 3 % 2],
        }
        Match("league", n, options=options).press(0, "drop")
    finesse.fewest_presses.cache_clear()  # It is bounded too, at more than a test can afford.
    assert built() == before
    assert sum(isinstance(thing, RuleSet) for thing in gc.get_objects()) < 500


# What each does


def test_previews_show_fewer_of_the_same_pieces():
    assert Game("modern", 5, options={"previews": 2}).previews == Game("modern", 5).previews[:2]


@pytest.mark.parametrize(("name", "key"), [("hold", "hold"), ("half_turn", "flip")])
def test_a_key_that_is_off_does_nothing(name, key):
    game = Game("league", queue="T", options={name: False})
    assert (game.press(key), game.piece.rotation, game.hold) == (False, 0, None)
    assert game.press("cw")


@pytest.mark.parametrize(("spins", "t", "other"), [("none", 1, 4), ("t", 4, 4), ("all", 4, 10)])
def test_spins(spins, t, other):
    options = {"spins": spins}
    assert lock(full(2, options=options)).attack == t
    made = lock(mini(4, options=options))
    assert (made.spin, made.attack) == ("mini" if spins == "all" else "none", other)


def test_under_modern_with_all_spins_a_mini_of_four_rows_is_no_worse_than_a_quad():
    game = Game("modern", board=["L........."] + [".LLLLLLLLL"] * 4, options={"spins": "all"})
    game = play(with_piece(game, "I", 1, {(row, 0) for row in range(16, 20)}), "flip drop")
    assert (game.last_lock.spin, game.last_lock.attack, game.score) == ("mini", 4, 1600)


@pytest.mark.parametrize("rules", ["modern", "league"])
@pytest.mark.parametrize(("combo", "attack"), [("none", 4), ("table", 6), ("multiplier", 9)])
def test_combo(rules, combo, attack):
    game = t_at(DOUBLE_SLOT, 1, 4, 1, rules, options={"combo": combo})
    game.streaks = Streaks(5, 0)
    assert play(game, "cw drop").last_lock.attack == attack


@pytest.mark.parametrize("ticks", [10, 120])
def test_lock_delay(ticks):
    game = Game("modern", options={"lock_delay": ticks})
    assert (play(game, f"floor {ticks - 1}").pieces, play(game, "1").pieces) == (0, 1)


@pytest.mark.parametrize(("percent", "attack"), [(0, 0), (40, 1), (150, 6), (400, 16)])
def test_garbage_percent_scales_an_attack_before_it_cancels(percent, attack):
    game, keys = plain(4, options={"garbage_percent": percent})
    game.pieces = 20
    game.receive(5, 0)
    made = lock((game, keys))
    assert (made.attack, made.sent, game.pending) == (
        attack,
        max(0, attack - 5),
        max(0, 5 - attack),
    )


def test_timed_garbage_comes_even_with_no_attacks():
    match = Match("classic", options={"garbage_percent": 0})
    match.tick = 5 * 3600 - 1
    match.advance(1)
    assert pending(match) == [1, 1]


@pytest.mark.parametrize(("ticks", "left"), [(299, 3), (300, 0)])
def test_garbage_delay(ticks, left):
    game = Game("classic", options={"garbage_delay": 300})
    game.receive(3, 0)
    assert play(game, f"{ticks} drop").pending == left


@pytest.mark.parametrize("cap", [1, 12])
def test_garbage_cap(cap):
    game = Game("modern", options={"garbage_cap": cap})
    game.receive(15, 0)
    assert play(game, "30 drop").well.garbage_rows() == cap


@pytest.mark.parametrize(
    ("messiness", "least", "most"), [(0, 0, 0), (30, 260, 340), (100, 999, 999)]
)
def test_messiness_is_the_chance_that_the_hole_moves(messiness, least, most):
    game = Game("classic", seed=4, options={"messiness": messiness})
    game.receive(1000, 7)
    holes = [batch.hole for batch in game.private().garbage for _ in range(batch.rows)]
    assert (len(holes), holes[0]) == (1000, 7)
    assert least <= sum(a != b for a, b in pairwise(holes)) <= most
    assert set(holes) == (set(range(10)) if messiness else {7})


def test_a_seat_that_is_buried_in_messy_garbage_gets_the_rest_in_whole_attacks():
    game = Game("classic", options={"messiness": 100})
    for _ in range(30):
        game.receive(10, 0)
    assert [rows for rows, _ in game.status().garbage] == [1] * 200 + [10] * 10


def test_messy_rows_rise_with_their_own_holes():
    game = Game("modern", options={"messiness": 100})
    game.receive(4, 0)
    holes = [row.index(".") for row in stack(play(game, "30 drop")) if "X" in row]
    assert len(holes) == 4 and all(a != b for a, b in pairwise(holes))


@pytest.mark.parametrize(
    ("rules", "step", "before", "after"), [("classic", 10, 1, 1.95), ("league", 1, 1.2, 1.35)]
)
@pytest.mark.parametrize("margin", [0, 600])
def test_margin_time(rules, step, before, after, margin):
    game = Match(rules, options={"margin_time": margin}).games[0]
    game.tick = 60 * (margin + step) - 1
    assert game.rows_per_second == pytest.approx(before)
    assert play(game, "1").rows_per_second == pytest.approx(after)


def limited(sent, **settings):
    """A match in which each seat has sent so many rows, and has 30 seconds to play."""
    match = Match(Setup.newest("modern", seats=len(sent), options={"time_limit": 30}, **settings))
    for game, rows in zip(match.games, sent, strict=True):
        game.rows_sent = rows
    return match


def test_at_the_time_limit_survivors_are_placed_by_rows_sent_and_ahead_of_the_rest():
    match = limited([3, 50, 9, 3])
    match.advance(1799)
    top_out(match, 1)
    assert not match.over
    match.advance(1000)
    assert (match.result.ticks, match.result.winners, match.result.stopped) == (1800, (2,), False)
    assert places(match) == [(2, "survived"), (4, "topped_out"), (1, "survived"), (2, "survived")]


def test_equal_rows_at_the_time_limit_are_a_draw():
    match = limited([4, 4])
    match.advance(1800)
    assert (match.over, match.result.winners) == (True, ())


def test_a_team_adds_up_the_rows_of_all_its_members():
    match = limited([5, 3, 7, 0], teams=(0, 0, 1, 1))
    top_out(match, 0)
    match.advance(1800)
    assert match.result.winners == (0, 1)


def test_a_race_that_runs_out_of_time_goes_by_rows_cleared():
    match = limited([9, 0], mode="race")
    match.games[1].lines = 3
    match.advance(1800)
    assert match.result.winners == (1,)


def test_alone_a_time_limit_is_not_the_modes_goal():
    game = play(Game("modern", mode="sprint", options={"time_limit": 30}), "5000")
    assert (game.tick, game.outcome) == (1800, "survived")
