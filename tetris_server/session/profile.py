"""What players may change about themselves: their name, badge, controls and devices."""

from collections.abc import Callable
from typing import Final, assert_never

from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.codes import CODE_SECONDS, code_in
from tetris_server.players.naming import checked_name
from tetris_server.players.person import Person
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry
from tetris_server.rooms.lobby import Lobby
from tetris_server.session.labels import Labels

_ID_DIGITS: Final = 12
"""A device is named to people by this much of its token's hash."""


class Profiles:
    def __init__(
        self,
        registry: Registry,
        labels: Labels,
        lobby: Lobby,
        remove_device: Callable[[Person, str, float], None],
    ) -> None:
        self._registry = registry
        self._labels = labels
        self._lobby = lobby
        self._remove_device = remove_device

    def serve(self, player: Player, request: requests.AboutSelf, now: float) -> None:
        registry, person = self._registry, player.person
        if not player.owns_name:
            why = phrase("needs_token", "Only a player with a token and a name can do that.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        if not isinstance(request, requests.FetchDevices) and not player.changes.spend(now):
            why = phrase("too_many_changes", "That is too many changes: wait a few seconds.")
            raise Refusal(ErrorCode.TOO_FAST, why)
        match request:
            case requests.Rename():
                self._labels.policy.check_rename(person)
                name = checked_name(request.name)
                self._labels.policy.check_words(name)
                self._labels.rename(person, free_for(registry, person, name), now)
            case requests.SetBadge():
                person.badge = request.badge
                registry.save(person)
                self._lobby.relabel(person, person.name)
            case requests.KeepControls():
                person.controls = request.controls
                registry.save(person)
            case requests.AddDevice():
                # If a merge is undone, the new device goes with the one that asked for it.
                code = registry.issue_code(player.came_as)
                player.send(events.DeviceCode(code, CODE_SECONDS))
            case requests.RemoveDevice():
                self._remove_device(person, device_of(registry, person, request.device), now)
                player.send(events.Devices(list_devices(registry, person, player)))
            case requests.FetchDevices():
                player.send(events.Devices(list_devices(registry, person, player)))
            case _:
                assert_never(request)


def free_for(registry: Registry, person: Person, name: str) -> str:
    """Returns the name, or raises Refusal if this player cannot have it."""
    if code_in(name):
        raise Refusal(ErrorCode.BAD_NAME, phrase("name_is_code", "That is a code, not a name."))
    if not registry.is_free(name, person):
        raise Refusal(ErrorCode.NAME_TAKEN, phrase("name_taken", "Someone else has that name."))
    return name


def list_devices(
    registry: Registry, person: Person, here: Player | None
) -> tuple[events.KnownDevice, ...]:
    """The one that was used last comes first."""
    in_use = here and here.client.device
    devices = [
        events.KnownDevice(
            id[:_ID_DIGITS], it.label, it.seen.isoformat() if it.seen else None, id == in_use
        )
        for id, it in registry.devices_of(person).items()
    ]
    return tuple(sorted(devices, key=lambda it: (it.in_use, it.seen or ""), reverse=True))


def device_of(registry: Registry, person: Person, short_id: str) -> str:
    for device in registry.devices_of(person):
        if device[:_ID_DIGITS] == short_id:
            return device
    raise Refusal(ErrorCode.NO_PLAYER, phrase("no_such_device", "The player has no such device."))
