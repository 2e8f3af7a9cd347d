"""The window in the made-up language: every screen works, fits, and draws no plain word.

Players and rooms have accented names here, so that any plain word is one that missed the catalogue.
"""

import re

import pytest

from testbed.made_up_language import TAG, made_up, missed, speaking_made_up
from tests.client.ui.headless_window import HeadlessWindow, lose, start_match
from tests.client.ui.heard import Heard, server_number
from tests.client.ui.test_ladder import win
from tests.client.ui.test_look import LAYOUTS, Stage, texts_of
from tests.client.ui.test_party import clear_rows, fall, finish
from tests.client.ui.test_player_page import fill_page
from tests.client.ui.test_puzzles import do_every_kind_of_puzzle
from tests.client.ui.tours import LONG, stay_simulated, tour_at_random, tour_with_the_longest_names
from tests.season.tables import EMPTY_SEASON, FULL_SEASON
from tests.sweeps import sweep
from tetris_client.ui.app import Screen
from tetris_client.ui.screens.home import start
from tetris_client.ui.screens.player_page.screen import PlayerPageScreen
from tetris_core.engine.modes import MODE_GROUPS
from tetris_core.protocol.events import Shared
from tetris_core.protocol.requests import Configure, Controls, Join, KeepControls
from tetris_core.translation import tr
from tetris_core.words.grammar import locale_of
from tetris_server.organiser.devices import Devices
from tetris_server.organiser.people import People
from tetris_server.organiser.rooms import Rooms
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.rooms.settings import HashedChange

ADA, BO, CY, CLUB = "Åđå", "Ɓö", "Çý", "çĺüƀ"
ALLOWED = ["LB RB LT RT LS RS", *locale_of(TAG).months["format"]["abbreviated"].values()]
"""What is printed on a gamepad, and the months, which come from Babel."""
NOT_WORDS = re.compile(r"W{2,}|Level \d+ bot|[A-Z]{4}-\d{3}|\S*/\S*[/.…]\S*")
"""The longest name, a bot's, codes, paths and links."""


def plain_texts(texts):
    return missed((NOT_WORDS.sub("", text) for text in texts), ALLOWED)


@pytest.fixture
def drawn(monkeypatch):
    """The text of every frame that follows, by the class of its screen."""
    frame, texts = HeadlessWindow.frame, {}

    def recorded_frame(window):
        frame(window)
        texts.setdefault(type(window.app.screen), set()).update(window.texts, [window.app.title])

    monkeypatch.setattr(HeadlessWindow, "frame", recorded_frame)
    with speaking_made_up():
        yield texts


@pytest.fixture
def open_window(open_client, monkeypatch):
    def open_window(name=ADA, *arguments, **options):
        window = open_client(name, *arguments, **options)
        stay_simulated(monkeypatch, window)
        return window.wait(0.2)

    return open_window


def visit(window, *keys):
    """Press each key, and check the layout that it leads to."""
    for key in keys:
        window.press(key).check_layout()
    return window


def join(*windows):
    for window in windows:
        window.client.join(CLUB)
        window.wait(0.2)
    return windows


def longest_names(open_window):
    tour_with_the_longest_names(open_window(LONG, "modern"), seats=8)


def newcomer(open_window):
    window = open_window(role="visitor")
    window.client.is_new = True
    window.app.plug_in(1)
    visit(window.wait(0.1).type("\u3164"), "Enter", "Esc", "H", "D")
    while window.app.screen.menu.focus != "play":
        window.press("N").wait(1)
    assert visit(window.wait(1.1), "Enter").wait(0.3).player.match


def friends(open_window):
    window = open_window()
    heard = (server_number(number)._replace(label=f"{LONG}{number}") for number in range(4))
    window.client.server.connector.nearby = Heard(*heard)
    visit(window, "F", "C", "Enter", "Esc", "A", "C", "Esc", "Esc")
    window.client.server.address = None
    window.player.session.shared = Shared(("192.0.2.7:7420",), ("http://192.0.2.7:7420/",))
    visit(window.wait(0.1), "O", "Esc", "T", "K", "2", "Esc").choose("name 2", "Enter", "Esc")
    assert len(window.client.local_players) == 3


