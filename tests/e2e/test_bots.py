import json
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from testbed.commands import PATIENCE, command, end, environment, run, verify, wait_until
from tests.browser.console_driver import api
from tests.client.bots.sample_bots import documented, is_released, lock_holder, python_bot, stand_in
from tests.e2e.players import Cable, Person
from tetris_client.net.address import Address
from tetris_client.net.link import Link
from tetris_core.protocol import limits, requests


@pytest.fixture
def launch(tmp_path):
    """Starts processes, and ends them after the test."""
    started = []

    def start(*words, **variables):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        words = [str(word) for word in words]
        env = environment(tmp_path) | variables
        started.append(subprocess.Popen(words, env=env, text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            end(process)


@pytest.fixture
def server(start_server):
    return start_server("--seed", 1)


@pytest.fixture
def bots(server, launch):
    return lambda *words, **variables: launch(
        command("tetris-client"), server.address, "--json", "--bot", *words, **variables
    )


@pytest.fixture
def person(server):
    """Someone who sits in the room "den" and is never ready."""
    hello = requests.Hello(limits.VERSION, "Ada")
    with closing(
        Link(Address.parse(server.address), hello, lambda *_: "Ada's own token..")
    ) as link:
        link.wait_for_welcome()
        link.session.send(requests.Join("den"))
        wait_for_bots(link, [])
        yield link


def wait_for_bots(link, names):
    def bots_that_are_ready():
        link.pump()
        members = link.session.room.members if link.session.room else None
        return members and [(m.name, m.bot and m.ready) for m in members[1:]]

    wait_until(lambda: bots_that_are_ready() == [(name, True) for name in names], names)


def finish(process):
    out, err = process.communicate(timeout=PATIENCE)
    return process.returncode, [json.loads(line) for line in out.splitlines()], err


@pytest.mark.slow
def test_the_arena_repeats_on_any_number_of_cores_and_keeps_replays(tmp_path):
    call = ("tetris-arena", 1, 6, "--games", 3, "--seed", 4, "--json")
    one = run(tmp_path, *call, "--jobs", 1)
    two = run(tmp_path, *call, "--jobs", 2, "--replays", "kept")
    assert (one.returncode, one.stderr, one.stdout) == (0, "", two.stdout)
    replays = verify(tmp_path, "kept")
    assert [replay["status"] for replay in replays] == ["ok"] * 3
    pieces = [sum(replay["players"][seat]["pieces"] for replay in replays) for seat in (0, 1)]
    assert json.loads(one.stdout) == {"wins": [0, 3], "draws": 0, "pieces": pieces}


def test_the_arena_says_who_forfeits_and_why(tmp_path):
    bot = python_bot(tmp_path, "def choose(view):\n    raise ValueError('[bold]no')\n")
    done = run(tmp_path, "tetris-arena", bot, 1, "--games", 1)
    assert done.returncode == 0
    assert done.stderr == (
        "Game 1: A (mine.choose) forfeits: it crashed: ValueError: [bold]no (mine.py, line 2)\n"
    )
    assert "B (Level 1 bot) 1 100% 21% – 100%" in " ".join(done.stdout.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["11"], "is not a bot"),
        (["tbp:no-such-engine"], "no-such-engine cannot be started"),
        (["py:no_such_module:choose"], "No module named"),
        (["tbp:engine", "--rules", "classic"], "use --rules modern"),
    ],
)
def test_a_bot_that_cannot_be_started_is_a_usage_error(tmp_path, words, message):
    done = run(tmp_path, "tetris-arena", 1, *words, "--json", "--games", 1)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("how", ["terminate", "kill"])
def test_a_stuck_engine_does_not_outlive_the_arena(tmp_path, launch, how):
    log = tmp_path / "log"
    engine = stand_in(log, "hangs", "has_a_child")
    arena = launch(command("tetris-arena"), engine, 1, "--games", 1, "--timeout", 60)
    wait_until(lambda: log.exists() and "suggest" in log.read_text(), "the engine to be asked")
    getattr(arena, how)()
    assert is_released(f"{log}.lock")
    assert "Traceback" not in arena.communicate(timeout=PATIENCE)[1]


