"""A host's resolver in `namespaces.py`: it passes each DNS question on as one of multicast DNS.

Usage: mdns_resolver.py ADDRESS, the address of the interface to ask on.

A responder answers a question from any port but its own as plain DNS does (RFC 6762, section 6.7),
so the packets need no change. A name that nobody has gets no answer, as on a real network.
"""

import socket
import sys
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingUDPServer

_GROUP = ("224.0.0.251", 5353)
_TRIES = 8


class _Question(BaseRequestHandler):
    def handle(self):
        question, asker = self.request
        if b"\x05local\x00" not in question:
            return
        with socket.socket(type=socket.SOCK_DGRAM) as group:
            interface = socket.inet_aton(sys.argv[1])
            group.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, interface)
            group.settimeout(0.5)
            for _ in range(_TRIES):
                group.sendto(question, _GROUP)
                with suppress(TimeoutError):
                    asker.sendto(group.recv(9000), self.client_address)
                    return


if __name__ == "__main__":
    with ThreadingUDPServer(("127.0.0.1", 53), _Question) as server:
        print("ready", flush=True)
        server.serve_forever()