def settings(open_window):
    window = visit(open_window(), "S", "T", "Esc", "2").choose("menu", "Enter").check_layout()
    visit(window, "Left Shift", "Enter", "X")
    for page, ids in ("3", ("palette", "skin", "ghost")), ("4", ("frame_cap", "countdown")):
        visit(window, page)
        for id in ids:
            window.choose(id, "Right", "Right", "Right")
    assert window.app.settings["look", "palette"] == "colour-blind"


def solo_games(open_window):
    window = open_window()
    for rules, mode in [("classic", "endless"), *(("league", mode) for mode in MODE_GROUPS)]:
        window.client.rules, window.client.mode = rules, mode
        visit(window.choose("play", "Enter").wait(1.6), "P", "P", "Esc", "Esc").wait(1.6)
        lose(window, "D" if rules == "classic" else "Space").wait(1.1).check_layout()
        window.press("Esc").wait(0.2)
    for board in "K23":
        assert window.press(board).wait(0.3).check_layout().player.session.rankings
    window.press("4").wait(0.3).check_layout()
    for table in EMPTY_SEASON, FULL_SEASON:
        window.player.session.season = table
        window.wait(0.1).check_layout()


def daily(open_window):
    for window in open_window(LONG), open_window():
        visit(visit(window, "Y", "N").wait(2), "Space", "N", "Esc", "Esc").wait(2)
        lose(window, "Space")
        visit(window.wait(1.5), "S")


def ladder(open_window):
    window = visit(open_window(ADA, "modern").wait(0.2), "B", "Right", "Enter")
    lose(visit(window.wait(3.3), "Esc", "Esc").wait(3.3), "Space").wait(1.5).check_layout()
    win(window.press("S").wait(3.3)).check_layout()


def ttc_import(open_window):
    window = visit(open_window(), "S").choose("import", "Enter")
    file = window.app.settings_file.path.with_name("çöñƒîĝ.ttc")
    file.write_text('{"controls": {"style": "wasd"}, "handling": {"sdf": 6, "cancel": true}}')
    visit(window.press("Ctrl+A").type(str(file)), "Enter")


def players_page(open_window):
    window = open_window(LONG)
    window.app.open(PlayerPageScreen(window.client))
    visit(window.wait(0.2), "1", "2", "3", "Esc")
    fill_page(window, open_window(BO))
    window.app.open(PlayerPageScreen(window.client))
    visit(window.wait(0.2), *"1234567", "Esc")
    window.app.open(PlayerPageScreen(window.client, CY))
    window.wait(0.2).check_layout()


def find_a_match(open_window):
    ada, bo = visit(open_window(), "D", "Esc", "D"), open_window(LONG)
    assert ada.player.match and not ada.player.session.search
    visit(ada, "Esc", "Q", "D").wait(1.6)
    lose(ada, "Space").wait(1.1).check_layout()
    bo.wait(0.3).check_layout().press("D").wait(3.5).press("Down")
    visit(ada.wait(0.1), "Esc", "Esc")
    lose(ada, "Space").wait(1.1).check_layout()
    assert ada.player.match.end.ranked and ada.player.session.rival == LONG
    assert ada.press("Enter").player.session.search


