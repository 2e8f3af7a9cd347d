import copy
import pickle
import random
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import json, msgpack, structs

from tests.core.search.test_placements import VARIANTS, new_game
from tetris_client.bots import View
from tetris_client.bots.view import with_placements, without_placements
from tetris_core import Game
from tetris_core.engine.units import TICKS_PER_MINUTE
from tetris_core.player.levels import LEVELS, BuiltIn
from tetris_core.search.placements import placements, route

READY = 30


def press(game, placement):
    for key in placement.keys:
        game.press(key)


def shown(view):
    """All but the well, the previews and the placements, which depend on what is hidden."""
    streaks = view.combo, view.back_to_back, view.streak
    return view.hold, view.garbage, view.incoming, streaks, view.over, view.options


def tallest_column(game):
    rows = game.well.stack or ("X",)
    return next(column for column, cell in enumerate(rows[0]) if cell != ".")


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS)
def test_play_agrees_with_the_engine(rules):
    """Holes are sent where the view guesses them, so that the two must agree cell for cell."""
    rng, locks = random.Random(rules), []
    game = new_game(rules, seed=rng.getrandbits(32), versus=True)
    game.tick = 4 * TICKS_PER_MINUTE  # Under league, attacks have grown by now.
    while not game.over and len(locks) < 30:
        if not game.pending and rng.random() < 0.15:
            game.receive(rng.randint(1, 3), 0)
            game.receive(rng.randint(0, 2), 0)
        game._garbage = tuple(
            structs.replace(it, hole=tallest_column(game)) for it in game._garbage
        )
        for key in rng.choices(("hold", "cw", "left", "down"), k=rng.choice((0, 0, 0, 2))):
            game.press(key)
        if not game.active:
            break
        view, ticks = View.of(game), rng.choice((0, 10, READY))
        sent = with_placements(json.decode(json.encode(without_placements(view)), type=View))
        assert sent == view and view.placements == placements(game)
        good = route(game, BuiltIn(LEVELS[7], 0).choose(game))
        for placement in (rng.choice(view.placements), good):
            played, ahead = game.copy(), sent.play(placement, ticks)
            played.tick += ticks
            press(played, placement)
            real = View.of(played)
            assert (ahead.hidden + ahead.well) == (real.hidden + real.well)
            used = 1 + (placement.hold and not view.hold)
            assert ahead.previews == view.previews[used:] or real.over
            if used <= len(view.previews):
                assert (shown(ahead), ahead.piece) == (shown(real), real.piece)
            if ahead.previews:
                assert ahead.placements == real.placements
        game = played
        locks.append(game.last_lock)
    assert sum(lock.rows for lock in locks) >= 4


def test_the_end_of_a_sprint_is_foreseen():
    game = Game("modern", board=["XXXXXXXXX."] * 2, queue="I", mode="sprint20")
    game.lines = 18
    view = View.of(game)
    assert {(p.rows, view.play(p).over) for p in view.placements} == {
        (0, False),
        (1, False),
        (2, True),
    }


@pytest.mark.parametrize("mode", ["endless", "dig"])
@pytest.mark.parametrize("rules", ["classic", "modern", "league"])
def test_nothing_hidden_shows(rules, mode):
    def everything(seed, hole, later):
        shown = "TISZLJ"[: 1 + Game(rules).rules.previews]
        game = Game(rules, seed, queue=shown + later, mode=mode)
        game.well = Game(board=["XXX...XXXX"] * 10).well
        game.receive(2, hole)
        views = [View.of(game)]
        while views[-1].placements:
            views.append(views[-1].play(views[-1].suggest(), READY))
        assert views[-1].garbage == 0 and len(views) > 2
        return json.encode(views), pickle.dumps(views), repr(views)

    assert everything(1, 0, "OOOO") == everything(2, 7, "IIII")


def test_rows_that_come_up_in_a_dig_have_a_guessed_hole():
    game = Game("modern", 1, mode="dig", queue="I")
    view = View.of(game)
    (clearing,) = [placement for placement in view.placements if placement.rows][:1]
    press(game, clearing)
    ahead = view.play(clearing)
    assert ahead.well[:-1] == tuple(game.rows()[:-1]) and ahead.well[-1].count("X") == 9


