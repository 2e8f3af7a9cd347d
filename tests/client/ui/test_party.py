"""A climb and a boss in the window, and playing alone beside a battle."""

import pytest

from tests.client.ui.headless_window import simulate_links, start_match
from tetris_client.net.client_match import Phase
from tetris_client.settings.file import SettingsFile
from tetris_core.engine.setup import Handicap
from tetris_core.engine.well import Well
from tetris_core.protocol import requests
from tetris_core.words.party import BOSS_NAMES

SHORT = {"time_limit": 30}


def clear_rows(window, rows):
    """Lock a piece on full rows that the server is given. One before it ends any combo."""
    game = window.network.live_match(window.player).games[window.player.match.seat]
    window.press("Space")
    game.well = Well.parse(["X" * 10] * rows)
    return window.press("Space").wait(0.2)


def fall(window):
    while not window.game.back_at:
        window.press("Space")
    return window


def finish(*windows):
    windows[0].network.run_until(lambda: all(it.player.match.end for it in windows))
    return [window.wait(0.1).wait(1.1).check_layout() for window in windows]


def wells(window):
    return set(window.app.screen._scene.wells())


def ids(window):
    return {control.id for control in window.app.screen.menu.controls}


def test_one_player_climbs_falls_and_beats_their_own_best(open_room):
    (ada,) = open_room("Ada", mode="climb", options=SHORT)
    assert ada.shows("0 of 1 ready")
    start_match(ada)
    assert {"0 m", "0:30"} <= set(ada.check_layout().texts)
    low_sky = ada.canvas.layers[0].sky
    for _ in range(3):
        clear_rows(ada, 1)
    assert {"3 m", "New zone: Meadow"} <= set(ada.texts) and ada.sounds.count("zone") == 1
    assert fall(ada).shows("Oops!") and "fall" in ada.sounds
    assert not ada.wait(2.2).shows("Oops!") and ada.game.active and ada.shows("3 m")
    assert ada.canvas.layers[0].sky != low_sky
    finish(ada)
    assert not ada.shows("Everyone else has left") and not ada.shows("GAME OVER")
    start_match(ada)
    for _ in range(5):
        clear_rows(ada, 1)
    finish(ada)
    assert ada.shows("2 m higher than ever before") and "lose" not in ada.sounds
    ada.press("Esc", "Esc", "K", "3").wait(0.3).check_layout()
    assert ada.texts.count("Modern climb") == 2 and {"3 m", "5 m"} <= set(ada.texts)


def test_a_latecomer_gets_ready_and_appears_for_the_others(open_room, open_client):
    ada, bob = start_match(*open_room(mode="climb", options=SHORT))
    clear_rows(ada, 1)
    cy = open_client("Cy")
    cy.client.join("club")
    assert cy.wait(0.5).shows("Get ready!") and not cy.shows("Oops!")
    assert wells(ada.wait(0.1)) == {0, 1, 2} and ada.shows("Cy") and "aim" in ids(ada)
    assert cy.wait(2).press("Space").game.pieces == 1
    finish(ada, bob, cy)
    assert bob.shows("Ada wins") and bob.shows("Together: 1 m") and bob.shows("2nd")


def test_a_climber_sees_only_the_nearest_boards(open_room, network):
    (ada,) = open_room("Ada", mode="climb", hold_start=True)
    others = [network.join(f"P{number}x") for number in range(1, 9)]
    for other in others:
        other.ask(requests.Join("club"))
        other.ask(requests.Ready())
    ada.wait(0.1).press("G").wait(3.5)
    games = network.live_match(ada.player).games
    for seat, lines in enumerate((50, 0, 48, 200, 55, 3, 44, 90, 51)):
        games[seat].lines = lines
    for other in others:
        other.press("down")
    assert wells(ada.press("Down").wait(0.6)) == {0, 2, 4, 6, 8}


def test_whoever_was_not_ready_jumps_in_with_everyone_at_their_machine(open_room, monkeypatch):
    ada, bob = open_room(mode="climb")
    simulate_links(monkeypatch, bob)
    bob.client.local_players.gather()
    ada.wait(0.1), bob.wait(0.9)
    ada.press("G").wait(3.5)
    assert bob.wait(0.1).check_layout().shows("Jump in") and not bob.shows("next match")
    bob.press("N").wait(0.5)
    assert bob.texts.count("Get ready!") == 2 and not bob.shows("Jump in")
    assert len(bob.wait(2).check_layout().app.screen._scene.local_seats) == 2


def test_a_boss_warns_is_blocked_and_ranks_nobody(open_room):
    ada, bob, cy = start_match(*open_room("Ada", "Bob", "Cy", mode="boss", options=SHORT, boss=1))
    assert ada.shows("Gloop") and "aim" not in ids(ada) and not ada.shows("target")
    ada.network.run_until(lambda: ada.player.match.boss.attack)
    assert ada.wait(0.1).shows("It is about to") and ada.shows("Clear a row to block")
    assert clear_rows(ada, 1).check_layout().shows("Blocked!") and ada.shows("−1")
    assert bob.wait(0.1).shows("Clear a row to block") and "block" not in bob.sounds
    ada.network.run_until(lambda: not ada.player.match.boss.attack)
    ada.wait(0.1)
    assert [it for it in ada.sounds if it in ("warning", "block", "strike")] == [
        "warning", "block", "strike"
    ]  # fmt: skip
    assert fall(bob.wait(0.1)).shows("Oops!")
    finish(ada, bob, cy)
    assert ada.shows("Gloop got away") and ada.shows("Attacks blocked: 1")
    assert not any(ada.shows(place) for place in ("1st", "2nd", "3rd"))
    ada.press("Esc", "Esc", "K", "3").wait(0.3).check_layout()
    assert ada.shows("Modern boss with 2 others") and ada.shows("Got away")