def room(open_window):
    ada, bo = join(open_window(ADA, "league"), open_window(BO))
    ada.choose("teams", "Right").choose("first_to", "Right").press("H", "O")
    for id in ("spins", "combo", "time_limit", "win_by_two", "garbage_cap", "lock_delay"):
        ada.choose(id, "Right")
    visit(ada.press("P", "S").type("Ƒŕí"), "Enter").choose("preset Ƒŕí")
    visit(ada, "D", "Esc", "Enter", "Esc")
    ada.choose(f"member {BO}", "Enter").choose("sent", "Right").choose("speed", "Right")
    visit(ada, "Esc", "H")
    visit(bo.wait(0.1), "O", "Esc").choose(f"member {ADA}", "Enter").check_layout().press("Esc")
    assert (bo.room.teams, bo.room.first_to, bo.room.options["spins"]) == (2, 2, "none")
    start_match(ada, bo)
    visit(ada, "Esc", "R", "Esc", "P", "P").wait(3.2)
    lose(bo, "Space").wait(1.1).check_layout()
    visit(ada.wait(0.1).check_layout(), "Esc", "Esc").press("K", "3").wait(0.3).check_layout()


def party(open_window):
    ada, bo = join(open_window(ADA, "modern"), open_window(LONG))
    for mode in ("climb", "boss"):
        ada.client.rooms.configure(mode=mode, options={"time_limit": 30})
        visit(ada.wait(0.2).check_layout(), "O", "Esc", "G").network.run(3.2)
        visit(bo.wait(0.1).check_layout(), "N").network.run(2.1)
        fall(clear_rows(ada.wait(0.1), 4).check_layout()).check_layout()
        ada.network.run(10)
        clear_rows(ada.wait(0.1).check_layout(), 1).check_layout()
        for window in finish(ada, bo):
            window.press("Esc")
    assert ada.press("Esc", "K", "3").wait(0.3).check_layout().player.session.rankings.entries


def beside_a_battle(open_window):
    start_match(*join(open_window(LONG), bo := open_window(BO)))
    (cy,) = join(open_window(CY))
    visit(cy.check_layout(), "Esc", "Esc", "N").wait(0.6).check_layout()
    bo.player.top_out()
    assert visit(cy.wait(0.6).check_layout(), "Esc").player.match.start.in_room


def tournament(open_window):
    ada = open_window()
    network, actions = ada.network, TournamentActions(ada.network.hub)
    actions.create("Çüþ", Configure(), Terms("knockout"))
    visit(ada.wait(0.7), "F", "Esc", "J").wait(0.7).choose("withdraw", "Enter", "Esc")
    rivals = [network.join(name) for name in (BO, CY)]
    for rival in rivals:
        rival.ask(Join("Çüþ"))
    actions.start_in_order("Çüþ", [])
    People(network.hub).announce("Þížžá")
    ada.wait(0.9).check_layout()
    for key in ("main-1-2", "main-2-1"):
        actions.correct("Çüþ", key, (1, 0), network.now)
        ada.wait(0.1)
    assert ada.wait(8).check_layout().shows(tr("You won the tournament!"))


def timed_tournaments(open_window):
    ada = open_window()
    network, actions = ada.network, TournamentActions(ada.network.hub)
    for name, format in (("Åŕé", "arena"), ("Šþŕ", "sprint")):
        actions.create(name, Configure(), Terms(format))
        for client in (ada.player, network.join(BO + name)):
            client.ask(Join(name))
        actions.start_in_order(name, [])
        if format == "sprint":
            ada.wait(0.9).check_layout().press("S")
        network.run_until(lambda: ada.player.running, most=15)
        lose(ada.wait(0.02)).wait(0.9).wait(0.9).check_layout().press("S").wait(6).check_layout()
        network.hub.tournaments.named(name).record.elapsed = 20 * 60
        ada.wait(0.9).check_layout()
        actions.delete(name, network.now)


def trouble(open_window):
    ada = open_window()
    Rooms(ada.network.hub).open(CLUB, HashedChange.slowly(Configure(password="šéš"), bytes(16)))
    visit(ada.wait(0.7), "A", "Esc", "J").type("ñö").press("Enter").type("šéš").press("Enter")
    assert visit(ada, "O", "Esc").room.name == CLUB
    ada.player.wire.hang_up()
    ada.wait(0.3).check_layout()
    ada.player.connect()
    People(ada.wait(0.3).network.hub).ban(ADA, ada.network.now)
    assert ada.wait(0.3).check_layout().shows(tr("Disconnected"))


