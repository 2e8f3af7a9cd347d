"""The consoles that are paired, and the codes that can pair another."""

import logging
import re
import secrets
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Final, Literal

from msgspec import Struct

from tetris_core.protocol.names import printable, quoted
from tetris_core.translation import phrase
from tetris_server.players.audit import AuditLog
from tetris_server.players.documents import Documents
from tetris_server.players.rate_limits import BucketsByAddress
from tetris_server.web.messages import HttpError
from tetris_server.web.pairing.codes import (
    HashedCode,
    PairingCode,
    code_hash,
    is_long_form,
    keyed_hash,
)

SESSION_SECONDS: Final = 12 * 3600
GUESSES: Final = 10
SECONDS_A_GUESS: Final = 6

CodeSource = Literal["api", "start", "command"]
"""Each has one code at a time, and its next code replaces that one."""

_DOCUMENT: Final = "consoles"
_TOKEN: Final = re.compile("console-[0-9a-f]{32}")
"""An admin key is always longer, so neither is ever taken for the other."""
_CHALLENGE: Final = {"WWW-Authenticate": "Bearer"}

log = logging.getLogger(__name__)


class Console(Struct, frozen=True):
    id: str
    token_hash: str
    device: str
    """What it calls itself, such as "Safari on iPhone"."""
    address: str
    paired: datetime
    expires: datetime


class _Stored(Struct, frozen=True):
    version: Literal[1]
    key_hash: str
    consoles: list[Console]


def is_console_token(shown: str) -> bool:
    return bool(_TOKEN.fullmatch(shown))


class Consoles:
    def __init__(
        self,
        admin_key: str,
        documents: Documents,
        audit: AuditLog,
        clock: Callable[[], float],
        read_left_code: Callable[[], Awaitable[HashedCode | None]],
    ) -> None:
        """`clock` gives Unix time, since a session outlasts the process. `read_left_code` gives
        the code of `tetris-server --pair`.
        """
        self._key = admin_key
        self._key_hash = keyed_hash(admin_key, _DOCUMENT)
        self._documents = documents
        self._audit = audit
        self._clock = clock
        self._read_left_code = read_left_code
        self._codes: dict[CodeSource, HashedCode] = {}
        self._used: set[HashedCode] = set()
        self._guesses = BucketsByAddress(1 / SECONDS_A_GUESS, GUESSES)
        self._consoles: list[Console] = []
        if stored := next(documents.take(_DOCUMENT, _Stored), None):
            if stored.key_hash == self._key_hash:
                self._consoles = stored.consoles
            elif admin_key:  # With --no-web there is no key, which is no change of key.
                # Deleting them means that they stay ended even if the old key comes back.
                documents.delete(_DOCUMENT)
                log.info("the admin key has changed, so no console is paired any more")

    @property
    def paired(self) -> list[Console]:
        now = self._clock()
        return [it for it in self._consoles if now < it.expires.timestamp()]

    def issue_code(self, source: CodeSource) -> PairingCode:
        code = PairingCode.random()
        self._codes[source] = code.hashed(self._key, self._clock())
        return code

    def withdraw_code(self, source: CodeSource) -> None:
        self._codes.pop(source, None)

    async def pair(
        self, shown: str, device: str, address: str, now: float, old_token: str = ""
    ) -> tuple[Console, str]:
        """Returns the console and its token. The session of `old_token` gives way to the new one.

        `now` is the monotonic time, by which guesses are counted.
        """
        if left := await self._read_left_code():
            self._codes["command"] = left
        self._use_code(shown, address, now)
        token, began = f"console-{secrets.token_hex(16)}", int(self._clock())
        console = Console(
            secrets.token_hex(4),
            keyed_hash(self._key, token),
            printable(device),
            address,
            datetime.fromtimestamp(began, UTC),
            datetime.fromtimestamp(began + SESSION_SECONDS, UTC),
        )
        replaced = keyed_hash(self._key, old_token)
        self._save([*(it for it in self.paired if it.token_hash != replaced), console])
        self._audit.action(
            phrase(
                "you_paired_console",
                "You paired a console: {device} at {address}",
                device=quoted(console.device),
                address=address,
            )
        )
        return console, token

    def check(self, token: str, address: str) -> Console:
        """The whole address must match: on IPv6, a whole class shares one /64."""
        shown = keyed_hash(self._key, token)
        for console in self.paired:
            if console.token_hash == shown and console.address == address:
                return console
        why = phrase(
            "console_not_paired",
            "This device is no longer paired: its time ran out, it was signed out, or its address "
            "changed. Pair it again with a new code.",
        )
        raise HttpError(401, why, _CHALLENGE, code="not_paired")

    def end(self, console_id: str) -> None:
        console = next((it for it in self.paired if it.id == console_id), None)
        if console is None:
            raise HttpError(404, phrase("no_such_console", "That console is not paired."))
        self._save([it for it in self.paired if it is not console])
        self._audit.action(
            phrase(
                "you_ended_console",
                "You signed out a console: {device} at {address}",
                device=quoted(console.device),
                address=console.address,
            )
        )

    def _use_code(self, shown: str, address: str, now: float) -> None:
        guesses = None if is_long_form(shown) else self._guesses.of(address, now)
        if guesses and not guesses.available(now):
            wait = phrase(
                "too_many_pairing_codes",
                "Too many wrong codes came from your address. Scan the QR code or open the link "
                "instead, or wait {seconds} seconds.",
                seconds=SECONDS_A_GUESS,
            )
            raise HttpError(429, wait, {"Retry-After": str(SECONDS_A_GUESS)})
        wanted = code_hash(self._key, shown)
        for code in self._codes.values():
            if wanted in code.hashes and self._clock() < code.expires_at and code not in self._used:
                self._used.add(code)
                return
        if guesses:
            guesses.spend(now)
            log.info("a wrong pairing code came from %s", address)
        why = phrase("wrong_pairing_code", "That code is wrong, used or too old: get a new one.")
        raise HttpError(401, why, _CHALLENGE, code="wrong_code")

    def _save(self, consoles: list[Console]) -> None:
        self._consoles = consoles
        self._documents.save(_DOCUMENT, _Stored(1, self._key_hash, consoles))
