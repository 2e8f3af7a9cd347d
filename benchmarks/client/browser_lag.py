"""The lag benchmark for the browser client: the real page in Chromium, and real key events.

    python -m benchmarks.client.browser_lag [--seconds N] [--only NAME]

The page plays versus against a bot, through the proxy. The player, the comparison of whole wells,
the targets and the control with a broken clock are those of `lag.py`. A key that comes from
outside the browser can miss the last tick, so the pieces that had a key on it are counted too.
"""

import argparse
import copy
import json
import sys
import time
from pathlib import Path
from typing import Any, Final, NamedTuple

import msgspec
from playwright.sync_api import Browser, Page

from benchmarks.client import lag
from testbed.chromium import HOST, Pages, launch
from testbed.last_moment_player import LastMomentPlayer
from testbed.processes import Listening, load_average, python, real_server
from tetris_core.engine.game import Game
from tetris_core.engine.keys import Key
from tetris_core.engine.setup import Setup
from tetris_core.engine.state import Private, Status
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.engine.well import Well
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import STACKING

SPEEDS: Final = {"league": 1, "classic": 4}
"""At a higher speed, a landed classic piece locks before a key from outside can be aimed at it."""
SCENARIOS: Final = {name: it for name, it in lag.SCENARIOS.items() if it.last_moment}

_OBSERVER: Final = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_SETTINGS: Final = {"version": 1, "soft_drop": 41, "das": 1000, "volume": 0}
"""Soft drop is instant, and no key is down for long enough to repeat."""
_KEYS: Final = {
    "left": "ArrowLeft", "right": "ArrowRight", "floor": "ArrowDown", "down": "ArrowDown",
    "cw": "x", "ccw": "z", "flip": "a",
}  # fmt: skip
_SKILL: Final = Skill(STACKING, noise=100)
_RIVAL: Final = "--bot=5"
_LAST_LOOK_SECONDS: Final = 0.1
_SETTLE_SECONDS: Final = 1.5


class Shown(NamedTuple):
    match: str
    game: Game
    opened_at: float
    """The time of day at which the game's tick opened."""


class KeyboardPlayer:
    """Plays what a page shows with its keyboard."""

    def __init__(self, page: Page, rules: str, speed: int, broken_clock: bool) -> None:
        self._page = page
        self._blank = Setup.newest(rules, seats=2).new_game()
        self._keys = _KEYS | {"drop": "Space" if self._blank.rules.style == "modern" else "d"}
        observe = _OBSERVER[_OBSERVER.index("async function") :]
        self._observer = page.evaluate_handle(observe, lag.BROKEN_CLOCK_SECONDS * broken_clock)
        self._observer.evaluate("(observer, speed) => observer.setSpeed(speed)", speed)

    def play(self, seconds: float) -> list[list[Any]]:
        """Play for so long after the first piece. Returns what the page showed after each lock."""
        give_up_at, played = time.monotonic() + 30, None
        while not self._look():
            if time.monotonic() > give_up_at:
                raise TimeoutError("the page's match never began")
            time.sleep(0.05)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            if (shown := self._look()) and (shown.match, shown.game.pieces) != played:
                played = shown.match, shown.game.pieces
                self._play_piece(shown.game)
            else:
                time.sleep(0.01)
        return self._observer.evaluate("(observer) => observer.stop()")

    def _look(self) -> Shown | None:
        if not (state := self._observer.evaluate("(observer) => observer.state()")):
            return None
        form = tuple[str, list[str], Status, Private, float]
        match, well, status, private, opened_at = msgspec.json.decode(state, type=form)
        return Shown(match, self._blank.restored(Well.parse(well), status, private), opened_at)

    def _play_piece(self, game: Game) -> None:
        player = LastMomentPlayer()
        player.aim(game, best_target(game, _SKILL))
        while key := player.next_key(game):
            for tap in _taps(game, key):
                self._page.keyboard.press(self._keys[tap])
        while (shown := self._look()) and shown.game.pieces == game.pieces:
            keys, due = _last_keys(copy.deepcopy(player), shown)
            if due - time.time() > 2 * _LAST_LOOK_SECONDS:
                # A correction may put off the lock meanwhile, as it does when the clock is broken.
                time.sleep(max(0, due - time.time() - _LAST_LOOK_SECONDS))
                continue
            time.sleep(max(0, due - time.time()))
            for key in keys:
                self._page.keyboard.down(self._keys[key])
            for key in keys:
                self._page.keyboard.up(self._keys[key])
            return


