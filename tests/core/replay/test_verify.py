"""Recording, playing back and verifying."""

import io

import msgpack
import pytest

from tests.core.positions import ALL_RULES, state
from tests.core.scripted_matches import SEED, new_recording, tidy_keys, versus
from tetris_core import Game
from tetris_core.engine.modes import MODES
from tetris_core.engine.view import BoardView
from tetris_core.replay.playback import Playback
from tetris_core.replay.reader import Replay
from tetris_core.replay.recording import compress
from tetris_core.replay.records import Discarded, Keystroke, Paused, Resumed, Speed, Stopped
from tetris_core.replay.verify import verify


def replay_of(recording):
    return Replay.from_bytes(compress(recording.stream()))


def views(match):
    return [BoardView.of(seat) for seat in match.seats]


def values():
    return list(msgpack.Unpacker(io.BytesIO(versus("modern").stream())))


def verdict_on(edited):
    return verify(Replay.from_bytes(compress(b"".join(map(msgpack.packb, edited)))))


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_versus_match_round_trips(rules):
    recording = versus(rules)
    replay = replay_of(recording)
    verdict = verify(replay)
    assert (verdict.status, replay.header) == ("ok", recording.header)
    assert verdict.match.result == replay.trailer.result == recording.match.result
    assert views(verdict.match) == views(recording.match)
    assert [mark.tick for mark in replay.checkpoints] == [600, 1200, recording.match.tick]
    assert tuple(replay.entries)[:4] == (
        (0, 0, Speed(3)),
        (0, 1, Paused()),
        (0, 1, Resumed()),
        (0, 1, Discarded("drop")),
    )


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_solo_game_repeats_from_its_seed_and_keystrokes(rules, mode):
    recording = new_recording(rules, mode=mode)
    for key in ["left", "cw", "drop", "hold", "right_wall", "floor"] * 2:
        recording.act(0, Keystroke(key))
        recording.advance_to(recording.match.tick + 47)
    recording.advance_to(8000)
    recording.act(0, Stopped())
    replay, game = replay_of(recording), Game(rules, seed=f"{SEED:032x}", mode=mode)
    assert (verify(replay).status, replay.ticks) == ("ok", recording.match.result.ticks)
    for tick, _, action in replay.entries:
        game.advance(tick - game.tick)
        if isinstance(action, Keystroke):
            game.press(action.key)
    game.advance(replay.ticks - game.tick)
    game.end("stopped")
    assert state(game) == state(recording.match.games[0])


@pytest.mark.parametrize("tick", [0, 599, 600, 601])
@pytest.mark.parametrize("ending", [[Stopped()], [Keystroke("drop")] * 30], ids=["stop", "top-out"])
def test_a_match_may_end_on_or_beside_a_checkpoint(tick, ending):
    recording = new_recording()
    recording.advance_to(tick)
    for action in ending:
        recording.act(0, action)
    recording.advance_to(tick + 10)
    assert verify(replay_of(recording)).status == "ok"


def test_nothing_is_logged_after_the_end():
    recording = new_recording()
    recording.act(0, Stopped())
    stream = recording.stream()
    recording.act(0, Keystroke("left"))
    recording.advance_to(1000)
    assert (recording.stream(), recording.keystrokes) == (stream, 0)


@pytest.mark.parametrize(("seat", "action"), [(1, Paused()), (-1, Keystroke("cw")), (0, Speed(0))])
def test_a_wrong_action_is_not_logged(seat, action):
    recording = new_recording()
    with pytest.raises(ValueError):
        recording.act(seat, action)
    assert recording.stream() == new_recording().stream()


def test_drained_members_make_a_replay_at_every_second():
    recording, file = new_recording("modern"), b""
    for second in range(1, 13):
        if second % 3 == 0:
            for key in tidy_keys(recording.match.games[0]):
                recording.act(0, Keystroke(key))
        recording.advance_to(second * 60)
        file += compress(recording.drain())
        verdict = verify(Replay.from_bytes(file))
        assert (verdict.status, views(verdict.match)) == ("incomplete", views(recording.match))
    recording.act(0, Stopped())
    assert verify(Replay.from_bytes(file + compress(recording.drain()))).status == "ok"


def test_playback_in_small_steps_ends_where_the_match_did():
    recording = versus("classic")
    playback, tick = Playback(replay_of(recording)), 0
    while not playback.finished:
        playback.run_to(tick)
        assert playback.match.tick == min(tick, recording.match.tick)
        tick += 7
    assert playback.views() == views(recording.match)


def test_unpacking_and_packing_again_changes_nothing():
    assert verdict_on(values()).status == "ok"


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ((0, "seed"), bytes(16)),
        ((0, "setup", "rules"), "classic"),
        ((0, "setup", "speed"), 2),
        ((0, "players", 0, "name"), "Eve"),
        ((0, "date"), "1984-06-06T00:00:00Z"),
        ((-1, "digest"), bytes(8)),
        ((-1, "result", "ticks"), 5),
        ((-1, "result", "winners"), [1]),
        ((-1, "result", "standings", 0, "score"), 999_999),
        ((-1, "result", "standings", 1, "lines"), 999),
        ((-1, "result", "standings", 1, "place"), 1),
        ((-1, "result", "standings", 1, "outcome"), "survived"),
    ],
    ids=str,
)
def test_an_edited_header_or_result_is_a_mismatch(path, value):
    edited = part = values()
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    assert verdict_on(edited).status == "mismatch"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (-4, [-5]),  # the other wall
        (-11, []),  # a drop left out
        (-18, [-2]),  # a repeat passed off as a press
        (20, [21]),
        (20, [10, 10]),
        (["speed", 3], [["speed", 4]]),
        (["paused"], []),
        (["discarded", "drop"], [["discarded", "cw"]]),
        (["forfeited", "left"], []),
    ],
    ids=str,
)
def test_an_edited_input_is_a_mismatch_even_if_it_changes_no_board(old, new):
    edited = values()
    at = edited.index(old)
    edited[at : at + 1] = new
    assert verdict_on(edited).status == "mismatch"


def test_the_reason_names_the_first_checkpoint_that_differs():
    edited = values()
    first = next(at for at, value in enumerate(edited) if isinstance(value, bytes))
    edited.insert(first + 1, ["paused"])
    assert "checkpoint 2, at tick 1200" in verdict_on(edited).reason


def test_removing_checkpoints_is_a_mismatch():
    edited = [value for value in values() if not isinstance(value, bytes)]
    assert verdict_on(edited).status == "mismatch"


def test_an_edit_shows_in_a_cut_off_file_too():
    edited = values()[:-5]
    assert verdict_on(edited).status == "incomplete"
    edited.remove(["paused"])
    assert verdict_on(edited).status == "mismatch"
