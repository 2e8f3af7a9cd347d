"""The browser's predictor against the engine: the same snapshots and inputs, compared every tick.

    python -m tests.browser.differential [--pieces N] [--seed N]

The exit status is 1 if they ever differ, or if the games never reached something in `WANTED`.
"""

import argparse
import itertools
import random
import sys
from collections import Counter
from pathlib import Path

import msgspec

from tests.browser.node import run_node
from tetris_core.engine.game import Game
from tetris_core.engine.keys import KEYS
from tetris_core.engine.modes import MODES, ROOM_MODES
from tetris_core.engine.options import OPTIONS
from tetris_core.engine.positions import TURNED_BY_LAST_KICK, drop_distance
from tetris_core.engine.rule_data import RuleData
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.scoring import Streaks
from tetris_core.engine.setup import Setup
from tetris_core.engine.well import HEIGHT
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import STEADY
from tetris_core.search.placements import route, targets

SCRIPT = Path(__file__).with_suffix(".js")

# Half the matches are versus under the rule sets that have the most to get wrong.
KINDS_OF_MATCH = [
    *itertools.product(RULE_SETS, MODES, [1]),
    *itertools.product(RULE_SETS, ROOM_MODES, [2]),
    *[(rules, "endless", 2) for rules in ("modern", "league", "league")] * 20,
]

WANTED = {
    *(f"{rules} {mode}" for rules, mode, _ in KINDS_OF_MATCH),
    *(f"option {name}" for name in OPTIONS),
    *("mini spin", "full spin", "spin by another piece", "kick", "last kick", "hold"),
    *("combo", "back-to-back", "surge", "perfect clear", "lifted after a clear"),
    *("garbage risen", "garbage cancelled", "garbage fed", "overflow"),
    *("locked by itself", "resets used up", "margin time", "out of pieces"),
    *("topped_out", "finished", "survived", "mode's time up"),
    *("fall", "back from a fall", "late join", "time up in a fall", "slowed gravity"),
}

# Wells that play from an empty one would take too long to reach, with pieces and keys for them.
_TO_THE_SLOT = "floor left_wall cw drop"
_OPENINGS = [
    (["LLLLLLLLL."] * 8, "II", "cw right_wall drop " * 2),
    (["LLLLLLLL.."] * 6, "OOO", "right_wall drop " * 3),
    (["XXXXXXXXX."] * 13, "III", "cw right_wall drop " * 3),
    (["JJJ....JJJ"] * 14, "II", "drop drop"),
    (["ZZ........", "Z.........", "Z.ZZZZZZZZ", "Z..ZZZZZZZ", "Z.ZZZZZZZZ"], "T", _TO_THE_SLOT),
    (["ZZ........", "Z.........", "Z.ZZZZZZZZ", "Z..ZZZZZZZ", "Z..ZZZZZZZ"], "T", _TO_THE_SLOT),
    ([".SSSSSSSSS", "S.SSSSSSSS"], "T", _TO_THE_SLOT),
    (["...J......"] * 3 + ["JJJJJJJJ.."] * 20, "OT", "right_wall drop"),
    (["I........."] * (HEIGHT - 1), "", "wait drop"),
]
_SKILL = Skill(STEADY, holds=True)
_MOST_PIECES = 30


