"""A player who beats level 1 of the ladder in a page, by touch alone.

It sees its board in the messages that the page receives, and the built-in search chooses each move.
A piece is dropped only once the server has it in place, so a busy machine costs time and no holes.
"""

import json
import time

import msgspec

from tetris_core.engine.well import Well
from tetris_core.protocol import events
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import STACKING
from tetris_core.search.placements import Target, placements, route

_BUTTONS = {
    "left": "left", "right": "right", "cw": "turn_right", "ccw": "turn_left", "flip": "half_turn",
    "hold": "hold", "drop": "hard_drop",
}  # fmt: skip
_SOFT_DROPS = {"down", "floor"}
_SKILL = Skill(STACKING, depth=3, width=4, holds=True)
_MOST_TRIES = 5
_MOST_SECONDS = 600
_ANSWER_SECONDS = 3
"""A tap that comes just after a stall is refused, and so is never acknowledged."""


def beat_level_one(page, careless=0):
    """From the first screen of a player who has a name and no stars, to the duel's results.

    The first `careless` pieces are dropped where they appear, which gives the coach some work.
    """
    duel = _Duel(page)
    page.get_by_role("button", name="Play a bot", exact=True).tap()
    page.get_by_role("button", name="Play level 1", exact=True).tap()
    duel.play(careless)
    page.get_by_role("heading", name="You beat level 1!").wait_for()


class _Duel:
    def __init__(self, page):
        self._page, self._points = page, {}
        self._start = self._well = self._game = None
        self._sent = self._acknowledged = 0
        self._is_over = False
        self._network = page.context.new_cdp_session(page)
        self._network.on("Network.webSocketFrameReceived", self._on_received)
        self._network.on("Network.webSocketFrameSent", self._on_sent)
        self._network.send("Network.enable")

    def play(self, careless):
        self._page.locator(".game > header .clock").filter(has_not_text="0:00").wait_for()
        for name in _BUTTONS.values():
            box = self._page.locator(f'.pad [name="{name}"]').bounding_box()
            self._points[name] = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        deadline = time.monotonic() + _MOST_SECONDS
        while game := self._settled_game():
            assert time.monotonic() < deadline, "the bot is still standing"
            if game.active and game.pieces < careless:
                self._tap("drop")
            elif game.active:
                self._place(game)
        self._network.detach()

    def _place(self, game):
        """Steer until a drop would hit the target, unless the piece can no longer get there."""
        target, piece = _choose(game), game.pieces
        for _ in range(_MOST_TRIES):
            if not (game and game.pieces == piece and (move := _plain_route(game, target))):
                return
            if move.keys == ("drop",):
                self._tap("drop")
                return
            self._tap(*_taps(game, move.keys[:-1]))
            game, target = self._settled_game(), target._replace(hold=False)

    def _tap(self, *keys):
        before = self._sent
        for key in keys:
            if self._is_over:  # The results have buttons where the game's were.
                return
            self._page.touchscreen.tap(*self._points[_BUTTONS[key]])
        self._wait(lambda: self._sent >= before + len(keys))

    def _settled_game(self):
        """The board with every tap so far, or None once the duel is over."""
        self._wait(lambda: self._game.active and self._acknowledged >= self._sent)
        return None if self._is_over else self._game

    def _wait(self, condition):
        deadline = time.monotonic() + _ANSWER_SECONDS
        while not (self._is_over or condition()) and time.monotonic() < deadline:
            self._page.wait_for_timeout(5)

    def _on_sent(self, frame):
        request = json.loads(frame["response"]["payloadData"])
        if request["type"] == "press":
            self._sent = request["seq"]

    def _on_received(self, frame):
        event = json.loads(frame["response"]["payloadData"])
        if event["type"] == "start":
            self._start = msgspec.convert(event, events.Start)
        elif event["type"] == "end":
            self._is_over = True
        elif event["type"] == "snapshot" and event["seat"] == self._start.seat:
            snapshot = msgspec.convert(event, events.Snapshot)
            self._well = self._well if snapshot.well is None else Well.parse(snapshot.well)
            blank = self._start.setup.new_game()
            self._game = blank.restored(self._well, snapshot.status, snapshot.private)
            self._acknowledged = snapshot.ack


def _plain_route(game, target):
    """One with no soft drop, which would race the lock delay."""
    move = route(game, target)
    return move if move and _SOFT_DROPS.isdisjoint(move.keys) else None


def _choose(game):
    """The search's move, or if that needs a soft drop, the lowest that does not."""
    if _plain_route(game, best := best_target(game, _SKILL)):
        return best
    plain = [it for it in placements(game) if _SOFT_DROPS.isdisjoint(it.keys)]
    return Target.of(max(plain, key=lambda it: sum(row for row, _ in it.cells)))


def _taps(game, keys):
    """A slide to the wall is a tap for each cell."""
    game = game.copy()
    for key in keys:
        step = key.removesuffix("_wall")
        while game.press(step):
            yield step
            if step == key:
                break
