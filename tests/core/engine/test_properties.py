"""What holds whatever is pressed."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.mutations import quick
from tests.core.positions import ALL_RULES, state
from tests.sweeps import sweep
from tetris_core import Game, Match
from tetris_core.engine.keys import KEYS
from tetris_core.engine.options import OPTIONS, options_of
from tetris_core.engine.pieces import KINDS, Piece
from tetris_core.engine.positions import drop_distance, position_of
from tetris_core.engine.rules import rule_set
from tetris_core.engine.scoring import Streaks
from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Counts
from tetris_core.engine.units import MAX_TICKS, TICKS_PER_MINUTE
from tetris_core.engine.well import Well
from tetris_core.protocol.events import Snapshot
from tetris_core.protocol.framing import encode, event_decoder
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import CAUTIOUS
from tetris_core.search.placements import route

every_rule_set = pytest.mark.parametrize("rules", ALL_RULES)
sweep_of_rule_sets = pytest.mark.parametrize("rules", sweep(ALL_RULES, quick=["classic", "league"]))


ragged_rows = st.integers(0, 1022).map(lambda bits: f"{bits:010b}".translate({48: ".", 49: "X"}))
boards = st.lists(ragged_rows | st.sampled_from(["XXX....XXX", "XXXX..XXXX"]), max_size=16)
boards |= st.integers(4, 18).map(lambda rows: ["XXXX..XXXX"] * rows)
clocks = st.sampled_from([0, 1790, 3650, 7190, 7790, 9590, 14_390, 17_990])
"""Ticks just before something changes: a time limit, gravity, a level, timed garbage."""


def scripts(longest_wait):
    """Keys, waits in ticks, and garbage as (rows, hole). One byte makes a step, which is quick."""

    def step(byte):
        if byte < 176:
            return KEYS[byte % len(KEYS)]
        if byte < 246:
            return 1 + (byte - 176) ** 2 * longest_wait // 70**2
        return byte % 4 + 1, byte % 10

    return st.binary(min_size=30, max_size=70).map(lambda data: [step(byte) for byte in data])


def options_for(rules):
    """No options, or any choice of those that a rule set takes, each with any allowed value."""
    taken = [option for option in OPTIONS.values() if option.applies_to(rule_set(rules))]
    values = {option.name: st.sampled_from(option.values) for option in taken}
    values["time_limit"] |= st.sampled_from([0, 30, 120])
    return st.just({}) | st.fixed_dictionaries(values) | st.fixed_dictionaries({}, optional=values)


@st.composite
def games(draw, rules):
    mode = draw(
        st.sampled_from(["endless", "endless", "ultra", "dig", "dig100", "survival", "zen"])
    )
    game = Game(
        rules,
        draw(st.integers(0, 2**128 - 1)),
        board=[] if mode.startswith("dig") else draw(boards),
        queue=draw(st.sampled_from(["", "OOOOOO"])),
        score=draw(st.sampled_from([0, 1990, 39_990])),
        mode=mode,
        speed=draw(st.sampled_from([1, 7, 20])),
        versus=mode == "endless" and draw(st.booleans()),
        options=draw(options_for(rules)),
    )
    game.tick = min(draw(clocks), (game.mode.ticks or MAX_TICKS) - 10, last_tick(game.rules))
    if game.rules.scoring.back_to_back:
        game.streaks = Streaks(draw(st.integers(0, 7)), draw(st.integers(0, 7)))
    game.rows_sent = draw(st.integers(0, 5))
    return game


def last_tick(rules):
    return (rules.time_limit or MAX_TICKS) - 10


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
    seats, options = 2 if game.versus else 1, options_of(game.rules)
    setup = Setup.newest(game.rules.name, game.mode.name, seats=seats, options=options)
    setup = msgspec.msgpack.decode(msgspec.msgpack.encode(setup), type=Setup)
    return setup.new_game().restored(Well.parse(received.well), received.status, received.private)


def known(game, pieces):
    """A game's state, with the pieces to come cut to as many as a restored game still knows."""
    well, status, private = state(game)
    fields = {
        name: getattr(part, name) for part in (status, private) for name in part.__struct_fields__
    }
    queue = fields.pop("previews") + fields.pop("upcoming")
    holes = fields.pop("feed_holes")[:1]
    if game.over:  # The last piece's timers mean nothing any more.
        return well, status.outcome, status.tick, status.score, status.last_lock
    return well, fields, queue[:pieces], holes


