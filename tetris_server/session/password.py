"""The server's password."""

import logging
from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import same_secret
from tetris_server.session.guess_limit import TOO_MANY_PASSWORDS, GuessLimit

PASSWORD_NEEDED: Final = phrase("server_password_needed", "This server has a password.")

log = logging.getLogger(__name__)


class ServerPassword:
    def __init__(self, password: str) -> None:
        """With an empty password, everyone comes in."""
        self.text = password
        self._guesses = GuessLimit(TOO_MANY_PASSWORDS)

    def check(self, address: str, shown: str, now: float) -> None:
        if not self.text:
            return
        if not shown:
            raise Refusal(ErrorCode.WRONG_SERVER_PASSWORD, PASSWORD_NEEDED, fatal=True)
        self._guesses.check(address, now)
        if not same_secret(shown, self.text):
            self._guesses.note_wrong(address, now)
            log.info("a wrong password came from %s", address)
            raise Refusal(
                ErrorCode.WRONG_SERVER_PASSWORD,
                phrase("wrong_server_password", "That is not the server's password."),
                fatal=True,
            )
