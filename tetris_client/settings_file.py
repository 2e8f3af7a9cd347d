"""The settings as a TOML file that people edit and carry about.

Saving reads the file afresh and changes only the values that changed, so comments, order, encoding
and another window's edits all survive. A file that cannot be read is never written.
"""

import codecs
import contextlib
import math
import re
import sys
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tetris_client.folders import config_folder, write_atomically
from tetris_client.settings import OPTIONS, Number, Place, Settings, Value
from tetris_core.protocol.names import printable

VERSION: Final = 1

_MAX_BYTES: Final = 256 * 1024
_MARKS: Final = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_BARE_BOOLEAN: Final = re.compile(r"(?im)^([^#\"'\n]*=\s*)(true|false)\b")
_HEAD: Final = f"""\
# Tetris settings. Edit them here or on the settings screen; your comments are kept.
# To play with them elsewhere: tetris-client --config FILE
version = {VERSION}
"""


class SettingsError(Exception):
    """A sentence that names the file, and says what is wrong and what is allowed."""


@dataclass(slots=True)
class _Text:
    """A file's text, and how to write it back as it came."""

    text: str
    mark: bytes = b""
    encoding: str = "utf-8"
    newline: str = "\n"

    @classmethod
    def decode(cls, data: bytes) -> "_Text":
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        encoding = _MARKS.get(mark, "utf-8")
        if not mark and b"\0" in data[:2]:
            encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
        try:
            text = data[len(mark) :].decode(encoding)
        except UnicodeDecodeError:
            # Only comments can be other than ASCII, and Latin-1 gives any bytes back unchanged.
            mark, encoding, text = b"", "latin-1", data.decode("latin-1")
        newline = "\r\n" if "\r\n" in text else "\n"
        return cls(re.sub("\r\n?", "\n", text), mark, encoding, newline)

    def encode(self) -> bytes:
        return self.mark + self.text.replace("\n", self.newline).encode(self.encoding)


class SettingsFile:
    def __init__(self, path: Path | None = None) -> None:
        """Read the file, or the user's own. One that is not there yet gives the defaults."""
        self.path = path or config_folder() / "settings.toml"
        self.settings = self._settings(self._parse(self._read()))
        self._unsaved: dict[Place, Value] = {}

    def change(self, changes: Mapping[Place, Value]) -> None:
        """Use new values. `save` writes them."""
        self._unsaved |= {at: value for at, value in changes.items() if value != self.settings[at]}
        self.settings = self.settings.changed(changes)

    @property
    def unsaved(self) -> bool:
        return bool(self._unsaved)

    def save(self) -> None:
        changes, self._unsaved = self._unsaved, {}
        text = self._read()
        document = self._parse(text)
        self._settings(document)
        for place, value in changes.items():
            _put(document, place, value)
        text.text = tomlkit.dumps(document)
        if not any(_plain(key) == "version" for key in document):
            text.text = f"version = {VERSION}\n{text.text}"
        try:
            write_atomically(self.path, text.encode())
        except OSError as error:
            raise self._error(f"cannot be saved ({error.strerror})") from None

    def _read(self) -> _Text:
        try:
            with self.path.open("rb") as file:
                data = file.read(_MAX_BYTES + 1)
        except FileNotFoundError:
            return _Text(_default_text())
        except OSError as error:
            raise self._error(f"cannot be read ({error.strerror})") from None
        if len(data) > _MAX_BYTES:
            raise self._error("is too large to be a settings file")
        return _Text.decode(data)

    def _parse(self, text: _Text) -> tomlkit.TOMLDocument:
        try:
            return tomlkit.parse(_BARE_BOOLEAN.sub(lambda at: at[1] + at[2].lower(), text.text))
        except (TOMLKitError, RecursionError) as error:
            lines = text.text.split("\n")
            number = getattr(error, "line", 0)
            line = f": {lines[number - 1].strip()[:60]}" if 0 < number <= len(lines) else ""
            raise self._error(f"is not valid TOML ({error}){line}") from None

    def _settings(self, document: tomlkit.TOMLDocument) -> Settings:
        fields = document.unwrap()
        for key in [key for key in fields if _plain(key) == "version"]:
            version = Number(VERSION, 1, 10**6, "", "").parse(fields.pop(key))
            if version is None:
                raise self._error(f"has a wrong version: it must be {VERSION}")
            if version > VERSION:
                raise self._error(f"has version {version:g}, from a newer release: upgrade")
        values: dict[Place, Value] = {}
        for place, raw in self._entries(fields, ()):
            name, value = ".".join(place), OPTIONS[place].parse(raw)
            if value is None:
                shown = str(raw).lower() if isinstance(raw, bool) else repr(raw)[:60]
                raise self._error(f"sets {name} to {shown}: it must be {OPTIONS[place].allowed}")
            if place in values:
                raise self._error(f"sets {name} twice: remove one")
            values[place] = value
        return Settings().changed(values)

    def _entries(
        self, table: Mapping[str, object], within: Place
    ) -> Iterator[tuple[Place, object]]:
        depth = len(within)
        known = list(dict.fromkeys(at[depth] for at in OPTIONS if at[:depth] == within))
        for key, raw in table.items():
            place = (*within, _plain(key))
            if place[-1] not in known:
                name = ".".join((*within, key[:40]))
                raise self._error(
                    f"has an unknown key {name}: allowed there are {', '.join(known)}"
                )
            if place in OPTIONS:
                yield place, raw
            elif isinstance(raw, dict):
                yield from self._entries(raw, place)
            else:
                raise self._error(
                    f"sets {key} to a value: it must be a [{'.'.join(place)}] section"
                )

    def _error(self, problem: str) -> SettingsError:
        return SettingsError(printable(f"{self.path} {problem}."))


def open_settings(path: Path | None) -> SettingsFile:
    """Read the settings. A file that is not there is written, so that there is one to edit."""
    file = SettingsFile(path)
    if not file.path.exists():
        with contextlib.suppress(SettingsError):  # It is reported if a change is ever saved.
            file.save()
        if path:
            print(f"{path} was not there, so it starts from the defaults.", file=sys.stderr)
    return file


def _plain(key: str) -> str:
    return re.sub(r"[\s-]", "_", key.strip().lower())


def _raw(place: Place, value: Value) -> object:
    option = OPTIONS[place]
    if isinstance(option, Number) and isinstance(value, float):
        return option.beyond if math.isinf(value) else int(value) if value.is_integer() else value
    return list(value) if isinstance(value, tuple) else value


def _put(table: MutableMapping[str, Any], place: Place, value: Value) -> None:
    """Set a value under whatever spelling the file has for its place."""
    for depth, part in enumerate(place, 1):
        key = next((key for key in table if _plain(key) == part), part)
        if depth == len(place):
            table[key] = _raw(place, value)
        else:
            if key not in table:
                table[key] = {}
            table = table[key]


def _default_text() -> str:
    lines: list[str] = [_HEAD.rstrip()]
    section: Place = ()
    for place, option in OPTIONS.items():
        if place[:-1] != section:
            section = place[:-1]
            lines += ["", f"[{'.'.join(section)}]"]
        line = tomlkit.dumps({place[-1]: _raw(place, option.default)}).strip()
        lines.append(f"{line:<23} # {option.comment}" if option.comment else line)
    return "\n".join(lines) + "\n"
