import random
from collections import deque
from typing import get_args

import pytest

from tetris_core import Game
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.scoring import Streaks
from tetris_core.engine.spins import Spin
from tetris_core.engine.well import Well
from tetris_core.search import grid
from tetris_core.search.geometry import geometry
from tetris_core.search.placements import Target, choices, placements, route, targets
from tetris_core.search.reach import fresh_landings
from tetris_core.search.routes import every_route

MOVES = ("left", "right", "down", "left_wall", "right_wall", "floor", "cw", "ccw", "flip")

VARIANTS = {name: {} for name in RULE_SETS} | {
    "modern, all spins and SRS+": {"spins": "all", "kicks": "srs+", "garbage_percent": 150},
    "league, no half turn or hold": {"half_turn": False, "hold": False},
    "league, no spins": {"spins": "none"},
}

SPIN_DOUBLE = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"]
SPIN_TRIPLE = ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"]


def messy_board(rng, height):
    """Rows so sparse that they are full of caves, ledges and nooks."""
    density = rng.uniform(0.2, 0.55)
    rows = ["".join(".X"[rng.random() < density] for _ in range(10)) for _ in range(height)]
    return [row if "." in row else "." + row[1:] for row in rows]


def new_game(variant, **settings):
    return Game(variant.partition(",")[0], options=VARIANTS[variant], **settings)


def plain_search(game):
    """The fewest keys for each (cells, spin), found by pressing every key on the engine itself."""
    fewest, can_spin = {}, game.rules.spins.can_spin(game.piece.kind)
    seen = {(game.piece, game.private().last_move)}
    frontier = deque([(game, 0)])
    while frontier:
        here, presses = frontier.popleft()
        dropped = here.copy()
        dropped.press("drop")
        fewest.setdefault((dropped.last_lock.cells, dropped.last_lock.spin), presses + 1)
        for key in MOVES:
            moved = here.copy()
            if moved.press(key) and moved.pieces == game.pieces:
                state = (moved.piece, moved.private().last_move if can_spin else 0)
                if state not in seen:
                    seen.add(state)
                    frontier.append((moved, presses + 1))
    return fewest


def by_key_search(game):
    """`placements` stops at the flood fill's count, and this goes on to the end."""
    for position, last_move, hold in choices(game):
        for floor, spin, _ in every_route(game.rules, game.well, position, last_move):
            yield Target(floor.cells, spin, hold)


def messy_games(rules, kind, count, lowest=10):
    rng = random.Random(f"{rules} {kind}")
    while count:
        game = new_game(rules, board=messy_board(rng, rng.randint(lowest, 18)), queue=kind)
        for key in rng.choices(("left", "right", "cw", "ccw", "down"), k=rng.choice((0, 8))):
            game.press(key)
        if game.active and not game.pieces:
            count -= 1
            yield game


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rules", VARIANTS)
def test_the_same_placements_and_key_counts_as_a_plain_search(rules, kind):
    for game in messy_games(rules, kind, 8 if (rules, kind) == ("modern", "T") else 2):
        found = [placement for placement in placements(game) if not placement.hold]
        expected = plain_search(game)
        assert {(p.cells, p.spin): len(p.keys) for p in found} == expected, f"\n{game}"
        assert len(found) == len(expected)


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_keys_do_what_the_placement_says(rules):
    for kind in KINDS:
        for game in messy_games(rules, kind, 2):
            for placement in placements(game):
                played = game.copy()
                assert all(played.press(key) for key in placement.keys)
                lock = played.last_lock
                assert played.pieces == 1
                assert (lock.kind, lock.cells, lock.spin, lock.rows, lock.attack) == (
                    placement.kind, placement.cells, placement.spin, placement.rows,
                    placement.attack,
                )  # fmt: skip


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_flood_fill_finds_what_the_key_search_finds(rules):
    for kind in KINDS:
        for game in messy_games(rules, kind, 24 if kind == "T" else 6):
            assert sorted(targets(game)) == sorted(by_key_search(game)), f"\n{game}"


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS)
def test_the_short_cut_for_low_stacks_misses_nothing(rules):
    rng = random.Random(rules)
    for kind in KINDS * 8:
        game = new_game(rules, board=messy_board(rng, rng.randint(0, 16)), queue=kind)
        for key in rng.choices(("left_wall", "right", "down", "down"), k=rng.choice((0, 8))):
            game.press(key)
        assert sorted(targets(game)) == sorted(by_key_search(game)), f"\n{game}"


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS)
def test_one_route_is_the_one_that_the_whole_search_finds(rules):
    for kind in KINDS:
        for game in messy_games(rules, kind, 12 if kind == "T" else 4, lowest=0):
            found = placements(game)
            assert tuple(route(game, Target.of(placement)) for placement in found) == found
            others = {Target(p.cells, spin, p.hold) for p in found for spin in get_args(Spin)}
            others |= {Target(tuple((r - 1, c) for r, c in p.cells), "none", False) for p in found}
            assert not any(route(game, it) for it in others - set(map(Target.of, found)))


