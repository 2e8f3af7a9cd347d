"""What the seed deals. The expected values follow the recipe in docs/replay-format.md."""

from collections import Counter
from hashlib import blake2b
from itertools import pairwise

import pytest

from tests.core.positions import ALL_RULES, CLASSIC_RULES, KINDS, play, stack
from tetris_core import Game
from tetris_core.engine.seeded_random import SeededRandom
from tetris_core.engine.well import Well

SEED = 2**127 + 5


def draw(stream, counter):
    message, key = stream + counter.to_bytes(8, "big"), SEED.to_bytes(16, "big")
    return int(blake2b(message, key=key, digest_size=16).hexdigest(), 16)


def dealt(rules, count, seed=SEED, queue=""):
    game, kinds = Game(rules, seed, queue=queue), ""
    for _ in range(count):
        kinds += game.piece.kind
        play(game, "drop").well = Well()
    return kinds


@pytest.mark.parametrize("rules", CLASSIC_RULES)
def test_classic_pieces_are_the_base_7_digits_of_each_draw(rules):
    expected = [KINDS[draw(b"pieces", n // 7) // 7 ** (n % 7) % 7] for n in range(30)]
    assert dealt(rules, 30) == "".join(expected)


def test_classic_pieces_are_uniform_and_independent():
    kinds = dealt("classic", 3500)
    # 500 of each are expected, and 500 repeats, with a standard deviation of 21.
    assert all(410 < Counter(kinds)[kind] < 590 for kind in KINDS)
    assert 410 < sum(a == b for a, b in pairwise(kinds)) < 590


def test_modern_pieces_come_in_bags_shuffled_by_each_draw():
    expected = ""
    for number in range(10):
        value, left = draw(b"pieces", number), list(KINDS)
        for size in range(7, 0, -1):
            expected += left.pop(value % size)
            value //= size
    assert dealt("modern", 70) == expected


@pytest.mark.parametrize("rules", ALL_RULES)
def test_the_queue_is_dealt_first_and_then_the_seed_from_its_start(rules):
    assert dealt(rules, 17, queue="TIO") == "TIO" + dealt(rules, 14)


@pytest.mark.parametrize("bit", [0, 63, 64, 127])
def test_the_whole_seed_counts(bit):
    assert dealt("modern", 14, SEED ^ 1 << bit) != dealt("modern", 14)


def test_holes_have_a_stream_of_their_own():
    assert [SeededRandom(SEED).hole(n) for n in range(20)] == [
        draw(b"holes", n) % 10 for n in range(20)
    ]


def test_dig_rows_are_drawn_from_the_top_down():
    holes = [draw(b"dig", 0) % 10]
    for number in range(1, 10):
        index = draw(b"dig", number) % 9
        holes.append(index + (index >= holes[-1]))
    assert [row.index(".") for row in stack(Game("classic", SEED, mode="dig"))] == holes
