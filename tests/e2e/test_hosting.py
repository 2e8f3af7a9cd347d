"""A real server with a password, TLS, a cap on its replays and metrics."""

import http.client
import json
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import pytest
import trustme

from testbed.commands import command, end, environment, run, wait_until
from tests.e2e.players import Person
from tetris_client.net.address import Address
from tetris_client.net.connector import Connector
from tetris_client.net.protocol import Disconnected
from tetris_core.protocol.requests import AddBot, FetchRankings, Join, Solo

PASSWORD = "open sesame"
PAGE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")


def connect(folder, address, password="", trust=None, name="Ada"):
    connector = Connector(folder, name, "")
    connector.password, connector.trust = password, trust
    link = connector.connect(Address.parse(address))
    link.wait_for_welcome()
    return link


def refusal(*call, **options):
    with pytest.raises(Disconnected) as caught:
        connect(*call, **options)
    return caught.value.code, str(caught.value)


def test_a_password_from_the_environment(start_server, tmp_path, monkeypatch):
    monkeypatch.setenv("TETRIS_SERVER_PASSWORD", PASSWORD)
    server = start_server()
    code, sentence = refusal(tmp_path, server.address)
    assert code == "wrong_server_password" and "has a password" in sentence
    assert refusal(tmp_path, server.address, "sesame")[0] == "wrong_server_password"
    connect(tmp_path, server.address, PASSWORD).close()
    Connector(tmp_path, "Ada", "").connect(
        None
    ).close()  # An embedded server takes none from there.
    server.stop()
    assert "Ada joined" in server.log.read_text() and "sesame" not in server.log.read_text()


def test_a_password_stays_with_its_server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        connector, greetings = Connector(tmp_path, "Ada", ""), []
        connector.password = PASSWORD
        for listener in (a, b, a):
            link = connector.connect(Address(*listener.getsockname()))
            with listener.accept()[0] as sock:
                greetings.append(sock.recv(4096))
            link.close()
    assert [PASSWORD.encode() in greeting for greeting in greetings] == [True, False, True]


@pytest.mark.smoke
def test_tls_is_checked_and_each_mistake_is_explained(start_server, certified, tmp_path):
    server = start_server(*certified, "--max-connections=2")
    secure, ca = f"tls://{server.address}", tmp_path / "ca.pem"
    trustme.CA().cert_pem.write_to_path(tmp_path / "other.pem")
    for trust in (None, tmp_path / "other.pem", tmp_path / "missing.pem", tmp_path / "key.pem"):
        code, sentence = refusal(tmp_path, secure, trust=trust)
        assert code == "untrusted" and "--tls-trust" in sentence
    assert "mismatch" in refusal(tmp_path, f"tls://localhost:{server.port}", trust=ca)[1]
    assert refusal(tmp_path, server.address)[0] == "tls_required"
    links = [connect(tmp_path, secure, trust=ca, name=name) for name in ("Bob", "Cy")]
    assert refusal(tmp_path, secure, trust=ca)[0] == "server_full"
    for link in links:
        link.close()


@pytest.mark.skipif(not shutil.which("openssl"), reason="it needs the openssl command")
def test_the_pages_self_signed_certificate_works_and_only_with_tls_1_3(start_server, tmp_path):
    recipe = re.search(r"^openssl .*?cert\.pem$", PAGE, re.MULTILINE | re.DOTALL)[0]
    recipe = recipe.replace("\\\n", " ").replace("192.168.1.20", "127.0.0.1")
    subprocess.run(shlex.split(recipe), cwd=tmp_path, check=True, capture_output=True)
    server = start_server("--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem")
    connect(tmp_path, f"tls://{server.address}", trust=tmp_path / "cert.pem").close()
    older = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    older.maximum_version = ssl.TLSVersion.TLSv1_2
    with (
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as sock,
        pytest.raises(ssl.SSLError, match="PROTOCOL_VERSION"),
    ):
        older.wrap_socket(sock, server_hostname="127.0.0.1")