class Trace:
    """One game, and what the engine predicts from snapshots of it after each key and tick."""

    def __init__(self, setup, game, rng, reached):
        reached.update([f"{setup.rules} {setup.mode}", *(f"option {it}" for it in setup.options)])
        self.data, self.game, self.rng, self.reached = RuleData.of(setup), game, rng, reached
        self.steps = []
        self._snapshot()

    def play(self, keys):
        """These keys, where "wait" is a second, and then on at random."""
        rng, game = self.rng, self.game
        for key in keys.split():
            for action in [("tick", 1)] * 60 if key == "wait" else [("press", key)]:
                self._do(*action)
        wildness, attacks = rng.choice([0, 0, 0.1, 0.9]), rng.choice([0.05, 0.3]) * game.versus
        attacks = attacks or 0.2 * bool(game.mode.party)
        snapshots = rng.choice([0.05, 0.5, 1])
        while game.running and game.pieces < _MOST_PIECES:
            if game.back_at:
                self._sit_out()
            elif game.mode.party and rng.random() < 0.03:
                self._join_late()
            elif rng.random() < attacks:
                game.receive(rng.choice([1, 1, 2, 4, 12]), rng.randrange(10))
                self._snapshot()
            elif not self.judge.active or rng.random() < snapshots:
                self._snapshot()
            if rng.random() < 0.02:
                self._do("speed", rng.randint(1, 20))
            if rng.random() < wildness or not game.active:
                self._mash()
            else:
                self._place()
        self._snapshot()
        self._do("press", rng.choice(KEYS))
        self._do("tick", 1)
        self.reached[game.outcome] += 1
        self.reached["mode's time up"] += game.tick == game.mode.ticks
        self.reached["overflow"] += game.over and game.well.height == HEIGHT

    def _join_late(self):
        game = self.game
        game.end("left")
        game.rejoin(min(game.tick + 50, game.mode.last_tick(game.rules.time_limit) - 1))
        self.reached["late join"] += 1
        self._snapshot()

    def _sit_out(self):
        """Keys do nothing until the well is emptied."""
        rng, game = self.rng, self.game
        while game.back_at:
            if not self.judge.running or rng.random() < 0.01:
                self._snapshot()
            self._do(*(("press", rng.choice(KEYS)) if rng.random() < 0.05 else ("tick", 1)))
        self.reached["time up in a fall" if game.over else "back from a fall"] += 1

    def _place(self):
        """Play a piece well, and take any spin that there is."""
        rng, game = self.rng, self.game
        spins = []
        if game.rules.spins.can_spin(game.piece.kind) and (game.pieces < 2 or rng.random() < 0.3):
            spins = [target for target in targets(game) if target.spin != "none"]
        placement = route(game, rng.choice(spins) if spins else best_target(game, _SKILL))
        *moves, last = placement.keys if placement else ["drop"]
        for key in moves:
            self._do("press", key)
        self._wait(rng.choice([0, 1, 2, 6]), last)

    def _mash(self):
        """Press anything, for long enough to use up the lock delay."""
        rng, pieces = self.rng, self.game.pieces
        for _ in range(rng.choice([3, 10, 40])):
            if self.game.pieces == pieces:
                self._wait(rng.choice([0, 0, 0, 1, 3]), rng.choice(KEYS[:-1]))
        self._wait(rng.choice([0, 0, 40, 130]), "drop")
        if rng.random() < 0.2:
            self._snapshot()

    def _wait(self, ticks, key):
        """Press the key after so many ticks, unless the piece has locked by then."""
        pieces = self.game.pieces
        for _ in range(ticks):
            self._do("tick", 1)
            if self.game.pieces != pieces or not self.game.active:
                return
        self._do("press", key)
        if self.rng.random() < 0.03:
            self._snapshot()

    def _snapshot(self):
        game = self.game
        self.judge = game.restored(game.well, game.status(), game.private())
        self._well = None
        self._record("snapshot", [game.well.stack, game.status(), game.private()], None)

    def _do(self, action, value):
        judge = self.judge
        before = judge.pieces, judge.pending, judge.position, judge.running, judge.falls
        for game in (self.game, judge):
            changed = None
            if action == "press":
                changed = game.press(value)
            elif action == "tick":
                game.advance(value)
            else:
                game.speed = value
        self._record(action, value, changed)
        self._count(value if changed else None, *before)

    def _record(self, action, value, changed):
        judge, status = self.judge, self.judge.status()
        well = None if judge.well is self._well else judge.well.stack
        self._well = judge.well
        hidden = judge.private() if judge.active else None
        ghost = drop_distance(judge.well, status.piece) if status.piece else None
        shown = [changed, ghost, judge.level, judge.rows_per_second]
        self.steps.append([action, value, well, status, hidden, shown])

    def _count(self, key, pieces, pending, position, was_running, falls):
        judge, reached = self.judge, self.reached
        now, lock, hidden = judge.position, judge.last_lock, self.steps[-1][4]
        seen = {
            "hold": key == "hold",
            "garbage fed": judge.pending > pending,
            "out of pieces": was_running and not judge.running and not judge.over,
            "fall": judge.falls > falls,
            "slowed gravity": judge.gravity_percent < 100,
        }
        if key in ("cw", "ccw", "flip"):
            seen["kick"] = (now.row, now.column) != (position.row, position.column)
            seen["last kick"] = hidden.last_move == TURNED_BY_LAST_KICK
            delay = judge.rules.lock_delay
            seen["resets used up"] = delay and hidden.resets == delay.resets
        if judge.pieces > pieces:
            rules = judge.rules
            spawn_row, _ = rules.rotation.pieces[now.kind].spawn
            seen |= {
                "pieces": True,
                f"{lock.spin} spin": lock.spin != "none",
                "spin by another piece": lock.spin != "none" and lock.kind != "T",
                "combo": lock.combo,
                "back-to-back": lock.back_to_back,
                "surge": lock.surge,
                "perfect clear": lock.perfect,
                "garbage risen": judge.pending < pending and not lock.cleared,
                "garbage cancelled": lock.sent < lock.attack,
                "locked by itself": lock.by_itself,
                "margin time": judge.versus and rules.gravity.speed_up.steps(judge.tick),
                "lifted after a clear": hidden and now.row < spawn_row,
            }
        for name, happened in seen.items():
            if happened:
                reached[name] += 1


