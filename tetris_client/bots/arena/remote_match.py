"""An arena match with what another machine needs in order to play it."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tetris_client.bots.arena.arena_match import ArenaMatch, Report, play
from tetris_client.bots.arena.sources import Sources, paths_of
from tetris_client.bots.runners.spec import BotSpec, LevelSpec, PythonSpec


@dataclass(frozen=True, slots=True)
class RemoteMatch:
    match: ArenaMatch
    sources: tuple[Sources | None, ...]
    """By seat, for a Python bot."""
    folder: str
    """The arena's current folder. A worker that has it too runs the bots there."""


def packed(matches: Iterable[ArenaMatch]) -> Iterator[RemoteMatch]:
    """Each bot's files are read once, so that every game is played by the same bot."""
    sources_of = cache(_sources_of)
    for match in matches:
        yield RemoteMatch(match, tuple(map(sources_of, match.specs)), str(Path.cwd()))


def play_remote(remote: RemoteMatch) -> Report:
    folder = remote.folder if Path(remote.folder).is_dir() else None
    with ExitStack() as unpacked:
        specs: list[BotSpec] = []
        for spec, sources in zip(remote.match.specs, remote.sources, strict=True):
            if isinstance(spec, PythonSpec) and sources:
                home = unpacked.enter_context(sources.unpacked())
                if spec.is_file:
                    spec = replace(spec, source=str(home / sources.first), folder=folder)
                else:
                    spec = replace(spec, folder=str(home))
            elif not isinstance(spec, LevelSpec):
                spec = replace(spec, folder=folder)
            specs.append(spec)
        return play(replace(remote.match, specs=tuple(specs)))


def _sources_of(spec: BotSpec) -> Sources | None:
    if not isinstance(spec, PythonSpec):
        return None
    if spec.is_file:
        path = Path(spec.source).resolve()
        return Sources.of(path.parent, [path.name])
    return Sources.of(Path.cwd(), paths_of(spec.source))
