"""A newcomer's first runs, in real windows with real keys."""

import json

from testbed.commands import end, run, verify, wait_until
from tests.e2e.players import Person
from tests.released.releases import FIRST
from tetris_client.ui.client.choices import Choices
from tetris_core.protocol.requests import Join

QUESTION, START = "What is your name?", "Play the computer"


def data_in(home):
    return home / "data" / "tetris-multiplayer"


def test_enter_alone_starts_a_classic_game_and_the_question_is_not_asked_again(
    desktop, server, tmp_path
):
    # A first run that could not open its window does not count as having asked.
    assert "no display" in run(tmp_path, "tetris-client", server.address).stderr
    window = desktop.open(tmp_path, "tetris-client", server.address)
    window.wait_for(QUESTION)
    window.press("Return", "Return")
    window.wait_for_play()
    window.press("Return")
    wait_until(lambda: window.under("SCORE") != "0", "the drop")
    assert (end(window.process), window.errors()) == (0, "")
    (report,) = verify(tmp_path, *wait_until(server.replays, "the replay"))
    nickname = Choices(data_in(tmp_path) / "choices.json").nickname
    assert (report["rules"], report["players"][0]["name"]) == ("classic", nickname)

    again = desktop.open(tmp_path, "tetris-client", server.address)
    assert again.shows(START) and not again.shows("New here?")


def test_a_newcomer_gives_a_name_takes_the_lesson_and_joins_everyone(desktop, server, tmp_path):
    with Person(server.port, "Bob") as bob:
        bob.send(Join("Friday club"))
        window = desktop.open(tmp_path, "tetris-client", server.address)
        window.wait_for(QUESTION)
        window.press("Z", "o", "e", "Return")
        window.wait_for("Join Friday club")
        assert "Zoe" in window.texts() and window.shows("New here?")
        window.press("h")
        window.wait_for("STEP 1 OF 5")
        window.press("Left", "Left", "Left", "Left", "d")
        window.wait_for("STEP 2 OF 5")
        window.press("Escape", "r", "m", "j")
        window.wait_for("0 of 2 ready")
        end(window.process)

    flagged = desktop.open(tmp_path, "tetris-client", server.address, "--rules=league")
    assert "League, Marathon" in " ".join(flagged.texts()) and "Zoe" in flagged.texts()
    assert json.loads((data_in(tmp_path) / "choices.json").read_text()) == {
        "version": 1, "rules": "bricks", "mode": "marathon", "bot_level": 1, "ask_name": False,
        "nickname": Choices(data_in(tmp_path) / "choices.json").nickname,
    }  # fmt: skip


def test_a_name_on_the_command_line_leaves_one_enter_to_a_game(desktop, server, tmp_path):
    window = desktop.open(tmp_path, "tetris-client", server.address, "--name=Ada")
    window.press("Return")
    window.wait_for("NEXT")


def test_a_player_of_the_first_release_is_asked_nothing(desktop, server, tmp_path):
    book = FIRST.read_json("servers.json")
    data_in(tmp_path).mkdir(parents=True)
    (data_in(tmp_path) / "servers.json").write_text(json.dumps(book | {"name": None}))
    (data_in(tmp_path) / "choices.json").write_text("{oops")
    window = desktop.open(tmp_path, "tetris-client", server.address)
    assert window.shows(START) and not window.shows("New here?")
    assert window.errors().count("\n") == 1 and "damaged" in window.errors()