def test_tls_to_a_server_without_it_says_so(server, tmp_path):
    assert "did not answer in TLS" in refusal(tmp_path, f"tls://{server.address}")[1]


def test_bots_play_over_tls_with_a_password(start_server, certified, tmp_path):
    server = start_server(*certified, "--password", PASSWORD)
    link = connect(tmp_path, f"tls://{server.address}", PASSWORD, tmp_path / "ca.pem")
    link.session.send(Join("den", watch=True))
    link.session.send(AddBot(1))
    call = [command("tetris-client"), link.address, "--room=den", "--bot=9", "--json"]
    call += ["--password", PASSWORD, "--tls-trust", tmp_path / "ca.pem"]
    bot = subprocess.Popen(list(map(str, call)), env=environment(tmp_path), stdout=subprocess.PIPE)

    def placed():
        link.pump()
        views = link.session.match.views() if link.session.match else []
        return any(view and view.status.pieces for view in views)

    try:
        wait_until(placed, "a bot to place a piece")
    finally:
        server.stop()
        link.close()
    assert json.loads(bot.communicate(timeout=30)[0])["pieces"] > 0 and end(bot) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--tls-cert", "missing.pem"], "Cannot read missing.pem"),
        (["--tls-cert", "ca.pem", "--tls-key", "key.pem"], "its own key"),
        (["--tls-key", "key.pem"], "needs --tls-cert"),
        (["--password", ""], "is empty"),
    ],
)
def test_a_wrong_option_is_explained(tmp_path, certified, options, advice):
    done = run(tmp_path, "tetris-server", "--host=127.0.0.1", "--port=0", *options)
    assert done.returncode and advice in done.stderr and "Traceback" not in done.stderr


def test_the_cap_spares_a_leaderboards_replay(start_server):
    first = start_server()
    with Person(first.port, "Ada") as ada:
        ada.send(Solo())
        ada.top_out()
        ada.until(lambda: ada.session.match.saved)
    first.stop()
    (best,) = first.replays()
    newer = [best.with_name(f"2999010{day}-000000-classic-00000000.replay") for day in (1, 2)]
    for path in newer:
        path.write_bytes(bytes(600_000))
    start_server().stop()
    assert first.replays() == [best, *newer]
    with Person(start_server("--max-replay-mb=1").port, "Ada") as ada:
        ada.send(FetchRankings("scores"))
        assert ada.until(lambda: ada.session.rankings).entries[0].match == best.stem
    assert first.replays() == [best, newer[1]]


def test_metrics_are_served_on_loopback(tmp_path):
    call = [command("tetris-server"), "--host=127.0.0.1", "--port=0", "--metrics-port=0"]
    with subprocess.Popen(call, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stdout.readline().rpartition(":")[2])
            url = next(line for line in server.stdout if "metrics are" in line).split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with Person(port, "Ada") as ada:
                ada.send(Solo())
                ada.until(lambda: ada.session.match and ada.session.match.game)
                web = http.client.HTTPConnection(url.split("/")[2], timeout=30)
                web.request("GET", "/metrics")
                lines = web.getresponse().read().decode().splitlines()
        finally:
            end(server)
    readings = dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    table = re.findall(r"^\| (`\w.*?) \|", PAGE.partition("## Metrics")[2], re.MULTILINE)
    served = {line.split()[2] for line in lines if line.startswith("# TYPE tetris_")}
    assert {f"tetris_{name}" for name in re.findall(r"\w+", " ".join(table[1:]))} == {
        name for name in served if not name.endswith("_created")
    }
    assert readings["tetris_players"] == readings["tetris_live_matches"] == "1.0"
    assert float(readings["tetris_tick_lateness_seconds_count"]) > 0


def test_metrics_without_the_extra_say_how_to_get_it(tmp_path):
    program = "import sys; sys.modules['prometheus_client'] = None; import tetris_server.__main__"
    call = [sys.executable, "-c", program, "--host=127.0.0.1", "--port=0", "--metrics-port=0"]
    done = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert 'pip install ".[metrics]"' in done.stderr
