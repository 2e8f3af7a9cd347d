"""One browser that turns out to have two tokens, as when it has played at two addresses."""

from tetris_server.players.registry import Registry
from tetris_server.players.secrets import token_hash


def join_devices(registry: Registry, resident: str, other: str) -> str:
    """Returns the token to keep, which then holds the players of both.

    That is the resident one, unless nobody has played with it. The other keeps its players too,
    because the browser may have to use its old address again.
    """
    here, there = token_hash(resident).hex(), token_hash(other).hex()
    present, coming = registry.on_device(here), registry.on_device(there)
    if coming and not present:
        return other
    for person in coming:
        if person not in present:
            registry.add_device(person, here, registry.devices_of(person)[there])
    return resident
