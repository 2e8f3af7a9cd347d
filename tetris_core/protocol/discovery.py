"""How a server is found on a LAN by multicast DNS: its lasting name, and its service record."""

import base64
import hashlib
from typing import Final

SERVICE_TYPE: Final = "_tetris._tcp.local."
MDNS_VARIABLE: Final = "TETRIS_NO_MDNS"
"""If this is set to anything, no server announces itself and no window listens."""

_LOOK_ALIKES: Final = str.maketrans("lo", "89")


def lasting_label(server_id: str) -> str:
    """A server's name without `.local`. It has 30 bits of the id, and no 0, 1, l or o to mistype.

    Browsers keep their tokens under this name, so the way in which it is made must never change.
    """
    digest = base64.b32encode(hashlib.sha256(server_id.encode()).digest()).decode()
    return f"tetris-{digest[:6].lower().translate(_LOOK_ALIKES)}"
