"""Reading and editing TOML so that its encoding, comments and spellings of keys all survive."""

import io
import re
from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass
from typing import Any, Final

import chardet
import tomlkit

from tetris_client.settings.values import Place, plain_key

_ENCODINGS: Final = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "windows-1252", "iso-8859-1",
)  # fmt: skip
"""What editors save. Given every encoding, chardet misreads a short file with one accented word."""
_BARE_BOOLEAN: Final = re.compile(r"(?im)^([^#\"'\n]*=\s*)(true|false)\b")


@dataclass(slots=True)
class FileText:
    """A file's text, and how to write it back as it came."""

    text: str
    encoding: str = "utf-8"
    newline: str = "\n"

    @classmethod
    def decode(cls, data: bytes) -> "FileText":
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
        reader = io.TextIOWrapper(io.BytesIO(data), found["encoding"] or "utf-8")
        text = reader.read()
        return cls(text, reader.encoding, "\r\n" if "\r\n" in (reader.newlines or "") else "\n")

    def encode(self) -> bytes:
        encoding = "utf-8" if self.encoding == "ascii" else self.encoding
        # A character that the encoding lacks is in a preset's quoted name, where TOML has escapes.
        return self.text.replace("\n", self.newline).encode(encoding, "backslashreplace")

    def parse(self) -> tomlkit.TOMLDocument:
        """`True` and `FALSE` are accepted too."""
        return tomlkit.parse(_BARE_BOOLEAN.sub(lambda at: at[1] + at[2].lower(), self.text))


def spelling_of(document: tomlkit.TOMLDocument, name: str) -> str | None:
    """The file's own spelling of a top-level key, if it has the key."""
    return next((key for key in document if plain_key(key) == name), None)


def presets_section(document: tomlkit.TOMLDocument) -> Any:
    """The table of presets, to edit. A file that has none gains one."""
    key = spelling_of(document, "presets") or "presets"
    if key not in document:
        document[key] = tomlkit.table(is_super_table=True)
    elif any(at and at.key == key and at.is_dotted() for at, _ in document.body):
        # tomlkit mangles dotted keys when it edits them, so these are written again as sections.
        document[key] = document.pop(key).unwrap()
    return document[key]


def put(table: MutableMapping[str, Any], place: Place, value: object) -> None:
    """Set a value under whatever spelling the file has for its place."""
    for depth, part in enumerate(place, 1):
        key = next((key for key in table if plain_key(key) == part), part)
        if depth == len(place):
            table[key] = value
        else:
            if key not in table:
                table[key] = {}
            table = table[key]


def replace_values(table: MutableMapping[str, Any], values: Mapping[str, object]) -> None:
    """Key by key, so that the comments beside the keys that stay are kept."""
    spellings = {plain_key(key): key for key in table}
    for name, value in values.items():
        table[spellings.pop(name, name)] = value
    for key in spellings.values():
        del table[key]
