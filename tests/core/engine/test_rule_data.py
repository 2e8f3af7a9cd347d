"""Rules as plain data."""

import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.core.engine.test_properties import do, options_for, scripts
from tests.core.mutations import quick
from tests.core.positions import ALL_RULES, play, state
from tetris_core.engine.modes import MODES
from tetris_core.engine.rule_data import RuleData
from tetris_core.engine.setup import Setup
from tetris_core.engine.well import Well


def written(setup):
    return json.loads(json.dumps(msgspec.to_builtins(RuleData.of(setup))))


@pytest.mark.parametrize("rules", ALL_RULES)
@quick(20)
@given(data=st.data(), mode=st.sampled_from([*MODES, "versus"]), script=scripts(300))
def test_a_game_made_from_the_data_plays_alike(rules, data, mode, script):
    seats, options = 1 + (mode == "versus"), data.draw(options_for(rules))
    setup = Setup.newest(rules, mode.replace("versus", "endless"), seats=seats, options=options)
    text = written(setup)
    assert msgspec.convert(text, RuleData) == RuleData.of(setup)
    # With its names gone, nothing can be looked up: the numbers alone must do.
    text["rules"]["name"] = text["rules"]["rotation"]["name"] = text["mode"]["name"] = "?"
    game, twin = setup.new_game(7), msgspec.convert(text, RuleData).new_game(7)
    for step in script:
        do(game, step)
        do(twin, step)
        assert state(twin) == state(game)


def test_the_engine_obeys_the_numbers_in_the_data():
    text = written(Setup.newest("league"))
    rules = text["rules"]
    for piece in rules["rotation"]["pieces"].values():
        piece["shapes"][0], piece["spawn"] = [[0, 0], [0, 1], [0, 2], [0, 3]], [5, 0]
    rules["scoring"]["attack"]["clears"]["none"] = [0, 7]
    rules["scoring"]["points"]["hard_drop"] = 1000
    game = msgspec.convert(text, RuleData).new_game()
    game.well = Well.parse(["....LLLLLL", "L.LLLLLLLL"])
    assert (play(game, "drop").last_lock.attack, game.score) == (7, 12 * 1000 + 100)


def test_data_for_another_size_of_well_is_refused():
    with pytest.raises(msgspec.ValidationError, match="another size of well"):
        msgspec.convert(written(Setup.newest("modern")) | {"columns": 12}, RuleData)
