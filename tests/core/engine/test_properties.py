"""What holds whatever is pressed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.mutations import quick
from tests.core.positions import ALL_RULES, state
from tetris_core import Game, Match
from tetris_core.engine.keys import KEYS
from tetris_core.engine.pieces import KINDS, Piece
from tetris_core.engine.positions import drop_distance, position_of
from tetris_core.engine.rules import rule_set
from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Counts
from tetris_core.engine.well import Well
from tetris_core.protocol.events import Snapshot
from tetris_core.protocol.framing import encode, event_decoder

every_rule_set = pytest.mark.parametrize("rules", ALL_RULES)


ragged_rows = st.integers(0, 1022).map(lambda bits: f"{bits:010b}".translate({48: ".", 49: "X"}))
boards = st.lists(ragged_rows | st.sampled_from(["XXX....XXX", "XXXX..XXXX"]), max_size=16)
clocks = st.sampled_from([0, 7190, 7790, 9590, 17_990])
"""Ticks just before something changes: the end of ultra, a level, timed garbage."""


def scripts(longest_wait):
    """Keys, waits in ticks, and garbage as (rows, hole). One byte makes a step, which is quick."""

    def step(byte):
        if byte < 176:
            return KEYS[byte % len(KEYS)]
        if byte < 246:
            return 1 + (byte - 176) ** 2 * longest_wait // 70**2
        return byte % 4 + 1, byte % 10

    return st.binary(min_size=30, max_size=70).map(lambda data: [step(byte) for byte in data])


@st.composite
def games(draw, rules):
    mode = draw(st.sampled_from(["endless", "endless", "ultra", "dig", "zen"]))
    game = Game(
        rules,
        draw(st.integers(0, 2**128 - 1)),
        board=[] if mode == "dig" else draw(boards),
        score=draw(st.sampled_from([0, 1990, 39_990])),
        mode=mode,
        speed=draw(st.sampled_from([1, 7, 20])),
        versus=mode == "endless" and draw(st.booleans()),
    )
    game.tick = min(draw(clocks), 7190 if mode == "ultra" else 10**6)
    return game


def do(game, step):
    if isinstance(step, str):
        game.press(step)
    elif isinstance(step, int):
        game.advance(step)
    else:
        game.receive(*step)


def tick_by_tick(script):
    for step in script:
        yield from [1] * step if isinstance(step, int) else [step]


def filled(well):
    rows = enumerate(well.rows(40), -20)
    return {(row, column) for row, line in rows for column in range(10) if line[column] != "."}


@every_rule_set
@quick(30)
@given(data=st.data(), script=scripts(100))
def test_no_keys_put_a_piece_outside_the_well_or_over_a_cell(rules, data, script):
    game = data.draw(games(rules))
    ceiling = 0 if rules in ("bricks", "centered") else -20
    for step in script:
        do(game, step)
        if not game.over:
            where = set(game.piece.cells)
            assert len(where) == 4
            assert all(ceiling <= row < 20 and 0 <= column < 10 for row, column in where)
            assert not where & filled(game.well)


@every_rule_set
@quick(20)
@given(data=st.data(), script=scripts(100))
def test_the_wells_bits_agree_with_its_text(rules, data, script):
    game = data.draw(games(rules))
    for step in script:
        do(game, step)
        solid = filled(game.well)
        assert game.well.bits == sum(1 << (19 - row) * 10 + column for row, column in solid)
        assert {tuple(cell) for cell, _ in game.well.cells()} == solid
        assert Well.parse(str(game.well).split()) == game.well


@every_rule_set
@quick(10)
@given(board=boards, kind=st.sampled_from(KINDS), turns=st.integers(0, 3))
def test_positions_agree_with_looking_at_each_cell(rules, board, kind, turns):
    well, system = Well.parse(board), rule_set(rules).rotation
    rotation = turns % len(system.pieces[kind].states)
    shape = system.pieces[kind].states[rotation]
    free = {(row, column) for row in range(-20, 20) for column in range(10)} - filled(well)
    for column in range(-3, 12):
        fall = -1
        for row in range(22, -24, -1):
            piece = Piece(kind, rotation, shape.at(row, column))
            if set(piece.cells) <= free:
                fall += 1
                assert position_of(piece, system, well).cells == piece.cells
                assert drop_distance(well, piece) == fall
            else:
                fall = -1
                with pytest.raises(ValueError, match="does not fit"):
                    position_of(piece, system, well)


@every_rule_set
@quick(30)
@given(data=st.data(), script=scripts(200))
def test_a_game_that_skips_ticks_equals_one_that_steps_them(rules, data, script):
    skipping = data.draw(games(rules))
    stepping = skipping.copy()
    for step in script:
        do(skipping, step)
        for small in tick_by_tick([step]):
            do(stepping, small)
        assert state(skipping) == state(stepping)


def over_the_wire(game):
    snapshot = Snapshot(0, game.status(), Counts(), well=game.well.stack, private=game.private())
    (received,) = event_decoder().feed(encode(snapshot))
    setup = Setup.newest(game.rules.name, game.mode.name, seats=2 if game.versus else 1)
    return setup.new_game().restored(Well.parse(received.well), received.status, received.private)


def known(game, pieces):
    """A game's state, with the pieces to come cut to as many as a restored game still knows."""
    well, status, private = state(game)
    fields = {
        name: getattr(part, name) for part in (status, private) for name in part.__struct_fields__
    }
    queue = fields.pop("previews") + fields.pop("upcoming")
    if game.over:  # The last piece's timers mean nothing any more.
        return well, status.outcome, status.tick, status.score, status.last_lock
    return well, fields, queue[:pieces]


