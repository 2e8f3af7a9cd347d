"""Games on one clock and one seed, trading garbage.

A tick goes like this:

1. Match events: `forfeit`, `join`, `set_speed` and `set_aim`.
2. Each living seat alone: its keystrokes (`press`), then gravity and locking.
3. Top-outs are collected.
4. Attacks are delivered. Two seats that attack each other cancel, and the rest is sent.
   Against a boss they hit it, and then it takes its turn.
5. The result is decided. The later top-out wins, and the same tick is a draw. At a time
   limit, the survivor who has sent the most wins. A party mode lasts until its time is up, its
   boss is beaten or everyone has left.

Callers do the events and keystrokes of the current tick, and `advance` does the rest. No seat
sees another's tick half done, so the order of the seats never matters.
"""

import copy
import operator
from bisect import insort
from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args

from tetris_core.engine.boss import Boss
from tetris_core.engine.game import Game
from tetris_core.engine.gravity import MIN_SPEED, check_speed
from tetris_core.engine.result import Result, result_of
from tetris_core.engine.seat import Seat
from tetris_core.engine.seeded_random import SeededRandom
from tetris_core.engine.setup import MAX_SEATS, Setup
from tetris_core.engine.targeting import AIMS, Aim, choose_target, neighbours
from tetris_core.engine.units import MAX_TICKS

ForfeitReason = Literal["left", "restarted"]


