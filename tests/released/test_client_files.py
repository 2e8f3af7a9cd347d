"""Today's client reads the settings, address book and choices that each released one wrote."""

import math
import shutil
from pathlib import Path

import pytest

from tests.released.releases import FIRST, RELEASES, SECOND, released_part
from tetris_client.net.address import Address
from tetris_client.net.address_book import AddressBook
from tetris_client.settings.file import SettingsFile
from tetris_client.ui.client.choices import Choices

OTHER_SERVER = "0123456789abcdef0123456789abcdef"
CLUB = [Address("club.example", 7420), Address("club.example", 7421, tls=True)]
OTHER_ADDRESSES = {
    FIRST: [*CLUB, Address("192.0.2.7", 7420)],
    SECOND: [*CLUB, Address("2001:db8::7", 7420)],
}
"""In the order of the tokens in `servers.json`, after that of the recorded server."""

each_release = pytest.mark.parametrize("release", RELEASES, ids=str)


def copy_of(release, name, folder):
    return Path(shutil.copy(release.folder / name, folder))


def released_settings_in(path, release):
    """The value of each setting that the release had, as `answers.json` writes it."""
    settings = SettingsFile(path).settings
    values = {name: settings[tuple(name.split("."))] for name in release.answers["settings"]}
    return {
        name: list(value) if isinstance(value, tuple) else "instant" if value == math.inf else value
        for name, value in values.items()
    }


def released_presets_in(path):
    presets = {
        name: {"settings": dict(preset.settings), "options": dict(preset.options)}
        for name, preset in SettingsFile(path).presets.items()
    }
    return released_part(presets, SECOND.answers["presets"])


def tokens_in(book, release):
    here = book.token_for(Address("127.0.0.1", 7420), release.answers["server"])
    return [here, *(book.token_for(address, OTHER_SERVER) for address in OTHER_ADDRESSES[release])]


def released_tokens(release):
    return list(release.read_json("servers.json")["tokens"].values())


@each_release
def test_every_setting_is_read(release, tmp_path):
    path = copy_of(release, "settings.toml", tmp_path)
    assert released_settings_in(path, release) == release.answers["settings"]


@each_release
def test_saving_one_setting_keeps_the_others_and_the_comment(release, tmp_path):
    path = copy_of(release, "settings.toml", tmp_path)
    file = SettingsFile(path)
    file.change({("sound", "volume"): 80.0})
    file.save()
    assert released_settings_in(path, release) == release.answers["settings"] | {"sound.volume": 80}
    assert "# Tuned for sprints: très rapide.\n" in path.read_text(encoding="utf-8")


def test_every_preset_is_read_and_outlasts_a_save(tmp_path):
    path = copy_of(SECOND, "settings.toml", tmp_path)
    assert released_presets_in(path) == SECOND.answers["presets"]
    file = SettingsFile(path)
    file.change({("solo", "countdown"): 0.0})
    file.save()
    assert released_presets_in(path) == SECOND.answers["presets"]


@each_release
def test_the_name_the_recent_addresses_and_every_token_are_read(release, tmp_path):
    book = AddressBook(copy_of(release, "servers.json", tmp_path))
    assert book.name == "Ada"
    assert book.recent == [str(address) for address in reversed(OTHER_ADDRESSES[release])]
    assert tokens_in(book, release) == released_tokens(release)
    assert book.problem is None


@each_release
def test_a_token_for_a_new_server_is_saved_beside_the_old_ones(release, tmp_path):
    path = copy_of(release, "servers.json", tmp_path)
    new_server = Address("127.0.0.1", 7420), "another id"
    token = AddressBook(path).token_for(*new_server)
    book = AddressBook(path)
    assert book.token_for(*new_server) == token
    assert tokens_in(book, release) == released_tokens(release)


def test_every_choice_is_read_and_outlasts_a_change_to_another(tmp_path):
    path, problems = copy_of(SECOND, "choices.json", tmp_path), []

    def chosen():
        choices = Choices(path, problems.append)
        return choices.rules, choices.mode, choices.bot_level, choices.ask_name

    assert chosen() == ("league", "dig100", 7, True)
    Choices(path, problems.append).choose("bot_level", 2)
    assert chosen() == ("league", "dig100", 2, True)
    assert problems == []
