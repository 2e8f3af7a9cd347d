"""Which language a request is answered in, and the pages in each."""

import os
import re
from collections.abc import Callable
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Final
from urllib.parse import parse_qsl

from tetris_core.protocol.names import printable
from tetris_core.translation import ENGLISH, Language
from tetris_core.words.pages import LOCALE_FOLDER
from tetris_server.web.messages import Request, Response
from tetris_server.web.static_files import StaticFile

LOCALE_VARIABLE: Final = "TETRIS_LOCALE_DIR"
"""Names a folder of more catalogues, so that a translation can be tried without installing it."""

_ACCEPTED: Final = re.compile(r"([a-z0-9-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")
_LONGEST_HEADER: Final = 200


class CatalogueError(Exception):
    """A sentence that names the file or folder that cannot be read."""


class Languages:
    def __init__(self, *languages: Language) -> None:
        self.all: Final = {it.tag.lower(): it for it in (ENGLISH, *languages)}

    @classmethod
    def installed(cls) -> "Languages":
        folders: list[Traversable] = [LOCALE_FOLDER]
        folders += [Path(os.environ[LOCALE_VARIABLE])] if os.environ.get(LOCALE_VARIABLE) else []
        try:
            files = [file for it in folders for file in it.iterdir() if file.name.endswith(".po")]
            if not files:
                return cls()
            from tetris_core.words.catalogues import read_catalogue  # English needs no Babel.

            return cls(*map(read_catalogue, files))
        except (OSError, ValueError) as error:
            # untranslated: the command prints this.
            raise CatalogueError(f"Cannot read the languages: {printable(str(error))}") from None

    def of(self, request: Request) -> Language:
        """The one in `?lang=`, or else the best in Accept-Language, or else English."""
        if len(self.all) == 1:
            return ENGLISH
        asked = [value.lower() for name, value in parse_qsl(request.query) if name == "lang"]
        header = request.headers.get("accept-language", "")[:_LONGEST_HEADER].lower()
        weights = {tag: float(weight or 1) for tag, weight in _ACCEPTED.findall(header)}
        accepted = sorted(filter(weights.get, weights), key=weights.__getitem__, reverse=True)
        for tag in (*asked, *accepted):
            if language := self.all.get(tag) or self.all.get(tag.partition("-")[0]):
                return language
        return ENGLISH


class TranslatedFile:
    """A file that is made once in each language."""

    def __init__(self, languages: Languages, make: Callable[[Language], str], suffix: str) -> None:
        self._files = {
            language.tag: StaticFile(make(language).encode(), suffix)
            for language in languages.all.values()
        }

    async def get(self, request: Request) -> Response:
        response = await self._files[request.language.tag].get(request)
        headers = {**response.headers, "Vary": "Accept-Language"}
        return Response(response.status, headers, response.body)
