"""The made-up name of someone who has given none. A login name is often a child's real one."""

import getpass
import secrets
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

from tetris_client.net.address_book import AddressBook
from tetris_client.net.connector import Connector
from tetris_client.net.protocol import Disconnected
from tetris_client.ui.client.choices import Choices
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import tidy_name
from tetris_core.protocol.requests import Rename
from tetris_core.words.nicknames import nickname

_RENAME_SECONDS: Final = 2.0


def own_nickname(folder: Path, choices: Choices) -> str:
    """It is made at the first run, and kept, since results are found by it."""
    if not choices.nickname:
        choices.choose("nickname", nickname(secrets.randbits(32)))
        book = AddressBook(folder / "servers.json")
        if not (book.is_new or book.name or book.problem):
            _take_over_results(folder, book, choices.nickname)
    return choices.nickname


def _take_over_results(folder: Path, book: AddressBook, name: str) -> None:
    """Earlier releases filed a nameless player's results under the login name.

    The window's own server relabels them, while it is closed to the network. On the other servers
    that have been played on, the login name only finds the player that it made there.
    """
    # getpass raises each of these on some system that has no login name.
    with suppress(ValueError, OSError, KeyError, ImportError, Disconnected):
        login = tidy_name(getpass.getuser()[:MAX_NAME_LENGTH])
        book.pass_on(login, name)
        with closing(Connector(folder, login, login).connect(None)) as link:
            link.session.send(Rename(name))
            deadline = time.monotonic() + _RENAME_SECONDS
            while link.session.name != name and time.monotonic() < deadline:
                time.sleep(0.01)
                link.pump()