def assert_alike(restored, game):
    pieces = len(restored.previews + restored.private().upcoming)
    assert known(restored, pieces) == known(game, pieces)


@every_rule_set
@quick(15)
@given(data=st.data(), script=scripts(40))
def test_on_every_tick_a_game_restored_from_its_snapshot_plays_on_alike(rules, data, script):
    game = data.draw(games(rules))
    veteran = over_the_wire(game)
    for step in tick_by_tick(script):
        fresh = over_the_wire(game)
        assert_alike(fresh, game)
        for each in (game, fresh, veteran):
            do(each, step)
        assert_alike(fresh, game)
        if not veteran.active and not veteran.over:  # It has used every piece that it was told of.
            veteran = fresh
        assert_alike(veteran, game)
        if game.over:
            break


def new_match(rules, seed, seats, tick):
    """A match in which clears, and so attacks, come easily."""
    match = Match(rules, seed, seats=seats)
    match.tick = tick
    for seat in match.seats:
        seat.game = Game(rules, seed, board=["XXXX..XXXX"] * 10, queue="OOOOO", versus=seats > 1)
        seat.game.tick = tick
    return match


def seat_states(match):
    return [(state(seat.game), seat.stats.counts(), seat.out_at) for seat in match.seats]


@every_rule_set
@quick(15)
@given(seed=st.integers(0, 99), seats=st.integers(1, 4), tick=clocks, script=scripts(150))
def test_a_match_that_skips_ticks_equals_one_that_steps_them(rules, seed, seats, tick, script):
    skipping, stepping = (new_match(rules, seed, seats, tick) for _ in range(2))
    for number, step in enumerate(script):
        if isinstance(step, int):
            skipping.advance(step)
            for _ in range(step):
                stepping.advance(1)
            assert seat_states(skipping) == seat_states(stepping)
            assert (skipping.tick, skipping.result) == (stepping.tick, stepping.result)
        else:
            for match in (skipping, stepping):
                match.press(number % seats, step if isinstance(step, str) else "drop")


@every_rule_set
@quick(15)
@given(seed=st.integers(0, 99), tick=clocks, script=scripts(60))
def test_two_players_who_swap_seats_play_the_same_match(rules, seed, tick, script):
    match, mirror = (new_match(rules, seed, 2, tick) for _ in range(2))
    for number, step in enumerate([*script, 10**6]):
        for each, seat in ((match, number % 2), (mirror, 1 - number % 2)):
            if isinstance(step, int):
                each.advance(step)
            else:
                each.press(seat, step if isinstance(step, str) else "drop")
    assert seat_states(match) == seat_states(mirror)[::-1]
    assert match.result.standings == mirror.result.standings[::-1]
