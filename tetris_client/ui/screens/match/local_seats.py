"""The seats of one match that are played at this machine, and which key goes to which."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat
from tetris_client.controls.key_labels import key_symbol
from tetris_client.controls.keymap import Keymap, action_of, keymap_under
from tetris_client.net.client_match import ClientMatch, Phase
from tetris_client.ui.app import App
from tetris_client.ui.boards.key_hints import first_key
from tetris_client.ui.client.local_player import LocalPlayer
from tetris_client.ui.client.local_players import LocalPlayers
from tetris_core.engine.targeting import AIMS
from tetris_core.engine.view import BoardView
from tetris_core.protocol.events import Climbs
from tetris_core.translation import tr
from tetris_core.words.rooms import AIM_NAMES


class LocalSeat(NamedTuple):
    player: LocalPlayer
    match: ClientMatch
    keys: AutoRepeat


def next_aim(match: ClientMatch, now: float) -> None:
    match.set_aim(AIMS[(AIMS.index(match.aim) + 1) % len(AIMS)], now)


class LocalSeats:
    """Each player has a copy of the match, in which their own board is predicted."""

    def __init__(self, app: App, players: LocalPlayers, match: ClientMatch) -> None:
        """`match` is the first player's copy, which has every board."""
        self._app, self._players, self._match = app, players, match
        self._rules = match.setup.rule_set
        self._seats: list[LocalSeat] = []
        self._find_seats()

    def __iter__(self) -> Iterator[LocalSeat]:
        return iter(self._seats)

    @property
    def numbers(self) -> tuple[int, ...]:
        """In the players' order. They are known before the other copies of the match have come."""
        names = self._match.start.players
        others = [each.name for each in self._players if each is not self._players.first]
        seats = [self._match.seat, *(names.index(name) for name in others if name in names)]
        return tuple(seat for seat in seats if seat is not None)

    @property
    def can_aim(self) -> bool:
        setup = self._match.setup
        return (not setup.party.boss if setup.party else setup.battle) and setup.seats > 2

    def keymap(self, player: LocalPlayer) -> Keymap:
        return keymap_under(self._rules, self._players.keymap(player, self._rules.style))

    def views(self) -> list[BoardView | None]:
        views = self._match.views()
        for seat in self._seats:
            number = seat.match.seat
            # A latecomer can hear of their seat before the first player does.
            if number is None or number >= len(views):
                continue
            if seat.match is not self._match and not self._match.end:
                views[number] = seat.match.views()[number] or views[number]
        return views

    def targets(self) -> dict[int, int | None]:
        """Where each seat's next attack goes, if known."""
        return {m.seat: m.next_target for _, m, _ in self._seats if m.seat is not None}

    def climbs(self) -> dict[int, Climbs | None]:
        return {m.seat: m.climbs for _, m, _ in self._seats if m.seat is not None}

    def notes(self) -> dict[int, str]:
        """For under each board: the player's main keys until play starts, and then their aim."""
        notes = {}
        for player, match, _ in self._seats:
            if match.seat is not None and match.phase is Phase.COUNTDOWN and match.tick == 0:
                notes[match.seat] = (
                    tr("Gamepad {number}", number=player.pad)
                    if player.pad
                    else self._main_keys(player)
                )
            elif match.seat is not None and match.aim != "random":
                notes[match.seat] = AIM_NAMES[match.aim]()
        return notes

    def _main_keys(self, player: LocalPlayer) -> str:
        keymap, actions = self.keymap(player), ("left", "right", "turn_right", "hard_drop")
        return " ".join(key_symbol(first_key(keymap, action)) for action in actions)

    def poll(self, now: float) -> None:
        self._find_seats()
        self._match.update(now)
        for seat in self._seats:
            seat.keys.handling = self._players.handling(seat.player)
            seat.keys.poll(now)

    def _find_seats(self) -> None:
        """Another player's copy can come a frame later, and a reconnection makes a new one."""
        known = {seat.match: seat for seat in self._seats}
        self._seats = []
        for player in self._players:
            match = self._match if player is self._players.first else player.session.match
            if match and match.id == self._match.id and match.seat is not None:
                self._seats.append(known.get(match) or self._new_seat(player, match))

    def _new_seat(self, player: LocalPlayer, match: ClientMatch) -> LocalSeat:
        handling = self._players.handling(player)
        return LocalSeat(player, match, AutoRepeat(match, handling, partial(_counts_down, match)))

    # Keys

    def _listening(self) -> list[LocalSeat]:
        """The seats whose players may have pressed the key that is being handled."""
        pad, alone = self._app.pad, not self._players.together
        return [seat for seat in self._seats if alone or seat.player.pad == pad]

    def has_key(self, key: str) -> bool:
        """Whether the key moves anyone's piece."""
        return any(action_of(self.keymap(seat.player), key) in PLAY_ACTIONS for seat in self)

    def key_down(self, key: str, now: float) -> bool:
        """Returns whether the key is one of a player's."""
        for seat in self._listening():
            action = action_of(self.keymap(seat.player), key)
            if action in PLAY_ACTIONS:
                seat.keys.key_down(key, action, now)
                return True
            if action == "aim" and self.can_aim:
                next_aim(seat.match, now)
                return True
        return False

    def key_up(self, key: str, now: float) -> None:
        for seat in self._listening():
            seat.keys.key_up(key, now)

    def release_keys(self) -> None:
        for seat in self._seats:
            seat.keys.release_all()

    def inherit_keys(self, previous: "LocalSeats") -> None:
        """A direction, turn or hold that is held across a restart counts in the new game."""
        held = {seat.player: seat.keys.keys_to_carry_over() for seat in previous}
        for seat in self._seats:
            for key, action in held.get(seat.player, ()):
                if action in self.keymap(seat.player):
                    seat.keys.key_down(key, action, self._app.now)


def _counts_down(match: ClientMatch) -> bool:
    return match.phase is Phase.COUNTDOWN or match.game is None