def players(open_window):
    ada = open_window(device="Ŵíñ")
    network = ada.network
    bo = network.join(LONG, device=LONG)
    bo.ask(KeepControls(Controls(1, {"das": 90})))
    visit(ada, "U", "A", "Esc", "C", "Enter").type(LONG)
    visit(ada, "Enter").choose("claim", "Enter").wait(0.3).check_layout().type("ñ")
    visit(ada, "Enter").choose("ask", "Enter").wait(0.3).check_layout()
    Devices(network.hub).allow([1], network.now)
    visit(ada.wait(3), "U", "T", "Esc")
    ada.press("Esc")
    network.join(LONG)
    ada.wait(1.5).check_layout()
    ada.choose("choice 1", "Enter").choose(f"player {bo.session.welcome.player}", "Enter")
    visit(ada.wait(0.3), "U")
    visit(ada.choose(f"device {ada.client.session.devices[0].id}", "Enter").check_layout(), "Y")
    assert ada.wait(0.3).check_layout().shows(tr("Who is playing?"))


def worst_moves(open_window):
    ada, _ = start_match(*join(open_window(ADA), open_window(BO)))
    do_every_kind_of_puzzle(lose(ada))


def at_random(open_window):
    tour_at_random(join(open_window(ADA), open_window(BO)), seed=1, steps=200, texts=["ñ", " "])


TOURS = {
    longest_names: "Start Lobby Settings Room Game Rankings",
    newcomer: "Name Lesson",
    players: "Profile AddDevice Rename Claim Waiting Turn Confirm Notice",
    friends: "Friends Invite LocalPlayers",
    settings: "Settings",
    solo_games: "Game Rankings",
    daily: "Daily Game Confirm",
    ladder: "Ladder Game",
    ttc_import: "Prompt Imported",
    players_page: "PlayerPage",
    worst_moves: "Puzzle",
    find_a_match: "Start Game",
    room: "RoomOptions Presets Confirm Member",
    party: "Room RoomOptions Game Rankings",
    beside_a_battle: "Game",
    tournament: "Tournament",
    timed_tournaments: "Tournament Game",
    trouble: "Prompt Notice",
    at_random: "Room",
}
"""Each with the screens that it must reach."""


@pytest.mark.slow
@pytest.mark.parametrize("tour", sweep(TOURS, quick=TOURS.keys() - {party}))
def test_no_screen_draws_a_plain_word(drawn, open_window, tour):
    tour(open_window)
    assert {f"{name}Screen" for name in TOURS[tour].split()} <= {it.__name__ for it in drawn}
    assert plain_texts(set().union(*drawn.values())) == set()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_board_draws_a_plain_word(layout):
    with speaking_made_up():
        texts = [it.text for it in texts_of(Stage(*LAYOUTS[layout]).frame(0.5))]
    assert any(made_up("DOUBLE") in text for text in texts) and plain_texts(texts) == set()


def test_the_tours_reach_every_screen():
    screens = {it.__name__ for it in Screen.__subclasses__() if ".ui.screens." in it.__module__}
    assert screens == {f"{name}Screen" for names in TOURS.values() for name in names.split()}


def test_a_planted_miss_is_found(drawn, open_window, monkeypatch):
    monkeypatch.setattr(start, "rules_summary", lambda rules: rules.summary)
    assert plain_texts(open_window().texts) == {"Pieces turn about a pivot cell"}


def test_a_change_of_language_keeps_the_screen_and_the_focus(open_window):
    window = open_window().press("S", "3", "Down", "Down")
    english, focus = window.texts, window.app.screen.menu.focus
    with speaking_made_up():
        assert window.wait(0.02).shows(made_up("Palette")) and plain_texts(window.texts) == set()
        assert window.app.screen.menu.focus == focus == "music"
    assert window.wait(0.02).texts == english