def _new_game(setup, rng, board, queue):
    return Game(
        setup.rule_set, rng.getrandbits(64), board=board, queue=queue, mode=setup.game_mode,
        speed=setup.speed, versus=setup.battle,
    )  # fmt: skip


def _random_start(rng, name, mode, seats):
    options = {
        option.name: rng.choice(option.values)
        for option in OPTIONS.values()
        if option.applies_to(RULE_SETS[name]) and rng.random() < 0.2
    }
    setup = Setup.newest(name, mode, rng.choice([1, 1, 7, 20]), seats, options=options)
    rules, mode = setup.rule_set, setup.game_mode
    board, queue, _ = rng.choice(_OPENINGS)
    if mode.dig_rows or rng.random() < 0.4:
        board, queue = [], ""
    direction = rng.choice([1, -1])
    game = _new_game(setup, rng, [row[::direction] for row in board], queue)
    if rng.random() < 0.5:  # It goes on from late in a game.
        end = setup.last_tick
        margin = rules.gravity.speed_up.margin_time
        game.tick = end - rng.randint(1, 100) if end else margin + rng.randrange(15_000)
        game.lines = mode.lines - rng.randint(1, 8) if mode.lines else rng.randrange(220)
        game.score = rng.randrange(45_000)
        if mode.party and rng.random() < 0.7:
            game.tick, game.lines_at_fall = rng.randrange(end), rng.randint(0, game.lines)
        if game.back_at:  # Its first piece found no room.
            game.back_at += game.tick
    if setup.battle and rng.random() < 0.2:
        game.gravity_percent = rng.randint(10, 99)
    if rng.random() < 0.5:
        game.streaks = Streaks(rng.randrange(18), rng.randrange(9) * rules.scoring.back_to_back)
    return setup, game, ""


def _scripted_starts(rng):
    """What is too rare to be left to chance."""
    setup = Setup.newest("league", seats=2)
    for (board, queue, keys), pieces in itertools.product(_OPENINGS, [0, 14]):
        game = _new_game(setup, rng, board, queue)
        game.pieces = pieces  # The opener is over after 14.
        game.receive(20, 0)
        yield setup, game, keys
    for mode in ("survival", "ultra"):
        setup = Setup.newest("modern", mode)
        game = _new_game(setup, rng, [], "")
        game.tick = max(0, (setup.game_mode.ticks or 0) - 100)
        yield setup, game, "wait " * 9
    for mode, left in ("climb", 200), ("boss", 60):
        setup = Setup.newest("modern", mode)
        game = _new_game(setup, rng, ["...IIII..."] * 19, "")
        game.tick, game.lines = setup.last_tick - left, 19
        yield setup, game, "drop drop drop"


def round_of_games(seed, reached):
    """One of each kind of match and each script, as JSON for `differential.js`."""
    rng, games = random.Random(seed), []
    starts = [*_scripted_starts(rng), *(_random_start(rng, *kind) for kind in KINDS_OF_MATCH)]
    for setup, game, keys in starts:
        trace = Trace(setup, game, rng, reached)
        trace.play(keys)
        games.append({"data": trace.data, "steps": trace.steps})
        reached["states compared"] += len(trace.steps)
    return msgspec.json.encode(games).decode()


def main():
    parser = argparse.ArgumentParser(description="Hold the browser's predictor to the engine.")
    parser.add_argument("--pieces", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1, help="of the first round of games")
    arguments = parser.parse_args()
    reached, seeds = Counter(), itertools.count(arguments.seed)
    while reached["pieces"] < arguments.pieces:
        seed = next(seeds)
        if difference := run_node(SCRIPT, {"games": round_of_games(seed, reached)})["difference"]:
            print(f"With --seed {seed}: {difference}")
            return 1
    print(f"No difference in {reached['pieces']} pieces and {reached['states compared']} states.")
    events = sorted(name for name in WANTED if name.split()[0] not in (*RULE_SETS, "option"))
    print(", ".join(f"{name} {reached[name]}" for name in events))
    if missed := sorted(name for name in WANTED if not reached[name]):
        print(f"Never reached: {', '.join(missed)}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
