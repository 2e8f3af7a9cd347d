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
        # It goes to the very holder, so that it stays theirs if a merge is undone.
        if person not in present and (holder := registry.holder_of_device(person, there)):
            registry.add_device(holder, here, holder.devices[there])
    return resident