def test_placement_sequences_on_an_empty_well_match_the_published_counts():
    wells, counts = [0], []
    for kind in "IOLJ":
        piece = geometry(Game("modern", options={"half_turn": False}).rules, kind)
        wells = [bits | cells for bits in wells for cells, _ in fresh_landings(piece, bits)]
        wells = [grid.without_rows(bits, grid.full_rows(bits)) for bits in wells]
        counts.append(len(wells))
    assert counts == [17, 153, 5266, 188_374]


@pytest.mark.parametrize(
    ("board", "rows", "attack"),
    [(SPIN_DOUBLE, 2, 4), (SPIN_TRIPLE, 3, 6)],
    ids=["double", "triple"],
)
def test_t_spins_are_found(board, rows, attack):
    best = max(placements(Game("modern", board=board, queue="TI")), key=lambda p: p.attack)
    assert (best.kind, best.spin, best.rows, best.attack) == ("T", "full", rows, attack)


def test_a_tuck_under_a_ledge():
    game = Game("classic", board=["XXXX......", "..........", ".........."], queue="O")
    tuck = Target(((18, 0), (18, 1), (19, 0), (19, 1)), "none", hold=False)
    assert route(game, tuck).keys == ("floor", "left_wall", "drop")


def test_hold_offers_the_next_piece_once():
    game = Game("modern", queue="OI")
    assert [(p.kind, p.hold) for p in placements(game)] == [("O", False)] * 9 + [("I", True)] * 17
    game.press("hold")
    assert [(p.kind, p.hold) for p in placements(game)] == [("I", False)] * 17


def test_a_place_that_the_piece_has_fallen_past_has_no_route():
    game = Game("classic", board=["X........."] * 10, queue="O")
    on_the_tower = Target(((8, 0), (8, 1), (9, 0), (9, 1)), "none", hold=False)
    assert route(game, on_the_tower).keys == ("left_wall", "drop")
    game.advance(10 * 60)
    assert route(game, on_the_tower) is None


def test_a_game_that_is_over_has_no_placements():
    game = Game("classic", board=["XXXXXXXXX."] * 20)
    assert game.over
    assert placements(game) == ()


def test_a_spin_by_another_piece_is_found_with_its_garbage_bonus():
    board = ["XXXX..XXXX", "XXX..XXXXX", "X.XXXXXXXX"]
    best = max(placements(Game("league", board=board, queue="SO")), key=lambda p: p.attack)
    assert (best.kind, best.spin, best.rows, best.attack) == ("S", "mini", 2, 1 + 1)


def test_the_look_ahead_lifts_a_piece_as_the_game_does():
    game = Game("league", queue="OO")
    game.well, game.streaks = Well.parse(["...XXXX..."] * 23), Streaks(1, 0)
    game.press("hold")
    piece = geometry(game.rules, "O")
    found = fresh_landings(piece, game.well.bits, lifts=True)
    assert len(found) == 9 and fresh_landings(piece, game.well.bits) == []
    assert {grid.cells_of(cells) for cells, _ in found} == {p.cells for p in placements(game)}
