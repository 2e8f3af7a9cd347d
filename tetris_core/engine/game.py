"""How one player's game plays. What it holds, and saving and restoring that, is in `game_state`.

Keystrokes act at once, between ticks. A tick is gravity and then locking. `advance` jumps from one
tick on which something happens to the next, so idle time costs nothing, and it gives the same game
however the ticks are split up.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from typing import Any, Final

from msgspec.structs import replace

from tetris_core.engine import garbage, scoring
from tetris_core.engine.falling import Falling
from tetris_core.engine.game_state import FEED_LOOKAHEAD, LOOKAHEAD, Arrangement, GameState
from tetris_core.engine.gravity import MIN_SPEED, check_speed
from tetris_core.engine.keys import KEYS
from tetris_core.engine.levels import gain_of
from tetris_core.engine.modes import Mode, mode_named
from tetris_core.engine.options import check_options, resolve
from tetris_core.engine.pieces import KINDS
from tetris_core.engine.rotation import ANTICLOCKWISE, CLOCKWISE, HALF_TURN
from tetris_core.engine.rules import RuleSet, rule_set
from tetris_core.engine.seeded_random import RANDOMIZERS, SeededRandom
from tetris_core.engine.spins import Spin
from tetris_core.engine.state import Lock, Outcome
from tetris_core.engine.units import COLUMNS, MAX_TICKS, TICKS_PER_SECOND
from tetris_core.engine.well import HEIGHT, Well


class Game(GameState):
    """A well, a falling piece and a score.

    `seed` is a number, or the hexadecimal text of one. `board` is rows of text, top first, resting
    on the floor. `queue` is dealt before the seed deals, and its first letter is in play.
    `options` change the rule set.
    """

    def __init__(
        self,
        rules: str | RuleSet = "classic",
        seed: int | str = 0,
        *,
        board: Iterable[str] = (),
        queue: str = "",
        score: int = 0,
        mode: str | Mode = "endless",
        speed: int = MIN_SPEED,
        versus: bool = False,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        if not set(queue) <= set(KINDS):
            raise ValueError(f"a queue is made of the letters {KINDS}")
        score = operator.index(score)
        if score < 0:
            raise ValueError("a score cannot be negative")
        randomness = SeededRandom(int(seed, 16) if isinstance(seed, str) else seed)
        rules = rules if isinstance(rules, RuleSet) else rule_set(rules)
        mode = mode if isinstance(mode, Mode) else mode_named(mode)
        rules = resolve(rules, mode, check_options(rules, options))
        speed, well = check_speed(speed), Well.parse(board)
        super().__init__(rules, mode, randomness, well, "".join(queue), score, speed, versus)
        self._top_up_dig()
        self._deal()

    @property
    def rows_per_second(self) -> float:
        return self._gravity() * TICKS_PER_SECOND / self.rules.gravity.row

    # What can be done to it

    def press(self, key: str) -> bool:
        """Apply a keystroke now. Returns whether it changed anything."""
        self._event_at = 0
        if (steer := _STEERING.get(key)) is not None:
            return self.active and steer(self._falling, self.well.bits)
        action = _ACTIONS.get(key)
        if action is None:
            raise ValueError(f"unknown key: choose from {', '.join(KEYS)}")
        return self.active and action(self)

    def advance(self, ticks: int = 1) -> None:
        """Let time pass. It stands still once the game is over."""
        ticks = operator.index(ticks)
        if ticks < 0:
            raise ValueError("a game cannot go back in time")
        while ticks and self.running:
            wait = self.ticks_to_event()
            if ticks < wait:
                self.idle(ticks)
                break
            self._run(wait)
            ticks -= wait

    def ticks_to_event(self) -> int:
        """How many ticks, left alone, until something may next change. At least 1."""
        if self._event_at <= self.tick:
            self._gain = self._gravity()
            self._event_at = self.tick + self._time_left()
        return self._event_at - self.tick

    def idle(self, ticks: int) -> None:
        """A quicker `advance`, for fewer ticks than `ticks_to_event` has just returned."""
        piece = self._falling
        self.tick += ticks
        piece.fall += self._gain * ticks
        if piece.resting and self.rules.lock_delay:
            piece.fall %= self.rules.gravity.row
            piece.waited += ticks
        piece.rested = piece.resting

    def receive(self, rows: int, hole: int) -> None:
        """Take an attack, sent now and open in column `hole`. Messiness may move later holes."""
        rows, hole = operator.index(rows), operator.index(hole)
        if rows < 0 or not 0 <= hole < COLUMNS:
            raise ValueError(f"garbage needs 0 rows or more, and a hole from 0 to {COLUMNS - 1}")
        rules = self.rules.garbage
        if rules.messiness and self._randomness and len(self._garbage) < rules.messy_batches:
            holes = self._randomness.messy_holes(self.rows_received, rows, hole, rules.messiness)
            for hole, run in groupby(holes):
                self.receive_batch(len(list(run)), hole)
        elif rows:
            self.receive_batch(rows, hole)

    def receive_batch(self, rows: int, hole: int) -> None:
        """Take rows that all have one hole, however messy the rules are."""
        if self.active:
            self._garbage += (garbage.Garbage(rows, hole, self.tick + self.rules.garbage.delay),)
            self.rows_received += rows

    def award_for(self, cleared: tuple[int, ...], spin: Spin, perfect: bool) -> scoring.Award:
        """What a lock would earn now for clearing these rows, before the level and any scaling."""
        rules, had_garbage = self.rules.scoring, False
        if rules.attack.garbage_clear:
            had_garbage = any(map(self.well.has_garbage, cleared))
        return scoring.award(rules, len(cleared), spin, perfect, had_garbage, self.streaks)

    def end(self, outcome: Outcome) -> None:
        """End the game, unless it is over already."""
        self.outcome = self.outcome or outcome
        self.active, self.back_at = False, 0

    def rejoin(self, tick: int) -> None:
        """In a party mode, put a game that was left back in play, as if after a fall on `tick`."""
        self.outcome, self.tick, self.well = None, tick, Well.parse(())
        self._wait_for_return()

    # For practice. No match calls these, so no replay depends on them.

    def hover(self, ticks: int) -> None:
        """Let time pass with no gravity and no lock delay, so that only a key moves the piece."""
        end, self._event_at = self.tick + ticks, 0
        while self.running and self.tick < end:
            stops = end, self._ends_at, self._feed_at, self.back_at
            self.tick = min(at for at in stops if at > self.tick)
            self._run_timers()

    def start_gravity(self) -> None:
        """Give gravity to a game whose mode has none."""
        self.mode, self._event_at = replace(self.mode, gravity=True), 0

    def rearrange(self, arrangement: Arrangement) -> None:
        """Play on from other cells and pieces. A game that had topped out is back in play."""
        self.well, hold, self._queue = arrangement
        self.hold = hold if self.rules.hold else None
        self.hold_used, self._event_at = False, 0
        if self.outcome == "topped_out" or self.back_at:
            self.outcome, self.active, self.back_at = None, True, 0
        self._deal()

    # Keys that do more than steer

    def _soft_drop(self, most: int = HEIGHT) -> bool:
        rows = self._falling.descend(self.well.bits, most)
        self.score += rows * self.rules.scoring.points.soft_drop
        return rows > 0

    def _step_down(self) -> bool:
        if self._falling.resting and not self.rules.lock_delay:
            return self._lock()
        return self._soft_drop(1)

    def _swap_hold(self) -> bool:
        if not self.rules.hold or self.hold_used:
            return False
        held, self.hold, self.hold_used = self.hold, self._falling.position.kind, True
        self._queue = (held or "") + self._queue
        self._deal()
        return True

    # Time

    def _gravity(self) -> int:
        return gain_of(self.rules, self.mode, self.versus, self)

    def _time_left(self) -> int:
        piece, delay, gain = self._falling, self.rules.lock_delay, self._gain
        if self.back_at:
            return min(self.back_at, self._ends_at) - self.tick
        if delay and piece.rested and piece.resets >= delay.resets:
            return 1
        if delay and piece.resting:
            ticks = delay.ticks - piece.waited
        else:
            ticks = -((piece.fall - self.rules.gravity.row) // gain) if gain else MAX_TICKS
        if self.versus:
            ticks = min(ticks, self.rules.gravity.speed_up.ticks_to_step(self.tick))
        if self._ends_at:
            ticks = min(ticks, self._ends_at - self.tick)
        if self._feed_at:
            ticks = min(ticks, self._feed_at - self.tick)
        return ticks if ticks > 0 else 1

    def _run(self, ticks: int) -> None:
        """Run ticks of which only the last is eventful."""
        if self.back_at:
            self.tick += ticks
            self._run_timers()
            return
        piece, delay = self._falling, self.rules.lock_delay
        rows, piece.fall = divmod(piece.fall + self._gain * ticks, self.rules.gravity.row)
        self.tick += ticks
        if delay and piece.resting:
            piece.waited += ticks
        fallen = piece.descend(self.well.bits, rows)
        if delay:
            if piece.waited >= delay.ticks or (piece.rested and piece.resets >= delay.resets):
                self._lock(by_itself=True)
        elif fallen < rows:
            self._lock(by_itself=True)
        self._falling.rested = self._falling.resting
        if self._ends_at or self._feed_at:
            self._run_timers()

    def _run_timers(self) -> None:
        if self.tick == self._ends_at:
            self.end("finished" if self.tick == self.mode.ticks or self.mode.party else "survived")
        if self.tick == self.back_at:
            self.well, self.active, self.back_at = Well.parse(()), True, 0
            self._deal()
        if self._feed_at and self._feed_at <= self.tick and self.active:
            self._feed()

    def _feed(self) -> None:
        """Send the game the next row of its mode's feed."""
        if not (self._feed_holes and self.mode.feed):
            self.active = False
            return
        hole, self._feed_holes = self._feed_holes[0], self._feed_holes[1:]
        if self._randomness:
            self._feed_holes += (self._randomness.hole(self.rows_received + FEED_LOOKAHEAD),)
        self.receive(1, hole)
        self._feed_at = self.tick + self.mode.feed.gap_after(self.tick)

    # From one piece to the next

    def _lock(self, by_itself: bool = False) -> bool:
        """Drop, judge the spin, place, clear, work out the attack, cancel, raise garbage, deal."""
        piece, rules, well = self._falling, self.rules, self.well
        position = piece.position.landing(well.bits)
        kind, dropped = position.kind, 0 if by_itself else position.row - piece.position.row
        spin: Spin = "none"
        if position is piece.position:
            spin = rules.spins.judge(position, well, piece.last_move)
        piece.position = position
        self.score += dropped * rules.scoring.points.hard_drop

        well, cleared = well.place_and_clear(position.bits, position.colours)
        points = attack = sent = surge = combo = 0
        back_to_back = perfect = overflowed = False
        if cleared or spin != "none":
            perfect, combo = not well.bits, self.streaks.clears if cleared else 0
            award = self.award_for(cleared, spin, perfect)
            points, attack, surge, back_to_back, self.streaks = award
            points *= self.level if rules.scoring.points.times_level else 1
            self.score += points
            self.lines += len(cleared)
            if attack:
                attack = rules.garbage.scaled(attack, self.tick, self.versus)
                surge = surge and rules.garbage.scaled(surge, self.tick, self.versus)
                sent = self._cancel(attack) if self._garbage else attack
                self.rows_sent += sent
        elif self.streaks.clears:
            self.streaks = scoring.Streaks(0, self.streaks.back_to_back)
        if self._garbage and not cleared:
            self._garbage, well = garbage.rise(self._garbage, well, self.tick, rules.garbage.cap)
            overflowed = well.height > HEIGHT

        self.well, self.hold_used = well, False
        self.pieces += 1
        self.last_lock = Lock(
            kind, position.cells, cleared, spin, points, attack, sent,
            combo, back_to_back, perfect, dropped, by_itself, surge,
        )  # fmt: skip
        if self._dig_holes:
            self._top_up_dig()
            overflowed = self.well.height > HEIGHT

        if overflowed or (position.bottom < 0 and rules.lock_out and not cleared):
            self.well = self.well.cropped()
            self._top_out()
        elif (self.mode.lines or self.mode.dig_rows) and self._reached_goal():
            self.end("finished")
        else:
            self._deal()
        return True

    def _top_out(self) -> None:
        if self.mode.party:
            self.falls += 1
            self._wait_for_return()
        else:
            self.end("topped_out")

    def _wait_for_return(self) -> None:
        if not self.mode.party:
            raise ValueError("only a party mode lets a player come back")
        self.active, self.back_at = False, self.tick + self.mode.party.fall_ticks
        self.lines_at_fall, self.hold_used, self._event_at = self.lines, False, 0
        self.streaks, self._garbage = scoring.Streaks(), ()

    def _cancel(self, attack: int) -> int:
        """Spend an attack on the rows that wait. Returns what is left to send."""
        opener, extra = self.rules.garbage.opener, 0
        if opener and self.pieces < opener.pieces and self.pending >= self.rows_sent:
            extra = attack * (opener.factor - 1)
        waiting, sent = garbage.cancel(self._garbage, attack)
        self._garbage, _ = garbage.cancel(waiting, extra)
        return sent

    def _reached_goal(self) -> bool:
        if self.mode.dig_rows:
            return not self.well.garbage_rows()
        return self.mode.lines is not None and self.lines >= self.mode.lines

    def _top_up_dig(self) -> None:
        while self._dig_holes and self.well.garbage_rows() < self.mode.dig_rows_at_once:
            self.well = self.well.raised(1, self._dig_holes[0])
            self._dig_holes = self._dig_holes[1:]

    def _deal(self) -> None:
        """Bring the first of the queue into play."""
        queue, rules, filled = self._queue, self.rules, self.well.bits
        while len(queue) <= rules.previews + LOOKAHEAD and self._randomness:
            queue += RANDOMIZERS[rules.randomizer](self._randomness.draw("pieces", self._draws))
            self._draws += 1
        if not queue:
            self.active = False
            return
        position, self._queue = self._spawns[queue[0]], queue[1:]
        below = position.below
        if position.bits & filled:
            if rules.lifts_after_clear and self.streaks.clears:
                position = position.lifted(filled)
                below = position.below
            if position.bits & filled:
                self._top_out()
        elif rules.steps_in and below is not None and not below.bits & filled:
            position, below = below, below.below
        resting = below is None or below.bits & filled != 0
        self._falling = Falling(rules, position, position.bottom, resting, resting, resting)


_STEERING: Final[dict[str, Callable[[Falling, int], bool]]] = {
    "left": Falling.left,
    "right": Falling.right,
    "left_wall": Falling.left_wall,
    "right_wall": Falling.right_wall,
    "cw": lambda piece, filled: piece.turn(filled, CLOCKWISE),
    "ccw": lambda piece, filled: piece.turn(filled, ANTICLOCKWISE),
    "flip": lambda piece, filled: piece.turn(filled, HALF_TURN),
}
_ACTIONS: Final[dict[str, Callable[[Game], bool]]] = {
    "down": Game._step_down,
    "floor": Game._soft_drop,
    "hold": Game._swap_hold,
    "drop": Game._lock,
}
