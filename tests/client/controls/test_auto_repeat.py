"""Held keys into keystrokes. Times are worked out from the handling, in milliseconds."""

import math

import pytest

from tetris_client.controls.auto_repeat import AutoRepeat, Handling
from tetris_core import Game
from tetris_core.practice import Practice


class Rig:
    def __init__(self, rules="modern", frame=1, board=(), queue="OOOOOO", **handling):
        self.practice = Practice(Game(rules, queue=queue, board=board), 0.0)
        self.game = self.practice.game
        self.keys = AutoRepeat(self, Handling(**handling))
        self.update = self.practice.update
        self.ms, self.frame = 0, frame
        self.sent = []

    def press(self, key, now, *, repeat=False):
        taken = self.practice.press(key, now) or not repeat
        if taken:
            self.sent.append((self.ms, key + "*" * repeat))
        return taken

    def down(self, *actions):
        for action in actions:
            self.keys.key_down(action, action, self.ms / 1000)
        return self

    def up(self, action):
        self.keys.key_up(action, self.ms / 1000)
        return self

    def tap(self, action):
        return self.down(action).up(action)

    def wait(self, ms):
        for _ in range(ms):
            self.ms += 1
            if self.ms % self.frame == 0:
                self.keys.poll(self.ms / 1000 + 1e-9)
        return self

    def stutter(self, ms):
        self.ms += ms
        return self

    @property
    def names(self):
        return " ".join(key for _, key in self.sent)


def test_a_held_direction_waits_das_and_then_repeats_every_arr_as_far_as_the_wall():
    rig = Rig().down("left").wait(500)
    assert rig.sent == [(0, "left"), (167, "left*"), (200, "left*"), (233, "left*")]


@pytest.mark.parametrize("frame", [1, 4, 7, 16, 24])
def test_the_distance_depends_on_milliseconds_and_not_on_frames(frame):
    assert (
        Rig(frame=frame).wait(48).down("right").wait(205).up("right").wait(99).names
        == "right right* right*"
    )


def test_arr_zero_goes_straight_to_the_wall():
    assert Rig(das=100, arr=0).down("right").wait(400).sent == [(0, "right"), (100, "right_wall*")]


def test_a_stutter_never_turns_a_tap_into_a_slide():
    rig = Rig().down("left").wait(30).stutter(400).down("turn_left").up("left").wait(100)
    assert rig.names == "left ccw"


def test_a_key_that_was_held_through_a_stutter_catches_up():
    assert Rig().down("left").stutter(400).wait(1).names == "left left* left* left*"


def test_keys_within_one_frame_keep_their_order():
    rig = Rig(frame=1000).down("turn_right", "left", "hold", "right", "hard_drop", "half_turn")
    assert rig.names == "cw left hold right drop flip"


def test_the_newer_direction_wins_and_the_older_resumes():
    rig = Rig().down("left").wait(170).down("right").wait(100).up("right").wait(34)
    assert rig.sent[2:] == [(170, "right"), (271, "left*"), (303, "left*")]


def test_a_charged_slide_reaches_the_wall_before_a_drop_in_the_same_frame():
    rig = Rig(arr=0).down("left").wait(200).tap("hard_drop").tap("hard_drop")
    assert rig.names == "left left_wall* drop left_wall* drop left_wall*"
    assert rig.game.rows()[-4:] == ["OO........"] * 4


def test_das_cut_holds_a_charged_repeat_after_a_new_piece():
    rig = Rig(arr=0, das_cut=50).down("left").wait(200).tap("hard_drop").wait(100)
    assert rig.sent[-2:] == [(200, "drop"), (250, "left_wall*")]


def test_soft_drop_is_twenty_times_gravity_and_never_locks_in_modern():
    rig = Rig().down("soft_drop").wait(160)
    assert rig.sent == [(0, "down"), (50, "down*"), (100, "down*"), (150, "down*")]
    assert rig.wait(900).game.pieces == 0


def test_instant_soft_drop_with_a_slide_tucks_under_an_overhang():
    rig = Rig(board=["XXXX......", "..........", ".........."], arr=0, soft_drop=math.inf)
    assert rig.down("left").wait(1).up("left").tap("right").down("soft_drop", "left").wait(
        200
    ).names == ("left right floor left left_wall*")


@pytest.mark.parametrize("soft_drop", [20, math.inf])
def test_in_classic_a_held_down_locks_and_does_not_carry_over(soft_drop):
    rig = Rig("classic", soft_drop=soft_drop).down("soft_drop").wait(1800)
    assert rig.game.pieces == 1 and min(rig.game.piece.cells)[0] <= 1


def test_drop_never_repeats():
    assert Rig().down("hard_drop").wait(2000).down("hard_drop").names == "drop"


def test_drop_is_ignored_just_after_a_piece_locks_by_itself():
    rig = Rig(soft_drop=math.inf).tap("soft_drop").wait(500)
    assert rig.game.pieces == 1
    assert rig.wait(116).tap("hard_drop").game.pieces == 1
    assert rig.wait(2).tap("hard_drop").tap("hard_drop").game.pieces == 3


def test_losing_focus_releases_every_key():
    rig = Rig().down("left", "soft_drop")
    rig.keys.release_all()
    assert rig.wait(500).down("left").names == "left down left"
