"""The settings as a TOML file that people edit and carry about.

Saving reads the file afresh and changes only the values that changed, so comments, order, encoding
and another window's edits all survive. A file that cannot be read is never written.
"""

import contextlib
import math
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Final

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tetris_client.files.folders import config_folder, write_atomically
from tetris_client.settings.document import (
    FileText,
    presets_section,
    put,
    replace_values,
    spelling_of,
)
from tetris_client.settings.presets import MAX_PRESETS, Preset, add_preset, same_name
from tetris_client.settings.values import (
    SETTINGS,
    Keys,
    Number,
    OneOf,
    Place,
    Settings,
    Switch,
    Value,
    as_written,
    plain_key,
)
from tetris_core.protocol.names import BadName, printable
from tetris_core.translation import LazyText, PhraseError, say, tr_plural

VERSION: Final = 3

_MAX_BYTES: Final = 256 * 1024
# untranslated: the file is in English, like its keys.
_HEAD: Final = f"""\
# Tetris settings. Edit them here or on the settings screen; your comments are kept.
# To play with them elsewhere: tetris-client --config FILE
version = {VERSION}
"""


class SettingsError(Exception):
    """A sentence that names the file, and says what is wrong and what is allowed."""


class SettingsFile:
    def __init__(self, path: Path | None = None) -> None:
        """Read the file, or the user's own. One that is not there yet gives the defaults."""
        self.path = path or config_folder() / "settings.toml"
        self._shown = printable(str(self.path))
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
                put(document, place, _raw(place, value))

    def save_preset(self, name: str, preset: Preset) -> None:
        """Replace any preset of the same name. After a SettingsError, nothing has changed."""
        with self._editing() as document:
            presets = presets_section(document)
            if written := same_name(name, presets):
                replace_values(presets[written], preset.as_table())
            elif len(presets) >= MAX_PRESETS:
                raise SettingsError(
                    tr_plural(
                        "{path} has {count} preset, which is the most: delete one.",
                        "{path} has {count} presets, which is the most: delete one.",
                        MAX_PRESETS,
                        path=self._shown,
                    )
                )
            else:
                presets[name] = preset.as_table()

    def delete_preset(self, name: str) -> None:
        with self._editing() as document:
            presets = presets_section(document)
            if written := same_name(name, presets):
                del presets[written]
            if not presets.unwrap():
                del document[spelling_of(document, "presets") or "presets"]

    def reload_presets(self) -> None:
        """Take in the presets that another window or an editor has saved."""
        _, self.presets = self._contents(self._parse(self._read()))

    @contextlib.contextmanager
    def _editing(self) -> Iterator[tomlkit.TOMLDocument]:
        text = self._read()
        document = self._parse(text)
        self._contents(document)
        yield document
        text.text = _with_version(document)
        # Reading the text back first makes sure that no save can leave a file that will not open.
        _, presets = self._contents(self._parse(text))
        try:
            write_atomically(self.path, text.encode())
        except OSError as error:
            raise self._error(
                LazyText("{path} cannot be saved ({reason})."), reason=error.strerror
            ) from None
        self.presets = presets

    def _read(self) -> FileText:
        try:
            with self.path.open("rb") as file:
                data = file.read(_MAX_BYTES + 1)
        except FileNotFoundError:
            return FileText(_default_text())
        except OSError as error:
            raise self._error(
                LazyText("{path} cannot be read ({reason})."), reason=error.strerror
            ) from None
        if len(data) > _MAX_BYTES:
            raise self._error(LazyText("{path} is too large to be a settings file."))
        try:
            return FileText.decode(data)
        except UnicodeError:
            raise self._error(LazyText("{path} is not text: save it as UTF-8.")) from None

    def _parse(self, text: FileText) -> tomlkit.TOMLDocument:
        try:
            return text.parse()
        except (TOMLKitError, RecursionError) as error:
            lines = text.text.split("\n")
            number = getattr(error, "line", 0)
            if 0 < number <= len(lines):
                message = LazyText("{path} is not valid TOML ({reason}): {line}.")
                line = lines[number - 1].strip()[:60]
                raise self._error(message, reason=error, line=line) from None
            raise self._error(
                LazyText("{path} is not valid TOML ({reason})."), reason=error
            ) from None

    def _contents(self, document: tomlkit.TOMLDocument) -> tuple[Settings, dict[str, Preset]]:
        fields = document.unwrap()
        for key in [key for key in fields if plain_key(key) == "version"]:
            version = Number(VERSION, 1, 10**6).parse(fields.pop(key))
            if version is None:
                message = LazyText("{path} has a wrong version: it must be from 1 to {newest}.")
                raise self._error(message, newest=VERSION)
            if version > VERSION:
                message = LazyText("{path} has version {version}, from a newer release: upgrade.")
                raise self._error(message, version=f"{version:g}")
        tables = [fields.pop(key) for key in list(fields) if plain_key(key) == "presets"]
        return self._settings(fields), self._presets(tables)

    def _presets(self, tables: list[object]) -> dict[str, Preset]:
        if len(tables) > 1:
            raise self._error(LazyText("{path} spells presets in two ways: choose one."))
        section = tables[0] if tables else {}
        if not isinstance(section, dict):
            raise self._error(
                LazyText('{path} sets presets to a value: each must be a [presets."NAME"] section.')
            )
        presets: dict[str, Preset] = {}
        for written, table in section.items():
            try:
                add_preset(presets, written, table)
            except ValueError as error:
                if isinstance(error, BadName):
                    message = LazyText('{path} has a mistake in the preset "{name}": {sentence}')
                    cause = {"sentence": say(error.after_colon)}
                else:
                    message = LazyText('{path} has a mistake in the preset "{name}": {reason}.')
                    reason = say(error.phrase) if isinstance(error, PhraseError) else str(error)
                    cause = {"reason": reason}
                name = printable(written[:40])
                raise SettingsError(message(path=self._shown, name=name, **cause)) from None
        return presets

    def _settings(self, fields: Mapping[str, object]) -> Settings:
        values: dict[Place, Value] = {}
        for place, raw in self._entries(fields, ()):
            value = SETTINGS[place].parse(raw)
            if value is None:
                raise self._wrong_value(place, raw)
            if place in values:
                raise self._error(
                    LazyText("{path} sets {key} twice: remove one."), key=".".join(place)
                )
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
                raise self._error(
                    LazyText("{path} has an unknown key {key}: allowed there are {allowed}."),
                    key=".".join((*within, key[:40])),
                    allowed=", ".join(known if within else [*known, "presets"]),
                )
            if place in SETTINGS:
                yield place, raw
            elif isinstance(raw, dict):
                yield from self._entries(raw, place)
            else:
                message = LazyText(
                    "{path} sets {key} to a value: it must be a [{section}] section."
                )
                raise self._error(message, key=key, section=".".join(place))

    def _wrong_value(self, place: Place, raw: object) -> SettingsError:
        error = partial(self._error, key=".".join(place), value=as_written(raw))
        match SETTINGS[place]:
            case Number(low=low, high=high, beyond=None):
                message = LazyText(
                    "{path} sets {key} to {value}: it must be a number from {low} to {high}."
                )
                return error(message, low=low, high=high)
            case Number(low=low, high=high, beyond=word):
                message = LazyText(
                    "{path} sets {key} to {value}: it must be a number from {low} to {high} "
                    'or "{word}".'
                )
                return error(message, low=low, high=high, word=word)
            case OneOf(quoted_choices=choices):
                message = LazyText("{path} sets {key} to {value}: it must be one of {choices}.")
                return error(message, choices=choices)
            case Switch():
                # Translators: "true" and "false" are typed in the file, so they stay in English.
                return error(LazyText("{path} sets {key} to {value}: it must be true or false."))
            case Keys():
                return error(
                    LazyText(
                        "{path} sets {key} to {value}: it must be a list of keys, such as {keys}."
                    ),
                    keys='["Left", "A", "Space", "Shift", "Num 4", "Pad A"]',
                )

    def _error(self, message: LazyText, **values: object) -> SettingsError:
        """The values become text, because the file would refuse a number that is grouped."""
        shown = {name: printable(str(value)) for name, value in values.items()}
        return SettingsError(message(path=self._shown, **shown))


