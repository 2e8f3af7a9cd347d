import json
import random
import time
from collections import Counter
from contextlib import ExitStack, closing
from itertools import product
from pathlib import Path
from typing import get_args

import pytest

from tests.client.bots.sample_bots import is_released, play, stand_in
from tests.core.search.test_placements import messy_board
from tetris_client.bots.runners import tbp_messages
from tetris_client.bots.runners.bot import CannotStart, Conditions, Forfeit
from tetris_client.bots.runners.process import BotProcess
from tetris_client.bots.runners.spec import parse_spec
from tetris_client.bots.runners.tbp_bot import _was_possible
from tetris_client.bots.runners.tbp_messages import Location, Move, Orientation
from tetris_core import Game
from tetris_core.search.placements import targets


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


@pytest.fixture
def engine(log):
    with ExitStack() as running:

        def start(*quirks, **limits):
            spec = parse_spec(stand_in(log, *quirks))
            return running.enter_context(
                closing(spec.start(0, Conditions(**{"think": 0} | limits)))
            )

        yield start


def heard(bot, log):
    bot.close()
    return [json.loads(line)["type"] for line in log.read_text().splitlines()]


@pytest.mark.parametrize("quirk", ["plain", "chatty"])
def test_an_engine_is_kept_in_step_without_a_restart(engine, log, quirk):
    game, bot = Game("modern", seed=2), engine(quirk)
    play(game, bot, 25)
    assert (game.pieces, game.over) == (25, False)
    assert game.lines >= 5 and game.hold
    counts = Counter(heard(bot, log))
    # Taking the first piece into an empty hold reveals one more.
    assert counts == {"rules": 1, "start": 1, "suggest": 25, "play": 25, "new_piece": 25, "quit": 1}


def test_misaminos_labels_are_seen_through(engine, log):
    game, bot = Game("modern", seed=2), engine("misamino")
    locks = play(game, bot, 25)
    assert (game.pieces, game.over) == (25, False)
    # Only a T's label can leave the engine believing in a back-to-back chain that is not there.
    mislabelled = sum(lock.kind == "T" and lock.rows > 0 and lock.spin == "none" for lock in locks)
    counts = Counter(heard(bot, log))
    assert (counts["suggest"], counts["start"]) == (25, 1 + mislabelled)
    assert sum(lock.rows > 0 for lock in locks) > mislabelled > 0


@pytest.mark.parametrize("quirk", ["plain", "misamino"])
def test_garbage_brings_a_fresh_start(engine, log, quirk):
    game, bot = Game("modern", seed=2), engine(quirk)
    game.receive(2, hole=0)
    game.advance(30)
    play(game, bot, 2)
    assert heard(bot, log)[1:] == [
        "start", "suggest", "play", "stop", "start", "suggest", "play", "quit",
    ]  # fmt: skip
    restart = json.loads(log.read_text().splitlines()[5])
    assert restart["board"][:2] == [[None] + ["G"] * 9] * 2


def test_a_second_choice_is_played_and_brings_a_fresh_start(engine, log):
    game, bot = Game("modern"), engine("hopeful")
    assert len(play(game, bot, 2)) == 2
    assert heard(bot, log)[1:] == ["start", "suggest", "stop", "start", "suggest", "quit"]


def test_an_engine_with_no_move_yet_is_restarted_rather_than_asked_twice(engine, log):
    game, bot = Game("modern"), engine("slow_starter")
    assert len(play(game, bot, 1)) == 1
    assert heard(bot, log)[1:] == ["start", "suggest", "stop", "start", "suggest", "play", "quit"]


def test_a_resting_engine_is_stopped_once_and_started_again(engine, log):
    game, bot = Game("modern"), engine()
    play(game, bot, 1)
    bot.rest()
    bot.rest()
    play(game, bot, 1)
    assert heard(bot, log)[4:7] == ["stop", "start", "suggest"]


@pytest.mark.slow
@pytest.mark.parametrize("can_suspend", [True, False], ids=["suspended", "stopped, as on Windows"])
def test_a_slow_rival_gives_an_engine_no_more_time(engine, log, monkeypatch, can_suspend):
    monkeypatch.setattr(BotProcess, "can_suspend", can_suspend)
    think, rivals_turn = 0.05, 0.4
    game, bot = Game("modern", seed=2), engine("timed", think=think)
    for _ in range(4):
        play(game, bot, 1)
        time.sleep(rivals_turn)
    turns = [json.loads(line) for line in Path(f"{log}.times").read_text().splitlines()]
    assert heard(bot, log).count("start") == (1 if can_suspend else 4)
    # A busy machine can spoil one turn's figures, but the rival's time would be in every turn.
    assert len(turns) == 4 and max(turn["since_told"] for turn in turns) > think / 2
    for measure in ("ran", "since_told"):
        assert min(turn[measure] for turn in turns[1:]) < rivals_turn / 2


