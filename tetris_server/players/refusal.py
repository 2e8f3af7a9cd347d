"""Saying no to a client."""

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase


class Refusal(Exception):
    """A request that cannot be granted. It becomes an `error` message, and the code is stable."""

    def __init__(self, code: ErrorCode, phrase: Phrase, *, fatal: bool = False) -> None:
        super().__init__(phrase.text)
        self.code = code
        self.phrase = phrase
        self.fatal = fatal