def open_settings(path: Path | None) -> SettingsFile:
    """Read the settings. A file that is not there is written, so that there is one to edit."""
    file = SettingsFile(path)
    if not file.path.exists():
        with contextlib.suppress(SettingsError):  # Saving a change will report the same failure.
            file.save()
        if path:
            # untranslated: a command prints this.
            print(f"{path} was not there, so it starts from the defaults.", file=sys.stderr)
    return file


def _with_version(document: tomlkit.TOMLDocument) -> str:
    key = spelling_of(document, "version")
    if key is None:
        return f"version = {VERSION}\n{tomlkit.dumps(document)}"
    if str(document[key]) != str(VERSION):
        document[key] = VERSION
    return tomlkit.dumps(document)


def _raw(place: Place, value: Value) -> object:
    setting = SETTINGS[place]
    if isinstance(setting, Number) and isinstance(value, float):
        return setting.beyond if math.isinf(value) else int(value) if value.is_integer() else value
    return list(value) if isinstance(value, tuple) else value


def _default_text() -> str:
    lines: list[str] = [_HEAD.rstrip()]
    section: Place = ()
    for place, setting in SETTINGS.items():
        if place[0] == "players":  # Most people play alone, and these sections are long.
            continue
        if place[:-1] != section:
            section = place[:-1]
            lines += ["", f"[{'.'.join(section)}]"]
        line = tomlkit.dumps({place[-1]: _raw(place, setting.default)}).strip()
        lines.append(f"{line:<23} # {setting.comment}" if setting.comment else line)
    return "\n".join(lines) + "\n"
