"""The API's addresses for forgetting a player or a class. docs/api.md describes them."""

from msgspec.structs import asdict

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import Phrase, phrase
from tetris_server.forgetting.forgetter import Forgetter, Progress
from tetris_server.organiser.finding import NOBODY
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry
from tetris_server.web.api.api import Api
from tetris_server.web.api.little_by_little import little_by_little
from tetris_server.web.router import Route


def forget_routes(api: Api, registry: Registry, forgetter: Forgetter) -> list[Route]:
    async def forget_player(name: str) -> object:
        if not (person := registry.named(name) or await forgetter.guest_named(name)):
            raise Refusal(ErrorCode.NO_PLAYER, NOBODY)
        return _report(await forgetter.forget([person]))

    async def forget_class(name: str) -> object:
        key = name_key(name)
        pupils = await little_by_little(
            it if it.listed and name_key(it.listed.group) == key else None for it in registry
        )
        if not pupils:
            why = phrase("no_such_class", "No class list has that name.")
            raise Refusal(ErrorCode.NO_PLAYER, why)
        return _report(await forgetter.forget(dict.fromkeys(map(registry.whole, pupils))))

    return [
        api.route("DELETE /api/players/{name}", forget_player),
        api.route("DELETE /api/classes/{name}", forget_class),
        # An empty name in the path would let a script's unset variable forget a whole list.
        api.route("DELETE /api/unnamed-class", lambda: forget_class("")),
        api.route("GET /api/forgetting", lambda: _report(forgetter.progress)),
    ]


def _report(progress: Progress) -> dict[str, object]:
    return asdict(progress) | {"notes": _notes(progress)}


def _notes(progress: Progress) -> list[Phrase]:
    """What the organiser should be told."""
    notes = [
        phrase(
            "old_copy_removed",
            "{file}, an old copy of the database, held a forgotten name, so it was deleted.",
            file=file,
        )
        for file in progress.removed_copies
    ]
    if progress.backup:
        notes.append(
            phrase(
                "backup_remembers",
                "The backup in {folder} still has the names. Back up to it again to remove them.",
                folder=progress.backup,
            )
        )
    return notes