class Match:
    """One seat plays alone; two or more play versus. Only a party mode deals them other pieces."""

    def __init__(
        self,
        rules: str | Setup = "classic",
        seed: int = 0,
        *,
        seats: int = 2,
        mode: str = "endless",
        speed: int = MIN_SPEED,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(rules, Setup):
            rules = Setup.newest(rules, mode, speed, seats, options=options)
        elif options:
            raise ValueError("a setup has its own options")
        self.setup = rules
        self.tick = 0
        self.result: Result | None = None
        setup = self.setup
        self._seed = seed
        self.seats = tuple(map(self._new_seat, range(setup.seats)))
        self._battle, self._party = setup.battle, setup.party
        self._timed = setup.rule_set.garbage.timed
        self._living = [seat for seat in self.seats if seat.has_played]
        self._randomness = SeededRandom(seed)
        self.boss: Boss | None = None
        if self._party and self._party.boss:
            self.boss = Boss(setup.boss, setup.last_tick, self._randomness, self.seats)

    @property
    def games(self) -> tuple[Game, ...]:
        """By seat. Read them freely, and change them only through the match."""
        return tuple(seat.game for seat in self.seats)

    @property
    def over(self) -> bool:
        return self.result is not None

    def press(self, seat: int, key: str, *, repeat: bool = False) -> bool:
        """Apply a seat's keystroke on this tick. Returns whether it changed anything."""
        player = self._seat(seat)
        return player.game.active and player.press(key, repeat)

    def set_speed(self, seat: int, speed: int) -> None:
        """Move a seat's speed slider."""
        player, speed = self._seat(seat), check_speed(speed)
        if player.game.active:
            player.game.speed = speed
            player.revision += 1

    def set_aim(self, seat: int, aim: Aim) -> None:
        """Change how a seat's attacks choose their target."""
        if aim not in AIMS:
            raise ValueError(f"unknown aim: choose from {', '.join(AIMS)}")
        player = self._seat(seat)
        player.aim = aim
        player.revision += 1

    def target_of(self, seat: int) -> int | None:
        """Where a seat's attack would go now."""
        target = self._target(self._seat(seat))
        return None if target is None else target.number

    def forfeit(self, seat: int, why: ForfeitReason = "left") -> None:
        """Put a seat out on this tick."""
        if why not in get_args(ForfeitReason):
            raise ValueError(f"unknown reason: choose from {', '.join(get_args(ForfeitReason))}")
        self._seat(seat).game.end(why)

    def add_seat(self, team: int | None = None) -> int:
        """In a party mode, make a seat for a latecomer to `join`. Returns its number.

        The match plays just as one that had this empty seat from the start.
        """
        if self.over:
            raise ValueError("the match is over")
        self.setup = self.setup.with_latecomer(team)
        self.seats += (self._new_seat(len(self.seats)),)
        return len(self.seats) - 1

    def join(self, seat: int) -> None:
        """In a party mode, start an empty seat or one that was left. Any other is not changed."""
        player = self._seat(seat)
        if self._party and player.game.outcome in get_args(ForfeitReason) and not self.over:
            player.join(self.tick)
            if player not in self._living:
                insort(self._living, player, key=lambda it: it.number)
            if self.boss:
                self.boss.grow(self.seats, self.tick)

    def stop(self) -> None:
        """End the match now, with no winner."""
        if not self.over:
            # A seat that went out on this tick outlasted those that went out on the one before.
            self._collect_top_outs(self.tick + 1)
            for seat in self._living:
                seat.game.end("stopped")
            self._finish(has_winner=False)

    def advance(self, ticks: int = 1) -> None:
        """Finish the current tick, and run more up to `ticks` in all or to the end of the match."""
        ticks = operator.index(ticks)
        if ticks < 0:
            raise ValueError("a match cannot go back in time")
        while ticks and not self.result:
            step = self.ticks_to_event()
            if ticks < step:
                self.idle(ticks)
                break
            for seat in self._living:
                seat.advance(step, eventful=step == seat.ticks_to_event())
            self.tick += step
            ticks -= step
            self._close_tick()

    def idle(self, ticks: int) -> None:
        """A quicker `advance`, for fewer ticks than `ticks_to_event` has just returned."""
        for seat in self._living:
            seat.game.idle(ticks)
        self.tick += ticks

    def is_settled(self) -> bool:
        """Whether this tick is the last, whatever is still done on it."""
        sides = {seat.side for seat in self._living if not seat.game.over}
        return len(sides) <= self._sides_at_the_end()

    def ticks_to_event(self) -> int:
        """How many ticks, left alone, until something may next change. At least 1."""
        if self.boss:
            ticks = self.boss.ticks_to_event(self.tick)
        elif not self._battle:
            ticks = MAX_TICKS - self.tick
        elif self.tick < self._timed.start:
            ticks = self._timed.start - self.tick
        else:
            ticks = self._timed.every - (self.tick - self._timed.start) % self._timed.every
        for seat in self._living:
            if (wait := seat.ticks_to_event()) < ticks:
                ticks = wait
        return ticks

    def copy(self) -> "Match":
        twin = copy.copy(self)
        twin.seats = tuple(seat.copy() for seat in self.seats)
        twin._living = [twin.seats[seat.number] for seat in self._living]
        twin.boss = copy.copy(self.boss)
        return twin

    def _new_seat(self, number: int) -> Seat:
        setup = self.setup
        game = setup.new_game(self._seed, number)
        seat = Seat(number, game, setup.side_of(number), setup.handicap_of(number))
        if number >= setup.seats - setup.latecomers:
            seat.await_latecomer()
        return seat

    def _seat(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise ValueError(f"this match has seats 0 to {len(self.seats) - 1}")
        return self.seats[number]

    def _close_tick(self) -> None:
        attackers = [seat for seat in self._living if seat.outgoing]
        self._collect_top_outs(self.tick)
        if self.boss:
            self._fight(self.boss, attackers)
        elif attackers:
            self._deliver(attackers)
        self._send_timed_garbage()
        self._decide()

    def _collect_top_outs(self, out_at: int) -> None:
        for seat in [seat for seat in self._living if seat.game.over]:
            seat.out_at = out_at
            seat.revision += 1
            self._living.remove(seat)
            if seat.game.outcome == "topped_out" and seat.last_attacker is not None:
                self.seats[seat.last_attacker].stats.knocked_out()
                self.seats[seat.last_attacker].revision += 1

    def _fight(self, boss: Boss, hitters: list[Seat]) -> None:
        if hitters:
            boss.take_hits(hitters, self.seats, self.tick)
        if not boss.beaten and (attack := boss.act(self.seats, self._living, self.tick)):
            for seat in self._living:
                if seat.number not in boss.blockers and (rows := seat.scale_incoming(attack.rows)):
                    for batch in [1] * rows if attack.scattered else [rows]:
                        self._send(seat, batch)

    def _deliver(self, attackers: list[Seat]) -> None:
        attacks = {(seat, target): rows for seat, target, rows in self._aimed_attacks(attackers)}
        net = [(rows - attacks.get((to, by), 0), by, to) for (by, to), rows in attacks.items()]
        # Attacks arrive in order of size, so that the order of the seats has no effect on play.
        for rows, attacker, target in sorted(net, key=lambda attack: attack[0]):
            if rows > 0:
                target.last_attacker = attacker.number
                if arriving := target.scale_incoming(rows):
                    self._send(target, arriving)

    def _aimed_attacks(self, attackers: list[Seat]) -> Iterator[tuple[Seat, Seat, int]]:
        for seat in attackers:
            if (rows := seat.take_attack()) and (target := self._target(seat)):
                seat.attacks_sent += 1
                seat.last_target = target.number
                yield seat, target, rows

    def _target(self, seat: Seat) -> Seat | None:
        if self.boss or not (self._battle or self._party):
            return None
        rivals = [rival for rival in self._living if rival.side != seat.side]
        if len(rivals) <= 1:
            return rivals[0] if rivals else None
        draw = self._randomness.draw("targets", seat.attacks_sent * MAX_SEATS + seat.number)
        after = seat.number if seat.last_target is None else seat.last_target
        games = {rival.number: rival.game for rival in rivals}
        if self._party:
            games = neighbours(seat.number, seat.game.height, games)
        return self.seats[choose_target(seat.aim, games, after, seat.last_attacker, draw)]

    def _send(self, seat: Seat, rows: int) -> None:
        seat.game.receive(rows, self._randomness.hole(seat.attacks_received))
        seat.attacks_received += 1
        seat.revision += 1

    def _send_timed_garbage(self) -> None:
        """Send everyone ever more garbage, so that every versus match ends."""
        if self._battle and (rows := self._timed.rows_at(self.tick)):
            for seat in self._living:
                self._send(seat, rows)

    def _decide(self) -> None:
        living = self._living
        if self.boss and (self.boss.beaten or not living):
            for seat in living:
                seat.game.end("finished")
            self._finish(has_winner=self.boss.beaten)
        elif not living or (self._sides_at_the_end() and _are_one_side(living)):
            for seat in living:
                seat.game.end("survived")
            self._finish(has_winner=len(self.seats) > 1)
        elif self.tick >= MAX_TICKS:
            self.stop()

    def _sides_at_the_end(self) -> int:
        return 1 if len(self.seats) > 1 and not self._party else 0

    def _finish(self, has_winner: bool) -> None:
        self.result = result_of(self.seats, self.tick, has_winner)
        for seat in self.seats:
            seat.revision += 1


def _are_one_side(seats: list[Seat]) -> bool:
    return all(seat.side == seats[0].side for seat in seats)
