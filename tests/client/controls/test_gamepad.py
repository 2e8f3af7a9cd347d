"""The d-pad, and pyglet's controller events."""

import pyglet
import pytest
from pyglet.event import EventDispatcher
from pyglet.math import Vec2

from tetris_client.controls.dpad import DPad
from tetris_client.net.connection import now
from tetris_client.settings.file import SettingsFile
from tetris_client.ui.app import App, Screen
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
    rumble_play_strong = pyglet.input.Controller.rumble_play_strong

    def open(self):
        pass


class Manager(EventDispatcher):
    event_types = pyglet.input.base.ControllerManager.event_types

    def get_controllers(self):
        return []


class Recorder(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.events = []

    def key_down(self, key, now):
        self.events.append((self.app.pad, key, True))

    def key_up(self, key, now):
        self.events.append((self.app.pad, key, False))

    def on_unplugged(self, pad):
        self.events.append((pad, "unplugged"))


@pytest.fixture
def app(tmp_path):
    app = App(SettingsFile(tmp_path / "settings.toml"), lambda *_: None)
    app.open(Recorder(app))
    app.told = []
    app.toast = app.told.append
    return app


def watch(app, manager):
    def on_key(pad, key, down):
        (app.key_down if down else app.key_up)(key, 0, pad)

    gamepads = Gamepads(app, on_key, lambda key: key == "Pad Up")
    gamepads.watch(manager)
    return gamepads


def test_a_gamepad_plugged_in_later_works_and_lets_go_when_unplugged(app):
    manager, pad = Manager(), Controller()
    gamepads = watch(app, manager)
    manager.dispatch_event("on_connect", pad)
    pad.dispatch_event("on_button_press", pad, "leftshoulder")
    pad.dispatch_event("on_dpad_motion", pad, Vec2(0, 1))
    gamepads.poll(now() + 1)
    manager.dispatch_event("on_disconnect", pad)
    pad.dispatch_event("on_button_press", pad, "a")
    assert app.screen.events == [
        (1, "Pad LB", True),
        (1, "Pad Up", True),
        (1, "Pad Up", False),
        (1, "Pad LB", False),
        (1, "unplugged"),
    ]
    assert app.told == ["Gamepad connected", "Gamepad disconnected"]


def test_only_the_gamepad_in_hand_rumbles_and_only_at_a_big_moment(app):
    class Rumbling(Controller):
        def rumble_play_strong(self, strength, duration):
            rumbles.append((strength, duration))

    manager, plain, pad, rumbles = Manager(), Controller(), Rumbling(), []
    gamepads = watch(app, manager)
    manager.dispatch_event("on_connect", plain)
    assert not app.motors
    manager.dispatch_event("on_connect", pad)
    app.vibrate(["garbage"])
    pad.dispatch_event("on_button_press", pad, "a")
    gamepads.poll(now())
    app.vibrate(["drop"])
    assert rumbles == []
    app.vibrate(["drop", "garbage", "lose"])
    app.change_settings({("look", "reduced_motion"): True})
    app.vibrate(["garbage"])
    assert rumbles == [(1, 0.3)]
    manager.dispatch_event("on_disconnect", pad)
    assert not app.motors


def test_gamepads_are_told_apart_and_one_that_comes_back_has_its_number_again(app):
    manager, first, second, again = Manager(), Controller(), Controller(), Controller()
    gamepads = watch(app, manager)
    manager.dispatch_event("on_connect", first)
    manager.dispatch_event("on_connect", second)
    manager.dispatch_event("on_disconnect", first)
    assert app.pads == [2]
    manager.dispatch_event("on_connect", again)
    for pad in (second, again):
        pad.dispatch_event("on_button_press", pad, "a")
    gamepads.poll(now())
    assert app.screen.events == [(1, "unplugged"), (2, "Pad A", True), (1, "Pad A", True)]
    assert (app.pads, app.pad) == ([1, 2], None)


@pytest.mark.parametrize("error", [KeyError("guid"), AttributeError(), ImportError("no driver")])
@pytest.mark.parametrize("failing", ["get_controllers", "open"])
def test_a_driver_that_fails_is_one_sentence(app, error, failing):
    def fail():
        raise error

    manager, pad = Manager(), Controller()
    manager.get_controllers = lambda: [pad]
    setattr(pad if failing == "open" else manager, failing, fail)
    watch(app, manager)
    (told,) = app.told
    assert "cannot be" in told and (str(error) or "AttributeError") in told and not app.pads
