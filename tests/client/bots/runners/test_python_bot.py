from contextlib import closing

import pytest

from tests.client.bots.sample_bots import documented, is_released, lock_holder, play, python_bot
from tetris_client.bots import View
from tetris_client.bots.runners.bot import CannotStart, Conditions, Forfeit
from tetris_client.bots.runners.spec import parse_spec
from tetris_core import Game
from tetris_core.engine.scoring import Streaks


def start(name, seed=0, **conditions):
    return closing(parse_spec(name).start(seed, Conditions(**{"timeout": 20} | conditions)))


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_the_example_in_the_docs_plays_well(tmp_path, rules):
    source, game = documented("def choose"), Game(rules, seed=1)
    assert len(source.splitlines()) <= 10
    with start(python_bot(tmp_path, source)) as bot:
        play(game, bot, 40)
    assert game.pieces == 40
    assert game.lines >= 10


@pytest.mark.parametrize("rules", ["classic", "modern"])
def test_the_example_that_looks_two_pieces_ahead_plays_well(tmp_path, rules):
    game = Game(rules, seed=1)
    with start(python_bot(tmp_path, documented("def look")).replace(":choose", ":look")) as bot:
        play(game, bot, 20)
    assert (game.pieces, game.over) == (20, False) and game.well.height <= 5


def test_the_example_of_trying_a_bot_on_a_board(capsys):
    exec(documented("def choose") + documented("View.of"), {})
    assert capsys.readouterr().out == "('cw', 'right_wall', 'drop') 4\n"


def test_a_view_shows_the_game():
    game = Game("modern", board=["XXXXXX..XX", "XXXXXX..X."], queue="TOISZJL")
    game.press("hold")
    game.receive(3, hole=1)
    view = View.of(game)
    assert (view.piece.kind, view.hold, view.previews, view.garbage) == ("O", "T", "ISZJL", 3)
    assert view.well == ("..........",) * 18 + ("XXXXXX..XX", "XXXXXX..X.")
    (clearing,) = [placement for placement in view.placements if placement.rows]
    stack = view.after(clearing)
    assert stack.well[-2:] == ("..........", "XXXXXXOOX.")
    assert (stack.heights, stack.holes, stack.bumpiness) == ((1,) * 9 + (0,), 0, 1)
    assert view.after(view.placements[0]).holes == 1
    with pytest.raises(AttributeError):
        view.hold = "I"


def test_a_bot_in_a_module_may_print_and_read(tmp_path, monkeypatch, capfd):
    python_bot(
        tmp_path,
        "import sys\ndef choose(view):\n"
        "    print('\\x1b[2Jread', repr(sys.stdin.read()))\n    return view.placements[0]\n",
    )
    monkeypatch.chdir(tmp_path)
    with start("py:mine:choose", echo=True) as bot:
        assert len(play(Game("modern"), bot, 1)) == 1
    assert capfd.readouterr() == ("", "mine.choose: \ufffd[2Jread ''\n")


def test_a_bots_use_of_random_follows_the_seed(tmp_path):
    name = python_bot(
        tmp_path, "import random\ndef choose(view):\n    return random.choice(view.placements)\n"
    )

    def locks(seed):
        with start(name, seed) as bot:
            return play(Game("modern"), bot, 4)

    assert locks(1) == locks(1) != locks(2)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("1 / 0", r"^crashed: ZeroDivisionError: division by zero \(mine.py, line 5\)$"),
        ("import os; os._exit(3)", "^crashed with exit code 3$"),
        ("raise SystemExit(4)", "^crashed with exit code 4$"),
        ("while True: pass", "^hung: no answer in 0.3 seconds$"),
        ("return 'left'", "^returned rubbish, not a placement: 'left'$"),
        ("return type(view.placements[0])(*[None] * 7)", "^returned rubbish"),
        (
            "import msgspec; return msgspec.structs.replace(view.placements[0], spin='full')",
            "^named an impossible move",
        ),
    ],
)
def test_a_bad_bot_forfeits_and_leaves_nothing_behind(tmp_path, body, message):
    lock = tmp_path / "lock"
    timeout = 0.3 if "hung" in message else 20
    with start(python_bot(tmp_path, lock_holder(lock, body)), timeout=timeout) as bot:
        assert not is_released(lock, patience=0)
        with pytest.raises(Forfeit, match=message):
            bot.choose(Game("modern"))
    assert is_released(lock)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(view:\n", r"failed to load: SyntaxError: .*mine.py, line 1"),
        ("import no_such_module\n", "No module named 'no_such_module'"),
        ("choose = 3\n", "has no function named choose"),
    ],
)
def test_a_bot_that_cannot_start(tmp_path, source, message):
    with pytest.raises(CannotStart, match=message):
        start(python_bot(tmp_path, source))


def test_a_bot_is_shown_the_streak_and_the_options(tmp_path):
    source = """
def choose(view):
    assert (view.rules, view.streak, view.back_to_back) == ("league", 6, True)
    assert view.options == {"previews": 2, "hold": False, "half_turn": False}
    assert len(view.previews) == 2
    assert not any(p.hold or "flip" in p.keys for p in view.placements)
    return max(view.placements, key=lambda p: p.attack)
"""
    options = {"previews": 2, "hold": False, "half_turn": False}
    game = Game("league", board=["LLL....LLL", "L.LLLLLLLL"], queue="I", options=options)
    game.streaks = Streaks(0, 6)
    with closing(parse_spec(python_bot(tmp_path, source)).start(0, Conditions())) as bot:
        assert play(game, bot, 1)[0].surge == 5
