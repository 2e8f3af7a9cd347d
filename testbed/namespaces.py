"""A LAN of several hosts on this machine, in Linux network namespaces with no route out.

    with Lan() as lan:
        laptop, phone = lan.add_host("192.0.2.10"), lan.add_host("192.0.2.50")
        server = Server(folder, host=laptop)
        with launch(phone) as chromium:
            ...

Anything that listens beyond loopback or sends multicast is tested here, and nowhere else. The
namespaces belong to a user namespace, so they need no root. They have no names either: each is
held by a process that ends with its input, so even a test that is killed leaves nothing behind.
"""

import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from testbed.commands import PATIENCE, end
from tetris_core.protocol.discovery import MDNS_VARIABLE

_NEW_USER = ["unshare", "--user", "--map-root-user", "--net"]
# Debian keeps `ip` out of an ordinary user's PATH.
_IP = shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")


@cache
def why_unavailable():
    """What this machine lacks, or None."""
    if not (_IP and shutil.which("unshare") and shutil.which("nsenter")):
        return "network tests need ip, unshare and nsenter"
    trial = f"{_IP} link add name a type veth peer name b && {_IP} link add name c type bridge"
    done = subprocess.run([*_NEW_USER, "sh", "-c", trial], capture_output=True, text=True)
    return f"network tests need namespaces ({done.stderr.strip()})" if done.returncode else None


class _Namespace:
    def __init__(self, unshare, kinds, cleanup):
        holder = subprocess.Popen(
            [*unshare, "sh", "-c", "echo ready && exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        cleanup.enter_context(holder)
        assert holder.stdout.readline() == b"ready\n", "the namespace was not made"
        self.pid = holder.pid
        self._enter = ["nsenter", f"--target={self.pid}", "--preserve-credentials", *kinds]
        self._cleanup = cleanup

    def command(self, *call):
        """The command line that runs `call` here, as the same process, with multicast allowed."""
        return [*self._enter, "--wd=.", "env", f"--unset={MDNS_VARIABLE}", *map(str, call)]

    def run(self, *call, **options):
        """Returns the output of a command that must succeed."""
        done = subprocess.run(
            self.command(*call), capture_output=True, text=True, timeout=PATIENCE, **options
        )
        assert done.returncode == 0, f"{call}: {done.stderr}"
        return done.stdout

    def start(self, *call, **options):
        """`options` are those of `Popen`. The process is ended with the LAN at the latest."""
        process = self._cleanup.enter_context(subprocess.Popen(self.command(*call), **options))
        self._cleanup.callback(end, process)
        return process

    def ip(self, *lines):
        return self.run(_IP, "-batch", "-", input="\n".join(lines) + "\n")


class Host(_Namespace):
    """A machine with its own interfaces. It shares this one's files, but for its resolver's."""

    def __init__(self, switch, folder, cleanup):
        unshare = switch.command("unshare", "--net", "--mount")
        super().__init__(unshare, ["--user", "--net", "--mount"], cleanup)
        self.addresses = {}
        """By interface: eth0, eth1 and so on."""
        self._folder = folder
        self._numbers = count()
        self.ip("link set lo up")
        self._replace_file("/etc/resolv.conf", "nameserver 127.0.0.1\n")
        self._replace_file("/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n")

    @property
    def address(self):
        return self.addresses["eth0"]

    def change_address(self, address, interface="eth0"):
        """As a new lease does, while programs run."""
        self.ip(f"address flush dev {interface}", f"address add {address}/24 dev {interface}")
        self.addresses[interface] = address

    def resolve_local_names(self):
        """Let programs here look up `.local` names by multicast, as a phone's can."""
        resolver = Path(__file__).with_name("mdns_resolver.py")
        process = self.start(sys.executable, "-P", resolver, self.address, stdout=subprocess.PIPE)
        assert process.stdout.readline() == b"ready\n"

    def set_hosts_file(self, text):
        self._replace_file("/etc/hosts", text)

    def launcher(self, program):
        """The path of a script that runs `program` here, for a tool that takes only a path."""
        script = self._new_file(f'#!/bin/sh\nexec {shlex.join(self.command(program))} "$@"\n')
        script.chmod(0o755)
        return str(script)

    def _replace_file(self, path, text):
        if Path(path).exists():
            self.run("mount", "--bind", self._new_file(text), path)

    def _new_file(self, text):
        path = self._folder / f"{self.pid}-{next(self._numbers)}"
        path.write_text(text)
        return path


class Lan(ExitStack):
    """Each /24 is a network of its own, and nothing routes between them."""

    def __init__(self):
        super().__init__()
        self._folder = Path(self.enter_context(TemporaryDirectory(prefix="tetris-lan-")))
        self._switch = _Namespace(_NEW_USER, ["--user", "--net"], self)
        self._bridges = {}
        self._ports = count()

    def add_host(self, *addresses):
        """A host with one interface for each of these IPv4 addresses."""
        host = Host(self._switch, self._folder, self)
        for number, address in enumerate(addresses):
            port, interface = f"port{next(self._ports)}", f"eth{number}"
            self._switch.ip(
                f"link add name {port} type veth peer name {interface} netns {host.pid}",
                f"link set {port} master {self._bridge_for(address)} up",
            )
            # With no IPv6 address, an interface has nothing to wait for before it can be used.
            host.ip(f"link set {interface} addrgenmode none", f"link set {interface} up")
            host.change_address(address, interface)
        return host

    def _bridge_for(self, address):
        network = address.rpartition(".")[0]
        if network not in self._bridges:
            bridge = self._bridges[network] = f"bridge{len(self._bridges)}"
            self._switch.ip(f"link add name {bridge} up type bridge mcast_snooping 0")
        return self._bridges[network]
