"""Where the real server puts its admin key, and the pairing links that it prints instead."""

import json
import os
import re
import shutil
import stat
import subprocess
import sys
from contextlib import contextmanager

import pytest

from testbed.commands import Server, command, end, environment, run

pytestmark = [
    pytest.mark.skipif(sys.platform == "win32", reason="it has no terminals to make"),
    pytest.mark.skipif(not shutil.which("curl"), reason="it needs the curl command"),
    pytest.mark.slow,
]

LOOPBACK = ("--host=127.0.0.1", "--port=0")


@contextmanager
def announcing(folder, ends, *flags, host=None, **variables):
    """Runs a server, and yields what it first prints."""
    ours, theirs = ends
    call = [command("tetris-server"), f"--dir={folder}", *flags]
    env = {k: v for k, v in environment(folder).items() if k != "SSH_CONNECTION"} | variables
    process = subprocess.Popen(host.command(*call) if host else call, stdout=theirs, env=env)
    os.close(theirs)
    try:
        text = ""
        # A pipe gets it all in one write. A terminal gets a line at a time, with a QR code last.
        last = "The code is for|with the key in.*\n" if os.isatty(ours) else "to organise"
        while not re.search(last, text):
            more = os.read(ours, 65536)
            assert more, text
            text += more.decode(errors="replace")
        yield text
    finally:
        end(process)
        os.close(ours)


def printed(*arguments, **options):
    with announcing(*arguments, **options) as text:
        return text


def curl(url, secret="", host=None, **body):
    call = ["curl", "--silent", "--noproxy", "*", "-H", f"Authorization: Bearer {secret}", url]
    call += ["-d", json.dumps(body)] if body else []
    return json.loads(host.run(*call) if host else subprocess.check_output(call))


def follow(text, host=None):
    """Pairs by the first link in the text."""
    origin, code = re.search(r"(http\S+)/admin#pair=(\w+)", text).groups()
    return curl(f"{origin}/api/pairings", host=host, code=code, device="curl")


def test_only_a_terminal_is_shown_the_key_and_it_outlasts_a_restart(tmp_path):
    path = tmp_path / "admin.key"
    with announcing(tmp_path, os.pipe(), *LOOPBACK) as journal:
        assert "token" in follow(journal) and follow(journal)["code"] == "wrong_code"
    key = path.read_text()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600 and key not in journal

    embedded = printed(tmp_path, os.openpty(), *LOOPBACK, "--embedded")
    assert f"with the key in {path}" in embedded and "#" not in embedded

    desk = printed(tmp_path, os.openpty(), *LOOPBACK, "--url=http://club.test", DISPLAY=":99")
    assert re.findall(r"http://([^:]+):\d+/admin#(\S+)", desk) == [("127.0.0.1", f"key={key}")]
    assert "#pair=" not in desk

    remote = printed(tmp_path, os.openpty(), *LOOPBACK, DISPLAY=":99", SSH_CONNECTION="any")
    assert re.findall(r"/admin#(\w+)=", remote) == ["key", "pair"]


def test_pair_says_why_it_has_no_link(tmp_path):
    folder = tmp_path / "club"

    def refusal():
        done = run(tmp_path, "tetris-server", "--dir", folder, "--pair")
        assert (done.returncode, done.stdout) == (1, "")
        return done.stderr

    assert "No server" in refusal() and not folder.exists()
    server = Server(folder)
    try:
        (folder / "admin.key").write_text("1" * 64)
        assert "restart it" in refusal()
    finally:
        server.process.kill()
        server.process.wait()
    assert "No server" in refusal()


def test_on_a_lan_a_code_gets_in_and_the_key_does_not(lan, tmp_path):
    pc, phone, pupil = (lan.add_host(f"192.0.2.{number}") for number in (10, 50, 66))
    overview = "http://192.0.2.10:7420/api/overview"

    def new_link():
        return pc.run(command("tetris-server"), "--dir", tmp_path, "--pair")

    # Loopback is not listened on, so there is no link that may hold the key.
    with announcing(tmp_path, os.openpty(), "--host=192.0.2.10", host=pc, DISPLAY=":99") as text:
        key = (tmp_path / "admin.key").read_text()
        assert key not in text
        assert {curl(overview, key, it)["code"] for it in (pc, phone)} == {"key_in_clear"}
        assert "token" in follow(text, pc)
        replaced, used = new_link(), new_link()
        assert follow(replaced, pupil)["code"] == "wrong_code"
        token = follow(used, phone)["token"]
        assert curl(overview, token, pupil)["code"] == "not_paired"
        left = (tmp_path / "tetris-server.pairing.json").read_bytes()

    with announcing(tmp_path, os.pipe(), host=pc):
        assert "players" in curl(overview, token, phone)
        assert "players" in curl("http://localhost:7420/api/overview", key, pc)
        (tmp_path / "tetris-server.pairing.json").write_bytes(left)  # As a crash leaves it.
        assert follow(used, pupil)["code"] == "wrong_code"
        pc.change_address("192.0.2.11")
        assert "//192.0.2.11:7420/admin#" in (link := new_link()) and "token" in follow(link, phone)

    assert "'curl' at 192.0.2.50" in (tmp_path / "tetris-server.audit.log").read_text()
    assert not [it for it in tmp_path.glob("*.*") if token[-32:].encode() in it.read_bytes()]
