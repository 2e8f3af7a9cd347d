"""Saying no to a client."""

from tetris_core.protocol.errors import ErrorCode


class Refusal(Exception):
    """A request that cannot be granted. It becomes an `error` message, and the code is stable."""

    def __init__(self, code: ErrorCode, message: str, *, fatal: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.fatal = fatal