def test_every_kind_of_bot_plays_on_a_server(tmp_path, server, bots):
    fast = ("--games", 1, "--pps", 30, "--rules", "modern")
    crowd = bots(1, "--count", 3, "--room", "den", *fast)
    example = bots(
        python_bot(tmp_path, documented("def choose")), "--solo", "--mode", "sprint", *fast
    )
    engine = bots(stand_in(tmp_path / "log"), "--solo", "--mode", "sprint", "--think", 0, *fast)
    cheat = bots(stand_in(tmp_path / "other", "impossible"), "--solo", "--name", "Cheat", *fast)

    status, _, errors = finish(cheat)
    assert status == 1
    assert errors.startswith("tetris-client: Cheat forfeits: it named an impossible move")
    ends = [finish(process) for process in (crowd, example, engine)]
    assert [(status, len(lines), err) for status, lines, err in ends] == [
        (0, 3, ""), (0, 1, ""), (0, 1, ""),
    ]  # fmt: skip
    assert min(line["place"] for line in ends[0][1]) == 1
    server.stop()
    replays = verify(tmp_path, *server.replays())
    assert sorted((replay["status"], len(replay["players"])) for replay in replays) == [
        ("ok", 1), ("ok", 1), ("ok", 3),
    ]  # fmt: skip
    recorded = {player["name"]: player for replay in replays for player in replay["players"]}
    printed = {line["name"]: line["pieces"] for _, lines, _ in ends for line in lines}
    assert printed == {name: player["pieces"] for name, player in recorded.items()}
    assert recorded["mine.choose"]["lines"] >= 40


def test_a_bot_says_why_it_only_watches_a_tournament(server, bots):
    api(server, "POST", "tournaments", {"name": "Heat"})
    api(server, "POST", "tournaments", {"name": "Final", "qualifier": "Heat", "top": 2})
    late = bots(1, "--room", "Final", "--name", "Late")
    assert late.stderr.readline().startswith(
        "tetris-client: Late only watches Final. This is for the best 2 of Heat."
    )


def test_a_bot_that_is_still_thinking_hears_the_server_and_signals(tmp_path, server, bots):
    locks = [tmp_path / "first", tmp_path / "second"]
    thinking = []
    for lock in locks:
        lock.mkdir()
        think = f"open({str(lock / 'asked')!r}, 'w'); import time; time.sleep(60)"
        source = lock_holder(lock / "lock", think)
        thinking.append(
            bots(python_bot(lock, source), "--solo", "--timeout", 60, "--name", lock.name)
        )
    wait_until(lambda: all((lock / "asked").exists() for lock in locks), "both to be asked")
    so_far = {"place": 1, "pieces": 0, "corrections": 0}

    thinking[0].terminate()
    assert finish(thinking[0]) == (0, [{"name": "first", **so_far}], "")
    server.stop()
    status, lines, errors = finish(thinking[1])
    assert (status, lines) == (0, [{"name": "second", **so_far}])
    assert "The host stopped the server" in errors
    assert all(is_released(lock / "lock") for lock in locks)


def test_a_python_bot_on_a_server_sees_its_rival_and_the_garbage_that_comes(tmp_path, bots):
    source = """
def choose(view):
    if view.incoming and view.rivals:
        (rival,) = view.rivals
        assert rival.well != view.well and len(rival.previews) == 5 and rival.placements
        assert sum(rows for rows, _ in view.incoming) == view.garbage
        raise SystemExit("seen")
    return min(view.placements, key=lambda it: (view.after(it).holes, -it.cells[0][0]))
"""
    room = ("--room", "den", "--rules", "modern", "--games", 1)
    bots(6, *room, "--pps", 15)
    assert "crashed with exit code 1: seen" in finish(bots(python_bot(tmp_path, source), *room))[2]


def test_a_bot_joins_whoever_waits(person, bots):
    bots(3)
    wait_for_bots(person, ["Level 3 bot"])


def test_a_bot_waits_for_a_seat_and_goes_quietly_when_removed(person, bots):
    person.session.send(requests.Configure(seats=2))
    seated = bots(1, "--room", "den")
    wait_for_bots(person, ["Level 1 bot"])
    bots(2, "--room", "den")
    wait_until(lambda: person.pump() or len(person.session.room.members) == 3, "a spectator")
    person.session.send(requests.Remove("Level 1 bot"))
    wait_for_bots(person, ["Level 2 bot"])
    assert finish(seated)[:2] == (0, [])


def test_a_bot_comes_to_a_locked_room_and_leaves_when_its_input_ends(bots, person):
    person.session.send(requests.Configure(password="sesame"))
    wait_until(lambda: person.pump() or person.session.room.locked, "the room to be locked")
    bot = bots(2, "--room=den", "--until-eof", TETRIS_ROOM_PASSWORD="sesame")
    wait_for_bots(person, ["Level 2 bot"])
    assert finish(bot)[0] == 0
    wait_for_bots(person, [])


