"""Every setting that affects how a match plays, apart from its seed."""

from collections.abc import Mapping
from typing import Annotated, Any, Final

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from tetris_core.engine.bosses import BOSS_COUNT
from tetris_core.engine.game import Game
from tetris_core.engine.gravity import MIN_SPEED, check_speed
from tetris_core.engine.modes import MODES, ROOM_MODES, Mode, Party, mode_named
from tetris_core.engine.options import Options, check_options, resolve
from tetris_core.engine.rules import RuleSet, rule_set
from tetris_core.engine.seeded_random import SeededRandom

MAX_SEATS: Final = 100
MAX_TEAMS: Final = 4
MAX_PERCENT: Final = 400
MIN_GRAVITY_PERCENT: Final = 10


class Handicap(Struct, frozen=True):
    sent: int = 100
    received: int = 100
    """Percentages of the garbage that would otherwise go out, and come in."""
    speed: int | None = None
    """The seat's own starting speed, in place of the match's."""
    gravity: Annotated[int, Meta(ge=MIN_GRAVITY_PERCENT, le=100)] = 100
    """A percentage of the gravity that the seat would otherwise have."""

    def __post_init__(self) -> None:
        if not (0 <= self.sent <= MAX_PERCENT and 0 <= self.received <= MAX_PERCENT):
            raise ValueError(f"a handicap is from 0 to {MAX_PERCENT} percent")
        if not MIN_GRAVITY_PERCENT <= self.gravity <= 100:
            raise ValueError(f"gravity is slowed to between {MIN_GRAVITY_PERCENT} and 100 percent")
        if self.speed is not None:
            check_speed(self.speed)


NO_HANDICAP: Final = Handicap()


class Setup(Struct, frozen=True, omit_defaults=True):
    """Replays and the wire carry this. A new field needs a default that plays as before."""

    rules: str
    rules_version: int
    mode: str
    speed: int
    seats: int
    teams: tuple[int, ...] = ()
    """By seat. Empty when everyone plays for themselves."""
    handicaps: tuple[Handicap, ...] = ()
    """By seat, or empty."""
    options: Options = {}
    """Only the options that differ from the rule set's own values. Never change this dict."""
    latecomers: int = 0
    """In a party mode, how many of the last seats are empty at the start."""
    boss: int = 0
    """Which of the bosses it is, from 0."""

    def __post_init__(self) -> None:
        plain = rule_set(self.rules, self.rules_version)
        force_setattr(self, "options", check_options(plain, self.options))
        mode = mode_named(self.mode)
        check_speed(self.speed)
        if not 1 <= self.seats <= MAX_SEATS:
            raise ValueError(f"a match has 1 to {MAX_SEATS} seats")
        if self.mode not in (ROOM_MODES if self.versus else MODES):
            raise ValueError(f"{self.mode} is played {'alone' if self.versus else 'in a room'}")
        if {len(self.teams), len(self.handicaps)} - {0, self.seats}:
            raise ValueError("teams and handicaps are given for every seat, or for none")
        if self.teams and not (self.versus and mode.takes_teams):
            raise ValueError("teams need a battle or a climb")
        if self.handicaps and mode.party:
            raise ValueError(f"{self.mode} has no handicaps")
        if not 0 <= self.latecomers < (self.seats if mode.party else 1):
            raise ValueError("only a climb or a boss takes latecomers, and someone must start it")
        if not 0 <= self.boss < (BOSS_COUNT if mode.party and mode.party.boss else 1):
            raise ValueError(f"only the boss mode has a boss, from 0 to {BOSS_COUNT - 1}")
        if self.teams and not (
            set(self.teams) <= set(range(MAX_TEAMS)) and len(set(self.teams)) > 1
        ):
            raise ValueError(f"there are at least two teams, numbered from 0 to {MAX_TEAMS - 1}")

    @classmethod
    def newest(
        cls,
        rules: str,
        mode: str = "endless",
        speed: int = MIN_SPEED,
        seats: int = 1,
        teams: tuple[int, ...] = (),
        handicaps: tuple[Handicap, ...] = (),
        options: Mapping[str, Any] | None = None,
        boss: int = 0,
    ) -> "Setup":
        """A setup with the rule set's newest version."""
        plain = rule_set(rules)
        changed = check_options(plain, options)
        return cls(rules, plain.version, mode, speed, seats, teams, handicaps, changed, boss=boss)

    def __hash__(self) -> int:
        return hash((self.rules, self.mode, self.seats, *self.options.items()))

    @property
    def rule_set(self) -> RuleSet:
        """With the options applied."""
        return resolve(rule_set(self.rules, self.rules_version), self.game_mode, self.options)

    @property
    def game_mode(self) -> Mode:
        return mode_named(self.mode)

    @property
    def versus(self) -> bool:
        """Whether it is a room's match and not a solo game. A party mode always is."""
        return self.seats > 1 or self.party is not None

    @property
    def party(self) -> Party | None:
        return self.game_mode.party

    @property
    def last_tick(self) -> int:
        """The tick on which the mode or the time limit ends the match, or 0."""
        return self.game_mode.last_tick(self.rule_set.time_limit)

    @property
    def battle(self) -> bool:
        """Whether seats trade garbage, and the match speeds up until it ends."""
        return self.versus and self.game_mode.attacks

    def side_of(self, seat: int) -> int:
        return self.teams[seat] if self.teams else seat

    def handicap_of(self, seat: int) -> Handicap:
        return self.handicaps[seat] if self.handicaps else NO_HANDICAP

    def with_latecomer(self, team: int | None = None) -> "Setup":
        teams = self.teams if team is None else (*self.teams, team)
        return replace(self, seats=self.seats + 1, latecomers=self.latecomers + 1, teams=teams)

    def new_game(self, seed: int = 0, seat: int = 0) -> Game:
        if self.party:  # Each seat has pieces of its own.
            seed = SeededRandom(seed).draw("seats", seat)
        handicap = self.handicap_of(seat)
        speed = handicap.speed or self.speed
        game = Game(self.rule_set, seed, mode=self.mode, speed=speed, versus=self.battle)
        game.gravity_percent = handicap.gravity
        return game