def assert_alike(restored, game):
    pieces = len(restored.previews + restored.private().upcoming)
    assert known(restored, pieces) == known(game, pieces)


@pytest.mark.slow
@sweep_of_rule_sets
@quick(25)
@given(data=st.data(), script=scripts(40))
def test_on_every_tick_a_game_restored_from_its_snapshot_plays_on_alike(rules, data, script):
    game = data.draw(games(rules))
    veteran = over_the_wire(game)
    for step in tick_by_tick(script):
        fresh = over_the_wire(game)
        assert_alike(fresh, game)
        for each in (game, fresh, veteran):
            do(each, step)
        if isinstance(step, tuple) and game.rules.garbage.messiness:
            # Only the server's seed knows the holes, so a snapshot brings them.
            fresh, veteran = over_the_wire(game), over_the_wire(game)
        assert_alike(fresh, game)
        if not veteran.active and not veteran.over:  # It has used every piece that it was told of.
            veteran = fresh
        assert_alike(veteran, game)
        if game.over:
            break


def new_match(rules, seed, seats, tick, options):
    """A match in which clears, and so attacks, come easily."""
    match = Match(rules, seed, seats=seats, options=options)
    rules = match.setup.rule_set
    match.tick = tick = min(tick, last_tick(rules))
    for seat in match.seats:
        seat.game = Game(rules, seed, board=["XXXX..XXXX"] * 10, queue="OOOOO", versus=seats > 1)
        seat.game.tick = tick
    return match


def seat_states(match):
    return [(state(seat.game), seat.stats.counts(), seat.out_at) for seat in match.seats]


@every_rule_set
@quick(15)
@given(
    data=st.data(),
    seed=st.integers(0, 99),
    seats=st.integers(1, 4),
    tick=clocks,
    script=scripts(150),
)
def test_a_match_that_skips_ticks_equals_one_that_steps_them(
    rules, data, seed, seats, tick, script
):
    options = data.draw(options_for(rules))
    skipping, stepping = (new_match(rules, seed, seats, tick, options) for _ in range(2))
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
@given(data=st.data(), seed=st.integers(0, 99), tick=clocks, script=scripts(60))
def test_two_players_who_swap_seats_play_the_same_match(rules, data, seed, tick, script):
    options = data.draw(options_for(rules))
    match, mirror = (new_match(rules, seed, 2, tick, options) for _ in range(2))
    for number, step in enumerate([*script, 10**6]):
        for each, seat in ((match, number % 2), (mirror, 1 - number % 2)):
            if isinstance(step, int):
                each.advance(step)
            else:
                each.press(seat, step if isinstance(step, str) else "drop")
    assert seat_states(match) == seat_states(mirror)[::-1]
    assert match.result.standings == mirror.result.standings[::-1]


@sweep_of_rule_sets
@quick(6)
@given(data=st.data(), seed=st.integers(0, 99), seats=st.integers(2, 3))
def test_every_match_ends_by_play_even_between_careful_players(rules, data, seed, seats):
    match = Match(rules, seed, seats=seats, options=data.draw(options_for(rules)))
    while not match.over:
        for seat, game in enumerate(match.games):
            if game.active:
                for key in route(game, best_target(game, Skill(CAUTIOUS, noise=50), seat)).keys:
                    match.press(seat, key)
        match.advance(90)
        assert match.tick < 20 * TICKS_PER_MINUTE
    assert not match.result.stopped
    assert match.tick <= (match.setup.rule_set.time_limit or MAX_TICKS)
