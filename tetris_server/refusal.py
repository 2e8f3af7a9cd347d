"""Saying no to a client."""


class Refusal(Exception):
    """A request that cannot be granted. It becomes an `error` message, and the code is stable."""

    def __init__(self, code: str, message: str, *, fatal: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.fatal = fatal