def test_only_the_hosts_invitation_gets_a_bot_past_no_guests_bots(server, bots, person):
    person.session.send(requests.Configure(guest_bots=False))
    wait_until(lambda: person.pump() or not person.session.room.guest_bots, "the setting")
    with Person(server.port, "Bob") as guest:
        refused = bots(1, "--room=den", TETRIS_ROOM_INVITATION=guest.session.welcome.invitation)
        assert "Only the host can bring bots to that room." in finish(refused)[2]
    bots(2, "--room=den", TETRIS_ROOM_INVITATION=person.session.welcome.invitation)
    wait_for_bots(person, ["Level 2 bot"])


def test_a_bot_gets_its_seat_back_after_a_cut_and_leaves_at_once_when_stopped(server, launch):
    with Person(server.port, "Ada") as ada, Cable(server.port) as cable:
        ada.send(requests.Join("den", "modern"))
        ada.send(requests.Ready())
        ada.until(lambda: ada.session.room)
        call = [f"127.0.0.1:{cable.port}", "--bot=1", "--pps=3", "--room=den", "--json"]
        bot = launch(command("tetris-client"), *call)
        ada.until_playing()
        match = ada.session.match
        ada.until(lambda: match.confirmed(1).status.pieces)
        cable.cut()
        ada.until(lambda: "Level 1 bot is back" in server.log.read_text())
        presses = match.confirmed(1).counts.presses
        ada.until(lambda: match.confirmed(1).counts.presses > presses + 5)
        bot.terminate()
        status, lines, errors = finish(bot)
        ada.until(lambda: match.end)
    assert match.end.result.standings[1].outcome == "left"
    assert server.log.read_text().count("lost the connection") == 1
    assert (status, len(lines)) == (0, 1) and "trying again" in errors


def test_bots_go_back_to_their_room_after_a_restart(
    tmp_path, start_server, installed_server, launch
):
    server = installed_server  # Its countdown keeps the first match from ending before the kill.
    options = ["--bot=1", "--count=3", "--room=den", "--rules=modern", "--games=1", "--pps=30"]
    group = launch(command("tetris-client"), server.address, "--json", *options)
    wait_until(lambda: list(server.folder.glob("replays/*.part")), "their match to start")
    server.process.kill()
    server.process.wait()
    again = start_server("--seed", 1, "--port", server.port)
    status, lines, errors = finish(group)
    assert "The server was restarted" in errors
    again.stop()
    (whole,) = (it for it in verify(tmp_path, *again.replays()) if it["status"] == "ok")
    assert status == 0 and len(whole["players"]) == 3
    assert {it["name"]: it["pieces"] for it in lines} == {
        it["name"]: it["pieces"] for it in whole["players"]
    }


def test_a_bot_whose_ready_mark_was_cleared_by_silence_gets_ready_again(person, bots):
    bot = bots(1, "--room=den")
    wait_for_bots(person, ["Level 1 bot"])
    bot.send_signal(signal.SIGSTOP)
    try:
        wait_until(lambda: person.pump() or person.session.room.members[1].away, "it to be away")
    finally:
        bot.send_signal(signal.SIGCONT)
    wait_for_bots(person, ["Level 1 bot"])


@pytest.mark.slow
def test_the_demo_shows_a_match_and_verifies_it(launch):
    demo = launch(sys.executable, "-m", "tetris_client.cli.demo", 7, 1, "--pps", 30)
    out, err = demo.communicate(timeout=PATIENCE)
    assert (demo.returncode, err) == (0, "")
    assert "topped out" in out and "Level 1 bot" in out
    assert out.splitlines()[-2].startswith("Level 7 bot won after")
    assert out.splitlines()[-1].startswith("The replay verifies")


def test_a_bot_that_outruns_the_server_waits_for_its_full_previews(tmp_path, server, bots):
    log = tmp_path / "log"
    options = ["--solo", "--rules", "modern", "--games", 1, "--pps", 30, "--think", 0]
    engine = bots(stand_in(log), *options)

    def moves():
        return log.read_text().count('"play"') if log.exists() else 0

    wait_until(moves, "the first move")
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(0.6)  # Long enough to use up every piece that the client knows.
    server.process.send_signal(signal.SIGCONT)
    made = moves()
    wait_until(lambda: moves() > made + 5 or engine.poll() is not None, "more moves")
    engine.terminate()
    assert finish(engine)[2] == ""
