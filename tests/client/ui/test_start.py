"""A newcomer's way in: the name, the start screen, the lesson and the room where everyone is."""

import random

import pytest

from tests.client.ui.headless_window import simulate_links
from tetris_client.ui.client.choices import Choices
from tetris_client.ui.client.client import Client
from tetris_client.ui.screens.player.first_name import NameScreen
from tetris_core.protocol.requests import Configure, Join, Remove
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions

START, LONG = "Play the computer", "W" * 24


def screen_of(window):
    return type(window.app.screen).__name__


@pytest.fixture
def newcomer(open_client, monkeypatch):
    window = open_client("student", role="visitor")
    simulate_links(monkeypatch, window)
    window.client.choices.ask_name = window.client.is_new = True
    assert window.wait(0.1).shows("If you skip, you are student")
    return window


def fill(network, room, count, **settings):
    players = [network.join(f"{room[:10]} {number}") for number in range(count)]
    for player in players:
        player.ask(Join(room, **settings))
    return players


# The name


@pytest.mark.parametrize("keys", [["Enter"], ["Esc"], ["Pad A"], ["Pad B"], ["Down", "Enter"]])
def test_the_question_is_skipped_for_good_and_the_next_key_plays_classic(newcomer, keys):
    assert newcomer.press(*keys).shows(START) and not newcomer.client.choices.ask_name
    assert newcomer.client.server.connector.book.name is None
    assert newcomer.press("Pad A").wait(0.3).player.match.setup.rules == "classic"
    assert newcomer.press("Esc", "Q").wait(0.3).shows(START)


def test_a_name_is_kept_and_a_bad_one_is_explained(newcomer):
    assert newcomer.type("\u3164").press("Enter").shows("A name cannot hold")
    assert newcomer.press("Backspace").type(" Zoë ").press("Enter").shows(START)
    assert newcomer.client.server.connector.book.name == "Zoë"


# The start screen


@pytest.mark.parametrize(
    ("key", "screen"),
    {"A": "LobbyScreen", "C": "PromptScreen", "F": "FriendsScreen", "H": "LessonScreen",
     "K": "RankingsScreen", "N": "GameScreen", "P": "PracticeScreen", "S": "SettingsScreen",
     "U": "ProfileScreen", "V": "RoomScreen"}.items(),
)  # fmt: skip
def test_each_key_opens_its_screen(open_client, key, screen):
    assert screen_of(open_client().press(key).wait(0.1)) == screen


@pytest.mark.parametrize("keys", [["M", "M"], ["F"], ["U"], ["U", "T"], ["U", "A"], ["U", "C"]])
def test_a_gamepad_reaches_every_control(open_client, network, keys):
    network.versus("Bob", "Cy", seats=2)
    fill(network, "club", 1)
    window = open_client().wait(0.3).press(*keys)
    menu = window.app.screen.menu
    reached = [menu.focus]
    for start in reached:
        for way in ("Up", "Down", "Left", "Right"):
            menu.focus = start
            if way in ("Up", "Down") or not menu.focused.adjust:
                menu.key(f"Pad {way}")
            reached += [menu.focus] * (menu.focus not in reached)
    assert set(reached) == {control.id for control in menu.controls}


def test_a_flag_wins_and_only_what_is_chosen_is_remembered(open_client, tmp_path):
    path, window = tmp_path / "choices.json", open_client()
    Choices(path).choose("rules", "bricks")
    client = Client(window.app, window.client.server, "league", None, Choices(path))
    client.mode, client.bots.level = "zen", 4
    assert client.rules == "league"
    later = Client(window.app, window.client.server, choices=Choices(path))
    assert (later.rules, later.mode, later.bots.level) == ("bricks", "zen", 4)


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_the_layout_holds_with_the_longest_names(open_client, network, size):
    fill(network, LONG, 1)
    fill(network, "M" * 24, 2, seats=2)
    window = open_client(LONG, mode="dig100")
    window.size, window.client.is_new = size, True
    assert window.wait(0.3).check_layout().shows("Watch M")
    window.press("F").check_layout().press("Esc", "H", "Pad Left").check_layout()
    window.app.open(NameScreen(window.client))
    window.type(LONG).check_layout()


# Latecomers


