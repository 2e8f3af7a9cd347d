"""The drills, with no screen."""

from random import Random

import pytest

from tests.core.positions import ALL_RULES
from tetris_core import Game
from tetris_core.engine.finesse import fewest_presses
from tetris_core.engine.pieces import KINDS
from tetris_core.practice import perfect_clear_drill
from tetris_core.practice.dig_drill import DigDrill
from tetris_core.practice.finesse_drill import STACKING, FinesseDrill, right_keys
from tetris_core.practice.perfect_clear_drill import PerfectClearDrill
from tetris_core.practice.puzzles import laid_out
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import CAUTIOUS
from tetris_core.search.placements import Target, placements, route, targets


def figures(drill):
    return {label.code.removeprefix("figure_"): value for label, value in drill.figures()}


def press(drill, keys):
    for key in keys.split() if isinstance(keys, str) else keys:
        drill.press(key, 0)


# Finesse


@pytest.mark.parametrize("half_turns", [False, True])
@pytest.mark.parametrize("rules", ALL_RULES)
def test_the_right_keys_play_every_placement_with_the_fewest_presses(rules, half_turns):
    count = 0
    for kind in KINDS:
        game = Game(rules, queue=kind)
        for cells in {target.cells for target in targets(game) if not target.hold}:
            keys, played = right_keys(game, kind, cells, half_turns), game.copy()
            for key in keys:
                played.press(key)
            steering = [key for key in keys if key not in ("down", "drop")]
            assert played.last_lock.cells == cells
            assert len(steering) == fewest_presses(game.rules, kind, cells, half_turns)
            count += 1
    assert count == 9 + 3 * 17 + 3 * 34


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_target_comes_back_with_its_keys_until_it_is_played_well(rules):
    drill = FinesseDrill(rules, 0, Random(2))
    kind, cells = drill.game.piece.kind, drill.hint.cells
    assert drill.hint.keys == ()
    press(drill, ("left", "right", *right_keys(drill.game, kind, cells)))
    assert drill.remark.phrase.text == "2 presses too many. Again:"
    press(drill, "right_wall drop" if cells[0][1] < 5 else "left_wall drop")
    assert "not the outline" in drill.remark.phrase.text
    assert (drill.game.piece.kind, drill.hint.cells, drill.game.pieces) == (kind, cells, 0)
    press(drill, drill.hint.keys)
    for _ in range(3):
        drill.toggle_hint()
        press(drill, drill.hint.keys)
    assert (drill.game.pieces, drill.game.well.bits, drill.can_undo) == (4, 0, False)
    assert figures(drill) == {"streak": "3", "best": "3", "clean": "75%"}


def test_in_a_stack_only_the_piece_with_a_fault_comes_back():
    drill = FinesseDrill("modern", 0, Random(2))
    drill.variants.choose(STACKING)
    press(drill, "right_wall drop")
    before = drill.game.arrangement()
    press(drill, "hold left left left left left drop")
    assert drill.game.arrangement() == before
    assert drill.hint.keys == ("hold", "left_wall", "drop")
    press(drill, drill.hint.keys)
    assert (drill.game.pieces, drill.hint, figures(drill)["clean"]) == (2, None, "50%")


# Perfect clears


def settle(drill, now=0):
    for _ in range(2):
        drill.update(now)
        while drill.searching:
            drill.search()
    return drill


def follow_solution(drill, now=0):
    """Returns how many pieces it took."""
    drill.toggle_hint()
    while settle(drill, now).hint:
        drill.hint.update(drill.game)
        press(drill, drill.hint.keys)
    return drill.game.pieces


@pytest.mark.parametrize("rules", ALL_RULES)
def test_the_keys_of_each_puzzles_solution_empty_the_well(rules):
    drill, boards = PerfectClearDrill(rules, 0, Random(rules)), set()
    for number, pieces in enumerate((3, 5, 10), 1):
        drill.variants.choose(str(pieces))
        boards.add(settle(drill).game.well)
        known = drill.shown_queue or drill.game.piece.kind + drill.game.previews
        assert len(known + (drill.game.hold or "")) >= pieces + drill.game.rules.hold
        assert follow_solution(drill) == pieces
        assert drill.game.last_lock.perfect
        assert figures(drill) == {"solved": str(number), "streak": "0", "best": "0"}
    assert len(boards) == 3


def test_an_unaided_clear_counts_and_the_next_puzzle_follows_a_moment_later():
    drill, spoiled = (settle(PerfectClearDrill("modern", 0, Random(4))) for _ in range(2))
    first = drill.game.well
    spoiled.toggle_hint()
    while settle(spoiled).hint:
        spoiled.hint.update(spoiled.game)
        for each in (drill, spoiled):
            press(each, spoiled.hint.keys)
    press(drill, "drop")
    assert (settle(drill, 0.5).game.well.bits, figures(drill)["streak"]) == (0, "1")
    assert settle(drill, 1).game.well not in (first, spoiled.game.well)


def test_the_solution_is_found_again_from_the_players_own_board(monkeypatch):
    drill = PerfectClearDrill("modern", 0, Random(5))
    drill.variants.choose("5")
    settle(drill).toggle_hint()
    outcomes = []
    for placement in placements(drill.game):
        if placement.cells[0][0] >= 16 and len(set(outcomes[1:])) < 2:
            press(drill, placement.keys)
            outcomes.append(bool(settle(drill).hint))
            if drill.hint:
                cells = [drill.hint.cells, *(cells for _, cells in drill.hint.later)]
                assert len({cell for piece in cells for cell in piece}) == 16
            else:
                assert "No perfect clear is left" in drill.remark.phrase.text
            drill.undo()
    assert set(outcomes) == {True, False}

    monkeypatch.setattr(perfect_clear_drill, "_MOST_WELLS", 1)
    drill.variants.choose("10")
    settle(drill).toggle_hint()
    wanted = settle(drill).hint.cells
    press(drill, next(it for it in placements(drill.game) if it.cells != wanted).keys)
    assert "found in time" in settle(drill).remark.phrase.text


def test_a_solution_is_laid_out_across_the_rows_that_clear_on_the_way():
    game = Game("modern", board=["XXXXXX....", "XXXXXXXX.."], queue="IO")
    first = Target(((18, 6), (18, 7), (18, 8), (18, 9)), "none", False)
    second = Target(((18, 8), (18, 9), (19, 8), (19, 9)), "none", False)
    assert laid_out(game, [first, second])[1] == ("O", ((17, 8), (17, 9), (19, 8), (19, 9)))


# Digging


def dig(drill):
    while drill.game.active:
        press(drill, route(drill.game, best_target(drill.game, Skill(CAUTIOUS))).keys)


@pytest.mark.parametrize("rules", ["classic", "league"])
def test_only_a_dig_with_no_help_sets_a_best(rules):
    drill = DigDrill(rules, 0, Random(3))
    board = drill.game.well
    assert figures(drill) == {"to_dig": "10", "pieces": "0", "best": "–"}
    press(drill, "drop")
    drill.try_again()
    assert drill.game.well == board
    dig(drill)
    assert (drill.game.outcome, figures(drill)["best"]) == ("finished", "–")
    drill.next_task()
    assert drill.game.well != board
    dig(drill)
    assert figures(drill)["best"] == str(drill.game.pieces)
    assert "new best" in drill.remark.phrase.text
