"""Every replay in replays/regression must verify for ever. Copying a file there makes it a test."""

from pathlib import Path

import pytest

from tetris_core.engine.modes import MODES, ROOM_MODES
from tetris_core.engine.options import OPTIONS
from tetris_core.engine.rules import RULE_SETS
from tetris_core.replay import records
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify

FOLDER = Path(__file__).parents[1] / "replays" / "regression"
FILES = sorted(FOLDER.glob("*.replay"))


def read(path):
    return Replay.from_bytes(path.read_bytes())


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_it_verifies(path):
    verdict = verify(read(path))
    assert (verdict.status, verdict.reason) == ("ok", "")


def test_they_cover_every_rule_set_mode_option_and_kind_of_input():
    replays = [read(path) for path in FILES]
    setups = [replay.header.setup for replay in replays]
    assert {(setup.rules, setup.versus) for setup in setups} == {
        (rules, versus) for rules in RULE_SETS for versus in (False, True)
    }
    assert {setup.mode for setup in setups} == {*MODES, *ROOM_MODES}
    assert any(setup.teams for setup in setups) and any(setup.handicaps for setup in setups)
    assert any(it.gravity < 100 for setup in setups for it in setup.handicaps)
    assert {name for setup in setups for name in setup.options} == set(OPTIONS)
    kinds = {type(entry.action) for replay in replays for entry in replay.entries}
    assert kinds >= {
        records.Paused,
        records.Forfeited,
        records.Discarded,
        records.Speed,
        records.Aimed,
        records.Joined,
    }


def test_a_long_game_takes_at_most_eight_bytes_a_piece():
    path = FOLDER / "long-solo.replay"
    replay = read(path)
    pieces = replay.trailer.result.standings[0].pieces
    assert sum(entry.action == records.Keystroke("drop") for entry in replay.entries) > 1000
    assert 1 <= pieces * 60 / replay.ticks <= 2
    assert path.stat().st_size <= 8 * pieces


def test_the_recorded_replays_are_of_every_version():
    assert {read(path).header.version for path in FILES} == {*range(1, records.VERSION + 1)}