def test_a_move_that_gravity_spoiled_is_no_forfeit(engine):
    game = Game("modern", board=["..X.......", *["..X....XXX"] * 5, "..XXXXXXXX"], queue="OO")
    assert engine().choose(game).cells == ((18, 0), (18, 1), (19, 0), (19, 1))
    game.press("floor")
    assert engine().choose(game).cells == ((17, 3), (17, 4), (18, 3), (18, 4))


def test_once_hold_is_used_the_engine_is_not_offered_it(engine):
    game = Game("modern", queue="ISZ")
    game.press("hold")
    assert [lock.kind for lock in play(game, engine(), 1)] == ["S"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("quirk", "message"),
    [
        ("crashes", r"^crashed with exit code 1: .\[31mout of memory$"),
        ("hangs", "^hung: no answer in 0.3 seconds$"),
        ("babbles", "^hung"),
        ("prints_rubbish", r"^printed rubbish: .\[2Jthinking...$"),
        ("malformed", r"^printed rubbish \(Expected `object`, got `str`"),
        ("impossible", "^named an impossible move: T facing north at x=4, y=15$"),
        ("resigns", "^gave up"),
    ],
)
def test_a_bad_engine_forfeits_and_leaves_nothing_behind(engine, log, quirk, message):
    bot = engine(quirk, "has_a_child", timeout=0.3 if "hung" in message else 20)
    assert not is_released(f"{log}.lock", patience=0)
    with pytest.raises(Forfeit, match=message) as forfeit:
        bot.choose(Game("modern"))
    assert str(forfeit.value).isprintable()
    bot.close()
    assert is_released(f"{log}.lock")


def test_an_engine_that_cannot_start(engine):
    with pytest.raises(CannotStart, match="it reported an error: unsupported_rules"):
        engine("refuses")
    with pytest.raises(CannotStart, match="it hung"):
        engine("mute", start_timeout=0.1)


def test_an_engine_forfeits_under_rules_that_tbp_cannot_describe(engine):
    with pytest.raises(Forfeit, match="cannot play the classic rules"):
        engine().choose(Game("classic"))


def test_a_location_counts_up_from_the_floor():
    assert Location("T", "east", 0, 1).cells() == ((17, 0), (18, 0), (18, 1), (19, 0))
    assert Location("I", "south", 2, 0).cells() == Location("I", "north", 1, 0).cells()


def test_the_bag_state_is_what_is_dealt_next():
    dealt, game = "", Game("modern", seed=5, mode="zen")
    while len(dealt) < 35:
        dealt += game.piece.kind
        game = after_a_drop(game)
    game = Game("modern", seed=5, mode="zen")
    for piece in range(20):
        if piece in (3, 9):
            game.press("hold")
        seen = game.pieces + bool(game.hold) + 6
        left = tbp_messages.start(game)["randomizer"]["bag_state"]
        assert sorted(left) == sorted(dealt[seen : seen - seen % 7 + 7])
        game = after_a_drop(game)


def after_a_drop(game):
    game.press("drop")
    game.well = Game().well
    return game


@pytest.mark.parametrize(
    "options", [{}, {"hold": False}, {"previews": 1, "half_turn": False}], ids=str
)
def test_an_engine_plays_league_with_options(engine, options):
    game = Game("league", seed=2, options=options)
    play(game, engine("one_preview" if "previews" in options else "plain"), 25)
    assert (game.pieces, game.over) == (25, False) and game.lines >= 5


@pytest.mark.parametrize("previews", [1, 2, 5])
def test_an_engine_is_told_what_is_left_in_the_bag_however_few_the_previews(previews):
    game = Game("modern", seed=2, mode="zen", options={"previews": previews})
    whole = Game("modern", seed=2)
    dealt = whole.piece.kind + whole.previews + whole.private().upcoming
    for shown in range(1 + previews, 8):
        assert set(tbp_messages.start(game)["randomizer"]["bag_state"]) == set(
            dealt[shown:7] or "IOTSZJL"
        )
        game.press("drop")


def test_a_move_that_needs_a_forbidden_half_turn_is_no_forfeit():
    rng = random.Random(1)
    while True:
        board = messy_board(rng, 8)
        free, strict = (
            Game("modern", board=board, queue="J", options={"half_turn": on})
            for on in (True, False)
        )
        if lost := {t.cells for t in targets(free) if not t.hold} - {
            t.cells for t in targets(strict)
        }:
            break
    places = (
        Location("J", *place) for place in product(get_args(Orientation), range(10), range(10))
    )
    move = Move(next(place for place in places if place.cells() in lost))
    assert _was_possible(move, strict)
