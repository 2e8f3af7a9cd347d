"""Today's client reads the settings and the address book that the released one wrote."""

import json
import math
import shutil
from pathlib import Path

import pytest

from tetris_client.net.address import Address
from tetris_client.net.address_book import AddressBook
from tetris_client.settings_file import SettingsFile

HERE = Path(__file__).parent
ANSWERS = json.loads((HERE / "answers.json").read_text(encoding="utf-8"))
OTHER_SERVER = "0123456789abcdef0123456789abcdef"
TOKENS = {
    (Address("127.0.0.1", 7420), ANSWERS["server"]): "36a4fb273fdd447c7e5d748059820ee3",
    (Address("club.example", 7420), OTHER_SERVER): "ea7f532d75be102e7bad9f39d8decec9",
    (Address("club.example", 7421, tls=True), OTHER_SERVER): "1eef34ba70627542a2ff1340712a737f",
    (Address("192.0.2.7", 7420), OTHER_SERVER): "d72749104c8a611ac6ef7516706ef304",
}


@pytest.fixture
def settings_path(tmp_path):
    return Path(shutil.copy(HERE / "settings.toml", tmp_path))


@pytest.fixture
def book_path(tmp_path):
    return Path(shutil.copy(HERE / "servers.json", tmp_path))


def released_settings_in(path):
    """The value of each setting that the release had, as `answers.json` writes it."""
    settings = SettingsFile(path).settings
    values = {name: settings[tuple(name.split("."))] for name in ANSWERS["settings"]}
    return {
        name: list(value) if isinstance(value, tuple) else "instant" if value == math.inf else value
        for name, value in values.items()
    }


def tokens_in(book):
    return {(address, server): book.token_for(address, server) for address, server in TOKENS}


def test_every_setting_is_read(settings_path):
    assert released_settings_in(settings_path) == ANSWERS["settings"]


def test_saving_one_setting_keeps_the_others_and_the_comment(settings_path):
    file = SettingsFile(settings_path)
    file.change({("sound", "volume"): 80.0})
    file.save()
    assert released_settings_in(settings_path) == ANSWERS["settings"] | {"sound.volume": 80}
    assert "# Tuned for sprints: très rapide.\n" in settings_path.read_text(encoding="utf-8")


def test_the_name_the_recent_addresses_and_every_token_are_read(book_path):
    book = AddressBook(book_path)
    assert book.name == "Ada"
    assert book.recent == ["192.0.2.7:7420", "tls://club.example:7421", "club.example:7420"]
    assert tokens_in(book) == TOKENS
    assert book.problem is None


def test_a_token_for_a_new_server_is_saved_beside_the_old_ones(book_path):
    new_server = Address("127.0.0.1", 7420), "another id"
    token = AddressBook(book_path).token_for(*new_server)
    book = AddressBook(book_path)
    assert book.token_for(*new_server) == token
    assert tokens_in(book) == TOKENS
