"""One player in real windows: a second window, a code on the command line, and a projector."""

from contextlib import closing

import pytest

from testbed.commands import end, run, wait_until
from tests.e2e.players import Person
from tetris_client.net.connector import Connector
from tetris_core.protocol.codes import code_in
from tetris_core.protocol.requests import AddDevice

START = "Play the computer"


def test_a_link_with_a_code_moves_a_player_to_the_window_for_good(desktop, server, tmp_path):
    with Person(server.port, "Maya") as phone:
        phone.send(AddDevice())
        code = phone.until(lambda: phone.session.device_code).code
        link = f"http://{server.address}/?room=club#code={code}"
        window = desktop.open(tmp_path, "tetris-client", link)
        window.wait_for("Ready")
        assert phone.until(lambda: phone.session.lost_code) == "moved"
    projector = desktop.open(tmp_path, "tetris-client", server.address, "--watch=club")
    projector.wait_for("Take a seat")
    window.wait_for("Projector")
    second = desktop.open(tmp_path, "tetris-client", server.address)
    second.wait_for("Ready")
    window.wait_for("Play here")
    assert "Maya" in second.texts()
    assert code not in next(tmp_path.glob("data/*/servers.json")).read_text()


def test_a_used_code_on_the_command_line_is_explained_and_is_no_name(desktop, server, tmp_path):
    window = desktop.open(tmp_path, "tetris-client", server.address, "--name=bcdf 234")
    window.wait_for("wrong, used or too old")
    window.press("Z", "o", "e", "Return")
    window.wait_for(START)
    assert "Zoe" in window.texts()


def test_a_link_whose_code_is_none_is_refused_before_connecting(tmp_path):
    done = run(tmp_path, "tetris-client", "http://127.0.0.1:9/#code=Ada")
    assert done.returncode == 2 and done.stderr.startswith("A code has some letters")


def test_two_windows_share_their_own_server_and_either_can_outlast_the_other(desktop, tmp_path):
    first = desktop.open(tmp_path, "tetris-client", "--name=Ada")
    second = desktop.open(tmp_path, "tetris-client", "--name=Ada")
    first.wait_for("Play here")
    assert second.shows(START) and end(second.process) == 0
    first.click("Play here")
    first.wait_for(START)
    assert "Ada" in first.texts()


def test_the_windows_own_server_goes_on_when_its_player_moves_to_a_phone(desktop, lan, tmp_path):
    laptop, phone = lan.add_host("192.0.2.10"), lan.add_host("192.0.2.50")
    window = desktop.open(tmp_path, "tetris-client", "--name=Ada", host=laptop)
    for key, then in (("u", "About you"), ("a", "cannot reach"), ("o", "Scan this")):
        window.press(key)
        window.wait_for(then)
    code, log = next(filter(code_in, window.texts())), next(tmp_path.glob("data/*/*server.log"))
    (home := tmp_path / "phone").mkdir()
    other = desktop.open(home, "tetris-client", f"http://192.0.2.10:7420/#code={code}", host=phone)
    window.wait_for("Play here")
    wait_until(lambda: "visitor joined" in log.read_text(), "the window to stay as a visitor")
    other.press("Return")
    other.wait_for_play()
    window.click("Play here")
    window.wait_for("NEXT")


@pytest.mark.slow
def test_an_embedded_servers_refusal_is_given_at_once_and_in_its_own_words(tmp_path):
    connector = Connector(tmp_path, None, "Calm Fox")
    with closing(connector.connect(None, connector.identity_with("BCDF-234"))) as link:
        assert "wrong, used or too old" in link.session.lost
    with closing(connector.connect(None)) as link:
        assert link.session.name == "Calm Fox"
    wait_until(lambda: not list(tmp_path.glob("*.address")), "the server to stop")