def test_a_beaten_boss_brings_the_next(open_room):
    (ada,) = start_match(*open_room("Ada", mode="boss", options=SHORT))
    ada.network.live_match(ada.player).boss.damage = 1000
    clear_rows(ada, 1)
    finish(ada)
    assert ada.shows("Stomper is beaten!") and ada.shows("Next boss: Gloop")
    assert ada.click("Next boss").wait(0.5).player.match.setup.boss == 1


def test_a_room_leaves_out_what_its_game_does_not_have(open_room):
    ada, _ = open_room(teams=2, first_to=3)
    assert {"teams", "first_to", "suggest handicaps"} <= ids(ada) and "boss" not in ids(ada)
    ada.choose("mode", "Right", "Right").wait(1.1).check_layout()
    assert ids(ada) & {"teams", "first_to", "boss", "suggest handicaps"} == {"teams"}
    ada.choose("mode", "Right").choose("boss", "Left").wait(1.1).check_layout()
    assert "teams" not in ids(ada) and ada.shows(BOSS_NAMES[3]()) and ada.room.boss == 3
    assert "sent" not in ids(ada.choose("member Bob", "Enter").check_layout())
    ada.press("Esc", "O")
    assert ada.under("Time limit") != "None" and "3:00" in ada.texts
    assert not ids(ada) & {"win_by_two", "ranked"}
    assert ada.choose("time_limit", "Left").room.options == {"time_limit": 150}
    assert ada.press("Right").room.options == {}


@pytest.mark.parametrize("mode", ["climb", "boss"])
def test_a_preset_of_a_party_mode_loads_over_a_set_of_teams(open_room, tmp_path, mode):
    ada, _ = open_room(mode=mode, options=SHORT)
    ada.press("O", "P", "S").type("5B").press("Enter", "Esc")
    assert SettingsFile(tmp_path / "settings.toml").presets["5B"].settings["mode"] == mode
    ada.client.rooms.configure(mode="endless", teams=2, first_to=3, options={})
    room = ada.wait(0.3).press("P").choose("preset 5B", "Enter").wait(0.2).room
    assert (room.mode, room.teams, room.first_to, room.options) == (mode, 0, 1, SHORT)


def test_the_host_sets_suggests_and_clears_handicaps(open_room):
    ada, bob = open_room()
    ada.choose("member Bob", "Enter").choose("gravity", "Left", "Left").check_layout().press("Esc")
    assert bob.wait(0.1).client.session.member.handicap == Handicap(gravity=50)
    assert "no handicaps" not in ids(bob)
    assert not ada.click("No handicaps").room.members[1].handicap
    assert ada.click("Suggest handicaps").shows("Play a match first")


def test_a_latecomer_to_a_battle_plays_alone_until_called_back(open_room, open_client):
    ada, bob = start_match(*open_room())
    assert not ada.shows("Play while you wait")
    cy = open_client("Cy")
    cy.size = (800, 600)
    cy.client.join("club")
    assert cy.wait(0.3).check_layout().shows("You play in the next match")
    first = cy.press("N").wait(0.6).check_layout().player.match
    assert first.start.in_room and first.setup.rules == "modern"
    assert {"Still in: 2", "Ada", "Bob"} <= set(cy.texts)
    assert cy.wait(1.6).press("P").player.match.phase is Phase.PAUSED
    again = cy.press("N").wait(0.3).player.match
    assert again is not first and again.start.in_room and cy.room
    assert cy.click("Back to club").wait(0.2).player.match.id == ada.player.match.id
    cy.press("N").wait(1.8).player.top_out()
    assert cy.wait(1.1).check_layout().press("N").wait(0.3).player.match.start.in_room
    bob.player.top_out()
    assert "Ada" in " ".join(cy.wait(0.6).check_layout().texts)
    start_match(ada, bob)
    assert cy.wait(0.1).player.match.seat == 2 and cy.shows("Your match is starting")


def test_whoever_is_out_or_waiting_can_play_unless_they_share_the_window(open_room, monkeypatch):
    ada, bob, cy = open_room("Ada", "Bob", "Cy")
    assert ada.press("N").wait(0.3).player.match.start.in_room
    assert ada.press("Esc", "R").wait(0.2).shows("0 of 3 ready")
    start_match(ada, bob, cy)
    bob.player.top_out()
    assert bob.wait(1.2).check_layout().shows("Play while you wait")
    assert not bob.shows("You play in the next match")
    bob.press("N").wait(0.3).client.session.end_solo()
    bob.network.run(0.2)
    assert bob.wait(0.1).player.match.seat == 1 and not bob.shows("Your match is starting")
    simulate_links(monkeypatch, bob)
    bob.client.local_players.gather()
    assert not bob.wait(0.3).shows("Play while you wait")
