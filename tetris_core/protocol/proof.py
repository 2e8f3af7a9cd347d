"""How a server at a new address proves that it already knows a client's token.

Any server can repeat another's id, so a client shows a token only at the address that it was made
for, or after this proof. The key is the token's hash, which only the client and the true server
have. The proof covers both ends of the connection, so a false server gains nothing by passing the
question on to the true one.
"""

import hashlib
import hmac
import ipaddress
from typing import Any, Final

HINT_DIGITS: Final = 12
"""A client names a token by this much of its hash, and the other 208 bits stay secret."""
MAX_HINTS: Final = 8


def device_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def ends_of(client: tuple[Any, ...], server: tuple[Any, ...]) -> str:
    """From two socket addresses. Either side of a connection gets the same text."""

    def written(host: str, port: int) -> str:
        address = ipaddress.ip_address(host.partition("%")[0])
        return f"{getattr(address, 'ipv4_mapped', None) or address} {port}"

    return f"{written(*client[:2])} {written(*server[:2])}"


def proof_of(device: str, nonce: str, ends: str) -> str:
    return hmac.new(device.encode(), f"{ends} {nonce}".encode(), "sha256").hexdigest()
