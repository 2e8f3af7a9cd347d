"""What a server on a LAN has announced."""

import re

from testbed.commands import wait_until


def announced_name(server, address=""):
    """Waits until the log says that the name leads to that address, or to any."""
    pattern = rf"announced (\S+), which leads to {re.escape(address)}"
    return wait_until(lambda: re.search(pattern, server.log.read_text()), server.log.read_text)[1]