def _last_keys(player: LastMomentPlayer, shown: Shown) -> tuple[list[Key], float]:
    """The keys that the player is keeping back, and the time of day at which they are due."""
    later, keys = shown.game.copy(), []
    while not keys and later.active and later.pieces == shown.game.pieces:
        if not (keys := list(iter(lambda: player.next_key(later), None))):
            later.advance(1)
    return keys, shown.opened_at + (later.tick - shown.game.tick) / TICKS_PER_SECOND


def _taps(game: Game, key: Key) -> list[str]:
    """Play a key on the game. A move to the wall is a tap for each column."""
    column = game.position.column
    game.press(key)
    columns = abs(game.position.column - column)
    return [key.removesuffix("_wall")] * (columns if key.endswith("_wall") else 1)


def measure(browser: Browser, name: str, seconds: float) -> bool:
    scenario, pages = SCENARIOS[name], Pages(browser)
    seen: dict[lag.PieceId, lag.Sighting] = {}
    last_moments = dict.fromkeys(SPEEDS, 0)
    with real_server() as server:
        link = (str(server.address.port), str(scenario.round_trip_ms))
        with python("-m", "testbed.lag_proxy", *link, f"--stalls={scenario.stalls}") as proxy:
            port = Listening(proxy).address.port
            for rules, speed in SPEEDS.items():
                page = pages.open(viewport={"width": 640, "height": 480})
                page.add_init_script(f"localStorage['tetris.settings'] = '{json.dumps(_SETTINGS)}'")
                page.goto(f"http://{HOST}:{port}/?name={rules}&room={rules}&rules={rules}")
                player = KeyboardPlayer(page, rules, speed, scenario.broken_clock)
                with python("-m", "tetris_client", str(server.address), f"--room={rules}", _RIVAL):
                    sightings = player.play(seconds)
                    time.sleep(_SETTLE_SECONDS)  # The server has yet to get the last keys.
                    page.close()
                for piece, well, tick, slid_to, on_last_tick in sightings:
                    cells = slid_to and tuple(map(tuple, slid_to))
                    seen[tuple(piece)] = lag.Sighting(Well.parse(well), tick, cells)
                    last_moments[rules] += on_last_tick
            tally = lag.compare(seen, server.stop())
    pages.close()
    measured = all(last_moments.values()) and not pages.problems
    met = measured and (scenario.target is None or scenario.target(tally))
    verdict = "MISSED" if not met else "met" if scenario.target else "no target"
    print(f"{name}: {verdict}", *pages.problems, sep="\n")
    for rules in SPEEDS:
        counts = tally[rules]
        print(
            f"  {rules:8} of {counts['seen']:3} pieces ({counts['with garbage']:3} on garbage, "
            f"{last_moments[rules]:3} with a key on the last tick): "
            f"{', '.join(f'{counts[fault]} {fault}' for fault in lag.FAULTS)}",
            flush=True,
        )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description="Count a page's wrongly predicted wells.")
    parser.add_argument("--seconds", type=float, default=25, help="for each scenario and rule set")
    parser.add_argument("--only", choices=SCENARIOS, action="append", help="run this scenario")
    arguments = parser.parse_args()
    print(load_average())
    with launch() as browser:
        met = [measure(browser, name, arguments.seconds) for name in arguments.only or SCENARIOS]
    print(load_average())
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
