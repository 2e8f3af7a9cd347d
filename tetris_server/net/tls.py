"""TLS as bytes in and bytes out, so that a connection still never waits to send."""

import contextlib
import ssl
from pathlib import Path
from typing import Final

HANDSHAKE: Final = 0x16
"""The first byte from a TLS client."""


class CertificateError(Exception):
    """A sentence that says what went wrong and what to do."""


def load_certificate(certificate: Path, key: Path | None) -> ssl.SSLContext:
    """With no `key`, it is in the certificate's file."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    try:
        for path in (certificate, key or certificate):
            path.open("rb").close()  # The library's own error does not say which file.
        # Without an empty password, an encrypted key would prompt at the terminal.
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise CertificateError(
            "Cannot use that certificate: give --tls-cert a PEM file, "
            "and --tls-key its own key, with no passphrase."
        ) from None
    except OSError as error:
        raise CertificateError(
            f"Cannot read {error.filename} ({error.strerror}): check --tls-cert and --tls-key."
        ) from None
    return context


class TlsLayer:
    """The server's end of one encrypted connection."""

    def __init__(self, context: ssl.SSLContext) -> None:
        self.ended = False
        """Whether the peer has closed it or broken it."""
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._unsent: bytes | None = b""
        """What waits for the end of the handshake. It is None after that."""

    @property
    def in_handshake(self) -> bool:
        return self._unsent is not None and not self.ended

    def encrypt(self, data: bytes) -> bytes:
        """The bytes to put on the wire."""
        if self._unsent is not None:
            self._unsent += data
        elif not self.ended:
            with contextlib.suppress(ssl.SSLError):  # The next `decrypt` meets the same error.
                self._tls.write(data)
        return self._outgoing.read()

    def decrypt(self, data: bytes) -> tuple[bytes, bytes]:
        """Take bytes from the wire. Returns what they hold, and the bytes to send in reply."""
        plain = b""
        self._incoming.write(data)
        try:
            if self._unsent is not None:
                self._tls.do_handshake()
                unsent, self._unsent = self._unsent, None
                if unsent:
                    self._tls.write(unsent)
            while more := self._tls.read(16 * 1024):
                plain += more
            self.ended = True
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError:
            self.ended = True
        return plain, self._outgoing.read()
