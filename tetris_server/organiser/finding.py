"""Which player the organiser means."""

from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.person import Person
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry

NOBODY: Final = phrase("name_unknown", "Nobody here uses that name, and nobody owns it.")


def person_named(registry: Registry, name: str) -> Person:
    """By the name that is shown, their own, or that of someone who was merged into them."""
    if person := registry.named(name):
        return person
    raise Refusal(ErrorCode.NO_PLAYER, NOBODY)


def person_with_id(registry: Registry, id: str) -> Person:
    """This still finds the right player after a rename or a merge."""
    if person := registry.get(id):
        return person
    why = phrase("id_unknown", "The server no longer knows this player.")
    raise Refusal(ErrorCode.NO_PLAYER, why)
