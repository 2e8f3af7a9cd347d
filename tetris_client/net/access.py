"""What it takes to get into one server: its password, and the certificate to trust for it."""

import ssl
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Final

from tetris_core.translation import tr

TRUST_VARIABLE: Final = "TETRIS_TLS_TRUST"


@dataclass(frozen=True)
class Access:
    password: str = field(default="", repr=False)
    trust: Path | None = None
    """A PEM file to trust in place of the system's authorities, for a self-signed server."""

    @cached_property
    def tls(self) -> ssl.SSLContext:
        """Checks the certificate and the host's name. Raises ValueError with a sentence."""
        try:
            return ssl.create_default_context(cafile=self.trust)
        except OSError as error:
            if isinstance(error, ssl.SSLError):
                problem = tr(
                    "Cannot read a certificate from {path} (it holds none): "
                    "give --tls-trust the host's PEM file.",
                    path=str(self.trust),
                )
            else:
                problem = tr(
                    "Cannot read a certificate from {path} ({reason}): "
                    "give --tls-trust the host's PEM file.",
                    path=str(self.trust),
                    reason=str(error.strerror),
                )
            raise ValueError(problem) from None


OPEN: Final = Access()
"""No password, and the system's authorities."""
