"""The d-pad, and pyglet's controller events."""

import pyglet
import pytest
from pyglet.event import EventDispatcher
from pyglet.math import Vec2

from tetris_client.controls.dpad import DPad
from tetris_client.net.connection import now
from tetris_client.ui.window.gamepads import Gamepads

pyglet.options.shadow_window = False


def presses(*moves):
    """Each move is (x, y, ms until the next)."""
    pad, time, events = DPad(lambda key: key == "Pad Up"), 0.0, []
    for x, y, ms in moves:
        events += pad.move(x, y, time)
        time += ms / 1000
        events += pad.poll(time)
    return [key for key, down in events if down]


@pytest.mark.parametrize(
    "moves",
    [
        [(1, 1, 100)],
        [(1, 0, 100), (1, 1, 100)],
        [(0, 1, 5), (1, 1, 100)],
        [(1, 0, 50), (1, 1, 50), (0, 1, 100)],
        [(0.4, 0.9, 100), (1, 0, 50)],
    ],
)
def test_a_diagonal_never_hard_drops(moves):
    assert presses(*moves, (0, 0, 100)) == ["Pad Right"]


@pytest.mark.parametrize("held", [5, 100])
def test_up_alone_drops_once(held):
    assert presses((0, 1, held), (0, 0, 100)) == ["Pad Up"]


def test_a_downward_diagonal_is_both_keys():
    assert presses((-1, -1, 10)) == ["Pad Left", "Pad Down"]


def test_a_stick_near_the_edge_does_not_chatter():
    assert (
        presses((0.6, 0, 9), (0.5, 0, 9), (0.6, 0, 9), (0.1, 0, 9), (0.6, 0, 9))
        == ["Pad Right"] * 2
    )


class Controller(EventDispatcher):
    """It has the events of pyglet's own, with no device behind them."""

    event_types = pyglet.input.Controller.event_types

    def open(self):
        pass


class Manager(EventDispatcher):
    event_types = pyglet.input.base.ControllerManager.event_types

    def get_controllers(self):
        return []


def test_a_gamepad_plugged_in_later_works_and_lets_go_when_unplugged():
    keys, told, manager, pad = [], [], Manager(), Controller()
    gamepads = Gamepads(lambda *event: keys.append(event), lambda key: key == "Pad Up", told.append)
    gamepads.watch(manager)
    manager.dispatch_event("on_connect", pad)
    pad.dispatch_event("on_button_press", pad, "leftshoulder")
    pad.dispatch_event("on_dpad_motion", pad, Vec2(0, 1))
    gamepads.poll(now() + 1)
    manager.dispatch_event("on_disconnect", pad)
    pad.dispatch_event("on_button_press", pad, "a")
    assert keys == [("Pad LB", True), ("Pad Up", True), ("Pad Up", False), ("Pad LB", False)]
    assert told == ["Gamepad connected", "Gamepad disconnected"]