def test_those_who_find_the_server_empty_meet_in_one_room(open_client):
    ada, bob = open_client("Ada").wait(0.3), open_client("Bob").wait(0.3)
    assert ada.shows("Start a room") and bob.shows("Start a room")
    ada.hold("J")
    assert bob.press("J").wait(0.2).shows("0 of 2 ready")


def test_a_latecomer_is_led_to_the_busiest_room_even_during_its_match(open_client, network):
    fill(network, "quiet", 1)
    fill(network, "locked", 4, password="sesame")
    players = fill(network, "Friday", 3)
    network.start(players)
    window = open_client().wait(0.6)
    assert window.under("Join Friday").startswith("3 here  ·  a match is on")
    assert window.press("J").wait(0.3).room.name == "Friday" and window.player.match.seat is None


def test_a_busier_room_with_no_seat_is_offered_to_watch(open_client, network):
    fill(network, "quiet", 1)
    fill(network, "final", 3, seats=2)
    window = open_client().wait(0.6)
    assert window.shows("Join quiet") and window.shows("Watch final")
    assert window.press("E").room.name == "final" and window.player.session.member.watching


def test_a_tournament_comes_first_until_it_starts_and_can_then_be_watched(open_client, network):
    actions = TournamentActions(network.hub)
    actions.create("Cup", Configure(), Terms("knockout"))
    fill(network, "club", 3)
    window = open_client().wait(0.6)
    assert window.shows("Enter Cup") and not window.shows("Join club")
    fill(network, "Cup", 4)
    actions.start_at_random("Cup")
    assert window.wait(1).shows("Join club") and window.shows("Watch Cup")
    assert screen_of(window.press("E").wait(0.3)) == "TournamentScreen"


def test_nobody_is_led_back_to_a_room_that_removed_them_until_that_is_undone(open_client, network):
    host, _ = fill(network, "club", 2)
    fill(network, "other", 1)
    window = open_client("Ada").wait(0.6).press("J").wait(0.2)
    host.ask(Remove("Ada"))
    assert window.wait(0.6).shows("Join other") and not window.shows("Join club")
    Rooms(network.hub).let_back("club", "Ada")
    assert window.wait(0.6).press("J").wait(0.2).player.session.room.name == "club"


# The lesson


def test_the_lesson_is_pointed_out_until_it_is_opened_and_can_be_skipped_and_taken_again(newcomer):
    assert newcomer.press("Esc").shows("New here?")
    assert newcomer.press("H", *["Left"] * 4, "D").shows("That's it!")
    assert newcomer.wait(2.3).shows("STEP 2 OF 5")
    assert newcomer.press("Esc").shows(START) and not newcomer.shows("New here?")
    assert newcomer.press("H").shows("STEP 1 OF 5")
    assert newcomer.press("Pad Start", "Enter").wait(0.3).player.match


def test_the_lesson_shows_the_players_own_keys_on_the_device_in_use(open_client):
    window = open_client(rules="modern")
    window.app.change_settings({("keys", "modern", "left"): ("J", "Pad LT")})
    assert {"J", "→", "Space", "Esc"} <= set(window.press("H").texts)
    assert {"Pad LT", "Pad Right", "Pad Up", "Pad Start"} <= set(window.press("Pad LT").texts)


@pytest.mark.parametrize(
    ("rules", "keys"),
    [("classic", ["Enter"]), ("modern", ["Enter"]), ("classic", ["Pad A"]),
     ("league", [*"ACNPXZ", "Left", "Down", "Space", "Tab", "Pad Y"])],
)  # fmt: skip
def test_any_keys_lead_through_the_lesson_to_a_game(open_client, rules, keys):
    window, rng = open_client(rules=rules).press("H"), random.Random(1)
    app, now = window.app, window.player.now
    for _ in range(1000):
        key, now = rng.choice(keys), now + 0.4
        app.update(now)
        if app.screen.menu.focus == "play":
            break
        app.key_down(key, now)
        app.key_up(key, now)
    window.network.run(now - window.player.now)
    assert window.wait(0.1).check_layout().shows("You can play!")
    assert window.client.session.progress.lesson_done
    assert window.press("Enter").shows("You can play!")  # A late drop presses no button.
    assert window.wait(1).press("Enter").wait(0.3).player.match.setup.rules == rules
