"""What a room's host chooses, and the match that follows from it."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

import msgspec
from msgspec.structs import force_setattr

from tetris_core.engine.gravity import MIN_SPEED
from tetris_core.engine.modes import ROOM_MODES, Party, mode_named
from tetris_core.engine.options import OPTIONS, Options
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.setup import MAX_SEATS, NO_HANDICAP, Setup
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.requests import Configure
from tetris_core.translation import PhraseError, phrase
from tetris_server.players.refusal import Refusal
from tetris_server.players.room_password import RoomPassword
from tetris_server.rooms.lineup import Lineup, can_play
from tetris_server.rooms.members import Member

_NOT_TERMS: Final = ("password", "auto_start", "hold_start", "guest_bots", "boss")
_GAME: Final = ("rules", "mode", "speed", "teams", "options")


def checked_setup(
    rules: str, mode: str, speed: int, seats: int, options: Mapping[str, object] | None = None
) -> Setup:
    try:
        if seats == 1 and mode_named(mode).party:
            raise ValueError(f"{mode} is played in a room")
        return Setup.newest(rules, mode, speed, seats, options=options)
    except ValueError as error:
        reason = error.phrase if isinstance(error, PhraseError) else str(error)
        # Translators: {reason} is a clause, such as "the option hold is for the modern and league
        # rules, not classic".
        why = phrase("cannot_play", "Cannot play that: {reason}.", reason=reason)
        raise Refusal(ErrorCode.BAD_SETTING, why) from None


class HashedChange(Configure, frozen=True):
    """A change whose password is fit to be stored, as the organiser's must be."""

    hashed: RoomPassword | None = None

    @classmethod
    def slowly(cls, change: Configure, salt: bytes) -> "HashedChange":
        """With a password, this takes several ticks."""
        hashed = RoomPassword.hashed_slowly(change.password, salt) if change.password else None
        return cls(**given_in(change), hashed=hashed)


def given_in(change: Configure) -> dict[str, Any]:
    """The settings that are not left as they are."""
    values = {name: getattr(change, name) for name in Configure.__struct_fields__}
    return {name: value for name, value in values.items() if value is not None}


class RoomSettings(msgspec.Struct, frozen=True):
    """Making one that could not be played raises Refusal."""

    rules: str
    mode: str
    speed: int
    seats: int
    first_to: int = 1
    teams: int = 0
    options: Options = {}
    """Only those that differ from the rule set."""
    win_by_two: bool = False
    ranked: bool = True
    pauses: bool = True
    password: RoomPassword | None = None
    auto_start: int = 0
    hold_start: bool = False
    guest_bots: bool = True
    boss: int = 0

    def __post_init__(self) -> None:
        setup = checked_setup(self.rules, self.mode, self.speed, self.seats, self.options)
        force_setattr(self, "options", setup.options)
        if self.teams and not setup.game_mode.takes_teams:
            why = phrase("mode_has_no_teams", "Only a battle or a climb has teams.")
            raise Refusal(ErrorCode.BAD_SETTING, why)
        if setup.party and (self.first_to > 1 or self.win_by_two):
            why = phrase("mode_has_no_sets", "Only a battle or a race is played in sets.")
            raise Refusal(ErrorCode.BAD_SETTING, why)
        if self.auto_start == 1:
            raise Refusal(
                ErrorCode.BAD_SETTING,
                phrase("auto_start_too_few", "An automatic start needs at least 2 who are ready."),
            )

    @classmethod
    def usual(cls, seats: int = MAX_SEATS) -> "RoomSettings":
        return cls("classic", "endless", MIN_SPEED, seats)

    @property
    def party(self) -> Party | None:
        return mode_named(self.mode).party

    @property
    def terms(self) -> dict[str, object]:
        """What a player agrees to by getting ready."""
        return {k: v for k, v in msgspec.structs.asdict(self).items() if k not in _NOT_TERMS}

    def is_same_game(self, other: "RoomSettings") -> bool:
        """Whether a round won under these is worth a round won under the others."""
        return all(getattr(self, name) == getattr(other, name) for name in _GAME)

    @property
    def shown(self) -> dict[str, object]:
        """For the organiser, who is told only whether there is a password."""
        return msgspec.structs.asdict(self) | {"password": True if self.password else ""}

    def changed(self, change: Configure) -> "RoomSettings":
        given = given_in(change)
        if change.password is not None:
            hashed = change.hashed if isinstance(change, HashedChange) else None
            given["password"] = hashed or RoomPassword.in_memory(change.password)
        if change.rules in RULE_SETS:  # Options that the new rules do not take are dropped.
            rules = RULE_SETS[change.rules]
            kept = {k: v for k, v in self.options.items() if OPTIONS[k].applies_to(rules)}
            given.setdefault("options", kept)
        if change.mode not in (None, self.mode):
            given.setdefault("teams", 0)
        party = ROOM_MODES.get(change.mode or "", mode_named(self.mode)).party
        if party and change.mode:
            given = {"first_to": 1, "win_by_two": False} | given
        if bool(party) != bool(self.party) and change.options is None:
            # The length of a climb is no limit that anyone chose for a battle, nor the other way.
            options = given.get("options", self.options)
            given["options"] = {k: v for k, v in options.items() if k != "time_limit"}
        return RoomSettings(**msgspec.structs.asdict(self) | given)

    def setup_for(self, members: Sequence[Member]) -> Setup:
        teams = tuple(member.team or 0 for member in members) if self.teams else ()
        handicaps = tuple(member.handicap for member in members)
        if set(handicaps) == {NO_HANDICAP} or self.party:
            handicaps = ()
        boss = self.boss if self.party and self.party.boss else 0
        return Setup.newest(
            self.rules, self.mode, self.speed, len(members), teams, handicaps, self.options, boss
        )

    def can_start(self, lineup: Lineup) -> bool:
        """A party mode needs only one player, since the rest can join it."""
        return can_play(lineup) or bool(lineup and self.party and not self.teams)
