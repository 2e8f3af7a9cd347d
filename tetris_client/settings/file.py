"""The settings as a TOML file that people edit and carry about.

Saving reads the file afresh and changes only the values that changed, so comments, order, encoding
and another window's edits all survive. A file that cannot be read is never written.

A file is marked with the oldest version that can read it. The first release stops at any key that
it does not know, so a file stays at version 1 until a later section, or a later name for a key,
is saved in it. From then on, that release says that the file is from a newer one, and not that it
has a mistake.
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

from tetris_client.controls.key_names import first_release_knows
from tetris_client.files.folders import config_folder, write_atomically
from tetris_client.settings.presets import MAX_PRESETS, Preset, parse_presets, same_name
from tetris_client.settings.values import (
    SETTINGS,
    Number,
    Place,
    Settings,
    Value,
    as_written,
    plain_key,
)
from tetris_core.protocol.names import printable

VERSION: Final = 2
_SECTION_VERSIONS: Final = {"display": 2, "players": 2, "solo": 2, "presets": 2}
"""The version that added each section that the first did not have."""

_MAX_BYTES: Final = 256 * 1024
_MARKS: Final = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_BARE_BOOLEAN: Final = re.compile(r"(?im)^([^#\"'\n]*=\s*)(true|false)\b")
_HEAD: Final = """\
# Tetris settings. Edit them here or on the settings screen; your comments are kept.
# To play with them elsewhere: tetris-client --config FILE
version = 1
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
            # Latin-1 reads most Western text, and writes any bytes back unchanged.
            mark, encoding, text = b"", "latin-1", data.decode("latin-1")
        newline = "\r\n" if "\r\n" in text else "\n"
        return cls(re.sub("\r\n?", "\n", text), mark, encoding, newline)

    def encode(self) -> bytes:
        text = self.text.replace("\n", self.newline)
        if self.encoding == "latin-1":
            # Such a character can only be in a preset's quoted name, where TOML allows an escape.
            text = re.sub(r"[^\x00-\xff]", lambda at: f"\\U{ord(at[0]):08x}", text)
        return self.mark + text.encode(self.encoding)


class SettingsFile:
    def __init__(self, path: Path | None = None) -> None:
        """Read the file, or the user's own. One that is not there yet gives the defaults."""
        self.path = path or config_folder() / "settings.toml"
        self.settings, self.presets = self._contents(self._parse(self._read()))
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
        with self._editing() as document:
            for place, value in changes.items():
                _put(document, place, value)

    def save_preset(self, name: str, preset: Preset) -> None:
        """It replaces one of the same name. If this raises SettingsError, nothing has changed."""
        with self._editing() as document:
            presets = _presets_section(document)
            if written := same_name(name, presets):
                _replace_values(presets[written], preset.as_table())
            elif len(presets) >= MAX_PRESETS:
                raise self._error(f"has {MAX_PRESETS} presets, which is the most: delete one")
            else:
                presets[name] = preset.as_table()

    def delete_preset(self, name: str) -> None:
        with self._editing() as document:
            presets = _presets_section(document)
            if written := same_name(name, presets):
                del presets[written]
            if not presets.unwrap():
                del document[_section(document, "presets") or "presets"]

    def reload_presets(self) -> None:
        """Take in those that another window or an editor has saved."""
        _, self.presets = self._contents(self._parse(self._read()))

    @contextlib.contextmanager
    def _editing(self) -> Iterator[tomlkit.TOMLDocument]:
        text = self._read()
        document = self._parse(text)
        self._contents(document)
        yield document
        text.text = _with_version(document, self._contents(document)[0])
        # Reading it back first makes sure that no save can leave a file that will not open.
        _, presets = self._contents(self._parse(text))
        try:
            write_atomically(self.path, text.encode())
        except OSError as error:
            raise self._error(f"cannot be saved ({error.strerror})") from None
        self.presets = presets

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

    def _contents(self, document: tomlkit.TOMLDocument) -> tuple[Settings, dict[str, Preset]]:
        fields = document.unwrap()
        for key in [key for key in fields if plain_key(key) == "version"]:
            version = Number(VERSION, 1, 10**6).parse(fields.pop(key))
            if version is None:
                raise self._error(f"has a wrong version: it must be from 1 to {VERSION}")
            if version > VERSION:
                raise self._error(f"has version {version:g}, from a newer release: upgrade")
        tables = [fields.pop(key) for key in list(fields) if plain_key(key) == "presets"]
        return self._settings(fields), self._presets(tables)

    def _presets(self, tables: list[object]) -> dict[str, Preset]:
        if len(tables) > 1:
            raise self._error("spells presets in two ways: choose one")
        try:
            return parse_presets(tables[0]) if tables else {}
        except ValueError as error:
            raise self._error(str(error)) from None

    def _settings(self, fields: Mapping[str, object]) -> Settings:
        values: dict[Place, Value] = {}
        for place, raw in self._entries(fields, ()):
            name, value = ".".join(place), SETTINGS[place].parse(raw)
            if value is None:
                shown = as_written(raw)
                raise self._error(f"sets {name} to {shown}: it must be {SETTINGS[place].allowed}")
            if place in values:
                raise self._error(f"sets {name} twice: remove one")
            values[place] = value
        return Settings().changed(values)

    def _entries(
        self, table: Mapping[str, object], within: Place
    ) -> Iterator[tuple[Place, object]]:
        depth = len(within)
        known = list(dict.fromkeys(at[depth] for at in SETTINGS if at[:depth] == within))
        for key, raw in table.items():
            place = (*within, plain_key(key))
            if place[-1] not in known:
                name = ".".join((*within, key[:40]))
                allowed = ", ".join(known if within else [*known, "presets"])
                raise self._error(f"has an unknown key {name}: allowed there are {allowed}")
            if place in SETTINGS:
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