def test_garbage_rises_only_once_it_is_ready():
    game = Game("modern", queue="O", options={"garbage_cap": 3})
    game.receive(4, hole=9)
    game.advance(10)
    game.receive(1, hole=9)
    view = View.of(game)
    assert (view.garbage, view.incoming) == (5, ((4, 20), (1, 30)))
    early, late = (view.play(view.placements[0], ticks) for ticks in (19, 20))
    assert (early.incoming, early.well[-1]) == (((4, 1), (1, 11)), "....OO....")
    assert (late.incoming, late.well[-4:]) == (
        ((1, 0), (1, 10)),
        ("....OO....", *[".XXXXXXXXX"] * 3),
    )


def test_past_the_previews_there_is_nothing_to_play():
    view = View.of(Game("classic", queue="OIT"))
    second = view.play(view.placements[0])
    third = second.play(second.suggest())
    assert (second.piece.kind, second.previews) == ("I", "")
    assert (third.placements, third.over) == ((), False)
    with pytest.raises(ValueError, match="no placements"):
        third.suggest()
    with pytest.raises(ValueError, match="not one of this view's"):
        third.play(second.placements[0])


def test_a_top_out_is_foreseen():
    view = View.of(Game("classic", board=["....XX...."] * 18, queue="OO"))
    ahead = view.play(view.placements[0])
    assert (ahead.over, ahead.placements) == (True, ())


def test_play_refuses_what_cannot_be_played():
    view = View.of(Game("modern", queue="OI"))
    with pytest.raises(ValueError, match="not one of this view's"):
        view.play(View.of(Game("modern", queue="T")).placements[0])
    with pytest.raises(ValueError, match="less than no time"):
        view.play(view.placements[0], -1)


def test_suggest_is_one_of_the_placements_and_takes_the_spin():
    view = View.of(Game("modern", board=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], queue="TOOOOO"))
    best = view.suggest()
    assert best in view.placements and (best.spin, best.rows) == ("full", 2)


def test_a_changed_view_is_played_as_changed():
    view = replace(View.of(Game("modern", queue="O")), garbage=2, previews="T", combo=3)
    ahead = view.play(view.placements[0])
    assert (ahead.piece.kind, ahead.combo, ahead.well[-3]) == ("T", 0, "....OO....")


def test_keys_are_found_once_and_only_when_placements_are_read(monkeypatch):
    searches = []
    monkeypatch.setattr(
        "tetris_client.bots.view.placements", lambda game: searches.append(1) or placements(game)
    )
    view = View.of(Game("modern"), [Game("modern")])
    ahead = view.play(view.suggest())
    assert len({view, ahead}) == 2 and not searches
    assert ahead.placements is ahead.placements and len(searches) == 1


def spin_setup():
    return Game("modern", 3, board=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], queue="TI")


@pytest.mark.parametrize(
    "copied",
    [
        copy.deepcopy,
        lambda view: pickle.loads(pickle.dumps(view)),
        lambda view: json.decode(json.encode(view), type=View),
        lambda view: msgpack.decode(msgpack.encode(view), type=View),
    ],
    ids=["deepcopy", "pickle", "json", "msgpack"],
)
def test_a_view_that_nobody_has_read_is_copied_whole(copied):
    game = spin_setup()
    game.advance(7)
    view = View.of(game, [Game("modern")])
    other = copied(view)
    assert (other, hash(other), repr(other)) == (view, hash(view), repr(view))
    assert other.play(other.suggest()) == view.play(view.suggest())


def test_a_view_is_frozen_and_is_encoded_with_the_placements_that_it_had():
    game = spin_setup()
    view, then = View.of(game), placements(game)
    game.press("drop")
    assert json.decode(json.encode(view))["placements"] == json.decode(json.encode(then))
    with pytest.raises(AttributeError):
        view.placements = ()


def test_views_that_the_releases_pickled_still_load():
    """Each file was written by the release that it is named after, and shows `spin_setup`."""
    folder, now = Path(__file__).with_name("pickled_views"), View.of(spin_setup())
    (first,) = pickle.loads((folder / "5847268.pickle").read_bytes())
    second = pickle.loads((folder / "df07d39.pickle").read_bytes())
    assert first == second == now
    assert second.play(second.suggest()) == now.play(now.suggest())
