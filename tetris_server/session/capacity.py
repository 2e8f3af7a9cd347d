"""How many the server takes, in all and from one address."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Final

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.rate_limits import address_group

FULL: Final = events.Error.of(
    ErrorCode.SERVER_FULL, phrase("server_full", "The server is full. Try again later."), fatal=True
)


@dataclass(frozen=True, slots=True)
class Capacity:
    """The limits on connections, and again on players, since a kept seat has no connection."""

    connections: int = 5000
    per_address: int = 256
    """Loopback is exempt."""


class Occupancy:
    def __init__(self, capacity: Capacity) -> None:
        self._capacity = capacity
        self._group_of: dict[Hashable, str] = {}
        self._counts: Counter[str] = Counter()

    def has_space(self, address: str, local: bool) -> bool:
        return len(self._group_of) < self._capacity.connections and (
            local or self._counts[address_group(address)] < self._capacity.per_address
        )

    def add(self, occupant: Hashable, address: str) -> None:
        self._group_of[occupant] = group = address_group(address)
        self._counts[group] += 1

    def remove(self, occupant: Hashable) -> None:
        group = self._group_of.pop(occupant)
        self._counts[group] -= 1
        if not self._counts[group]:
            del self._counts[group]