def _section(document: tomlkit.TOMLDocument, name: str) -> str | None:
    """The file's own spelling of a top-level key, if it has the key."""
    return next((key for key in document if plain_key(key) == name), None)


def _presets_section(document: tomlkit.TOMLDocument) -> Any:
    """The table of presets, to edit. It is added if the file has none."""
    key = _section(document, "presets") or "presets"
    if key not in document:
        document[key] = tomlkit.table(is_super_table=True)
    elif any(at and at.key == key and at.is_dotted() for at, _ in document.body):
        # tomlkit mangles dotted keys when it edits them, so these are written again as sections.
        document[key] = document.pop(key).unwrap()
    return document[key]


def _with_version(document: tomlkit.TOMLDocument, settings: Settings) -> str:
    version = max((_SECTION_VERSIONS.get(plain_key(key), 1) for key in document), default=1)
    bound = [key for keys in settings.values.values() if isinstance(keys, tuple) for key in keys]
    if not all(map(first_release_knows, bound)):
        version = max(version, 2)
    key = _section(document, "version")
    if key is None:
        return f"version = {version}\n{tomlkit.dumps(document)}"
    if str(document[key]) != str(version):
        document[key] = version
    return tomlkit.dumps(document)


def _raw(place: Place, value: Value) -> object:
    setting = SETTINGS[place]
    if isinstance(setting, Number) and isinstance(value, float):
        return setting.beyond if math.isinf(value) else int(value) if value.is_integer() else value
    return list(value) if isinstance(value, tuple) else value


def _put(table: MutableMapping[str, Any], place: Place, value: Value) -> None:
    """Set a value under whatever spelling the file has for its place."""
    for depth, part in enumerate(place, 1):
        key = next((key for key in table if plain_key(key) == part), part)
        if depth == len(place):
            table[key] = _raw(place, value)
        else:
            if key not in table:
                table[key] = {}
            table = table[key]


def _replace_values(table: MutableMapping[str, Any], values: Mapping[str, object]) -> None:
    """Key by key, so that the comments beside those that stay are kept."""
    spellings = {plain_key(key): key for key in table}
    for name, value in values.items():
        table[spellings.pop(name, name)] = value
    for key in spellings.values():
        del table[key]


def _default_text() -> str:
    lines: list[str] = [_HEAD.rstrip()]
    section: Place = ()
    for place, setting in SETTINGS.items():
        if place[0] in _SECTION_VERSIONS:
            continue
        if place[:-1] != section:
            section = place[:-1]
            lines += ["", f"[{'.'.join(section)}]"]
        line = tomlkit.dumps({place[-1]: _raw(place, setting.default)}).strip()
        lines.append(f"{line:<23} # {setting.comment}" if setting.comment else line)
    return "\n".join(lines) + "\n"
