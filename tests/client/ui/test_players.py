"""A player is one person, in any window, on any device and under any name."""

import json

import pytest

from testbed.network import Network
from tests.client.ui.computers import CLUB, OTHER, Servers
from tests.client.ui.headless_window import lose, start_match
from tests.client.ui.test_look import pieces_of
from tetris_client.net.address_book import AddressBook
from tetris_client.net.identity import Identity
from tetris_client.ui.kit.qr_code import QrCode
from tetris_core.protocol import events, requests
from tetris_server.organiser.devices import Devices
from tetris_server.organiser.names import Names
from tetris_server.organiser.people import People
from tetris_server.players.person import Listed

VISITOR = Identity("Calm Fox", role="visitor")


@pytest.fixture
def servers(network, monkeypatch):
    return Servers(monkeypatch, {CLUB: network, OTHER: Network(seed=2)})


@pytest.fixture
def newcomer(servers, tmp_path):
    return lambda folder="laptop": servers.open(tmp_path / folder, identity=VISITOR)


@pytest.fixture
def ada(newcomer):
    return newcomer().answer("Ada")


@pytest.fixture
def reopen(servers, tmp_path):
    return lambda *arguments, **options: servers.open(tmp_path / "laptop", *arguments, **options)


def stored(tmp_path):
    return (tmp_path / "laptop" / "servers.json").read_text()


def code_of(network, phone):
    phone.ask(requests.AddDevice())
    return phone.session.device_code.code


def set_policy(network, choice):
    list(Names(network.hub).change_policy(choice, (), lambda: network.now))


def with_bob(ada, newcomer):
    bob = newcomer("desktop").answer("Bob")
    for window in (ada, bob):
        window.client.join("club")
        window.wait(0.2)
    return bob


def rename(window, name):
    return window.press("U", "C").answer(name)


# A second window


def test_a_second_window_takes_the_seat_and_the_first_takes_it_back_only_when_asked(
    ada, newcomer, reopen
):
    start_match(ada, with_bob(ada, newcomer))
    match, second = ada.player.match.id, reopen()
    assert second.name == "Ada" and second.player.running and second.player.match.id == match
    assert ada.wait(5).shows("Playing somewhere else") and second.wait(0.1).player.online
    assert ada.press("Pad A").wait(0.5).player.match.id == match and ada.player.running
    assert second.wait(0.1).shows("Play here")


def test_a_window_with_another_name_is_another_player_for_that_run_only(ada, reopen):
    bob = reopen("Bob")
    assert bob.name == "Bob" and ada.wait(0.2).screen == "Start"
    ada.quit()
    assert reopen().id == ada.id and reopen("bob").id == bob.id


def test_a_projector_leaves_the_player_alone_and_goes_back_when_its_room_does(ada, reopen):
    ada.client.join("club")
    projector = reopen(identity=Identity("Projector", role="projector"))
    projector.client.join("club", watch=True)
    assert projector.wait(0.3).room and ada.wait(0.1).screen == "Room"
    ada.client.leave()
    assert not projector.wait(1).room
    ada.client.join("club")
    assert projector.wait(1.5).room.host == "Ada"


# A name that is someone else's


def test_a_newcomer_makes_no_player_until_they_answer(newcomer, network):
    window = newcomer()
    assert not [it for it in network.hub.registry if it.devices]
    assert window.answer("Ada").screen == "Start"
    assert [it.name for it in window.client.session.welcome.players] == ["Ada"]


def test_a_code_proves_a_name_and_lasts_through_a_restart(newcomer, network, reopen, tmp_path):
    phone = network.join("Maya")
    window, code = newcomer().answer("Maya"), code_of(network, phone)
    assert window.shows("Is that you?")
    assert window.answer("Maya").shows("A code has some letters")
    assert window.answer("BCDF-234").shows("wrong, used or too old") and window.screen == "Claim"
    assert window.answer(code.lower()).id == phone.session.welcome.player
    assert phone.fatal() == "moved" and code not in stored(tmp_path).upper()
    network.crash([window.player])
    assert window.wait(0.3).name == "Maya"
    window.quit()
    assert reopen().id == phone.session.welcome.player


@pytest.mark.parametrize("form", ["{}", "http://192.0.2.1:7420/#code={}"])
def test_a_code_is_never_a_name(newcomer, network, reopen, tmp_path, form):
    code = code_of(network, network.join("Maya"))
    window = newcomer().answer(form.format(code))
    assert window.name == "Maya" and window.go_to(OTHER).name == "Calm Fox"
    assert code not in stored(tmp_path) and reopen().name == "Maya"
    late = newcomer("desktop").answer(form.format(code))
    assert late.shows("wrong, used or too old") and not late.client.server.is_player


def test_a_pasted_link_joins_its_server_as_its_player(ada, servers):
    other = servers.networks[OTHER]
    link = f"http://{OTHER}/#code={code_of(other, other.join('Ada L'))}"
    assert ada.press("C").type(link).press("Enter").wait(0.5).name == "Ada L"
    assert ada.client.server.connector.book.recent[0] == str(OTHER)
    assert ada.go_to(CLUB).name == "Ada" and ada.go_to(OTHER).name == "Ada L"


def test_a_pasted_link_leads_to_its_room_once(ada, servers):
    ada.press("C").type(f"http://{OTHER}/?room=Year+6&rules=league").press("Enter").wait(0.5)
    room = ada.client.session.room
    assert (ada.client.server.address, room.name, room.rules) == (OTHER, "Year 6", "league")
    ada.client.leave()
    assert ada.wait(0.5).screen == "Start"


def test_one_who_asks_the_organiser_shows_a_number_and_gets_in_by_themselves(newcomer, network):
    phone = network.join("Maya")
    window = newcomer().answer("Maya").press("Pad Down").choose("ask", "Pad A").wait(6)
    (claim,) = network.hub.claims.current(network.now)
    assert window.screen == "Waiting" and str(claim.number) in window.texts
    Devices(network.hub).allow([claim.number], network.now)
    assert window.wait(3).id == phone.session.welcome.player and window.screen == "Start"


def test_a_refused_request_leads_back_to_the_question_and_to_another_name(newcomer, network):
    network.join("Maya")
    window = newcomer().answer("Maya").choose("ask", "Enter").wait(0.3)
    Devices(network.hub).refuse(1, network.now)
    assert window.wait(3).shows("says that you are not Maya")
    assert window.choose("another", "Enter").answer("Maya B").name == "Maya B"


def test_a_namesake_gets_a_number_here_and_keeps_their_name_elsewhere(newcomer, network, reopen):
    network.join("Maya")
    window = newcomer().answer("Maya").choose("namesake", "Enter").wait(0.3)
    assert window.name == "Maya 2" and window.go_to(OTHER).name == "Maya"
    assert reopen().name == reopen("Maya").name == "Maya 2"


def test_a_numbered_player_can_still_ask_to_be_the_first(newcomer, network):
    network.join("Maya")
    window = newcomer().answer("Maya").choose("namesake", "Enter").wait(0.3)
    assert window.press("U", "T").answer("Maya").screen == "Claim"


@pytest.mark.parametrize("text", ["BCDF-23", "bcdlf 234", "BCD-FGO-234"])
def test_a_code_with_a_mistake_in_it_is_no_name(ada, text):
    assert ada.press("U", "T").answer(text).shows("check each letter")
    assert ada.press("Esc", "C").answer(text).shows("check each letter") and ada.name == "Ada"


def test_giving_up_on_another_server_leaves_the_player_where_they_were(ada, servers):
    servers.networks[OTHER].join("Ada")
    assert ada.go_to(OTHER).screen == "Claim"
    assert ada.press("Pad B").screen == "Start" and ada.client.server.address == CLUB


def test_the_closed_door_shows_a_number_and_the_room_is_joined_once_admitted(network, reopen):
    People(network.hub).close_door()
    window = reopen("Ada")
    window.client.on_entry(lambda: window.client.join("club"))
    (waiting,) = network.hub.moderation.waiting.values()
    assert str(waiting.number) in window.wait(4).texts
    People(network.hub).admit("Ada", waiting.number)
    assert window.wait(3.5).room.name == "club"


def test_one_who_waits_at_the_door_goes_on_through_a_restart_with_a_new_number(network, reopen):
    People(network.hub).close_door()
    network.join("Bob")
    window = reopen("Ada")
    assert "2" in window.wait(1).texts
    network.hub.close_all(network.now)
    network.crash([])
    assert "1" in window.wait(4).texts
    People(network.hub).admit("Ada", 1)
    assert window.wait(3.5).client.session.name == "Ada"


def test_one_who_is_banned_while_waiting_is_told_and_stops_asking(network, ada, servers):
    other = servers.networks[OTHER]
    ada.go_to(OTHER).go_to(CLUB)
    other.hub.moderation.orders.door_closed = True
    assert ada.go_to(OTHER).screen == "Waiting"
    People(other.hub).ban("Ada", other.now)
    assert ada.wait(3).shows("has banned you") and ada.screen == "Start"


# Taking turns


def test_someone_else_takes_a_turn_and_each_keeps_their_own_player(ada, reopen):
    first = ada.id
    assert ada.press("U", "T").answer("Bob").screen == "Start" and ada.id != first
    assert ada.go_to(OTHER).name == "Bob"
    ada.go_to(CLUB).press("U", "T").choose(f"player {first}", "Pad A").wait(0.3)
    assert ada.id == first and ada.go_to(OTHER).name == "Ada"
    assert reopen().id == first


def test_a_turn_by_code_does_not_take_over_the_name_on_the_command_line(ada, network, reopen):
    first = ada.id
    ada.press("U", "T").answer(code_of(network, network.join("Maya")))
    assert reopen().name == "Maya" and reopen("Ada").id == first


def test_those_who_share_a_window_take_turns_and_are_asked_like_anyone(ada, network):
    phone = network.join("Zoë")
    ada.press("T").wait(0.3).choose("name 2", "Enter").answer("Zoë")
    assert ada.screen == "Claim" and ada.answer(code_of(network, phone)).screen == "LocalPlayers"
    ada.press("Esc", "T").wait(0.3)
    assert [player.name for player in ada.client.local_players] == ["Ada", "Zoë"]


def test_a_second_place_cannot_stay_the_first_player(ada):
    ada.client.session.send(requests.AddDevice())
    code = ada.press("T").wait(0.3).client.session.device_code.code
    assert ada.choose("name 2", "Enter").answer(code).shows("playing at this computer already")
    ada.wait(1.1).press("Enter").wait(0.5).press("K").wait(0.5)
    assert [player.name for player in ada.client.local_players] == ["Ada", "Player 2"]


# Changing a name


def test_a_lone_hosts_new_name_changes_nothing_else(ada, network):
    ada.client.join("club", password="sesame")
    ada.wait(0.2).client.rooms.configure(first_to=3)
    ada.client.rooms.say("hello")
    link = ada.wait(0.2).client.server.link
    assert rename(ada, "Addy").screen == "Profile" and ada.client.server.link is link
    assert (ada.room.host, ada.room.locked, ada.room.first_to) == ("Addy", True, 3)
    assert [(line.name, line.text) for line in ada.client.session.chat] == [("Addy", "hello")]


def test_a_rename_shows_in_others_lines_results_and_mutes_and_reopens_no_results(ada, newcomer):
    bob = with_bob(ada, newcomer)
    ada.client.rooms.say("hello")
    start_match(ada, bob)
    lose(bob).wait(1.2).client.session.send(requests.Mute("Ada"))
    rename(ada.wait(1.2).press("Esc"), "Addy").press("Esc")
    assert ada.screen == "Room" and bob.wait(0.1).client.session.muted == ("Addy",)
    assert [line.name for line in bob.client.session.chat] == ["Addy"]
    assert bob.shows("Addy") and not bob.shows("Ada")


def test_the_organisers_name_for_a_player_in_a_match_stays_on_that_server(
    ada, newcomer, network, reopen
):
    bob = newcomer("desktop").answer("Bob")
    ada.client.play_versus()
    bob.wait(0.3).client.join("Ada")
    start_match(ada, bob.wait(0.3))
    Names(network.hub).rename("Ada", "Brave Otter", network.now)
    for _ in range(20):
        assert ada.wait(0.02).screen == bob.wait(0.02).screen == "Game"
    assert ada.shows("The organiser has chosen your name") and ada.player.running
    assert ada.go_to(OTHER).name == "Ada"
    again = reopen().press("U")
    assert again.name == "Brave Otter" and not again.shows("Change your name")
    again.quit()
    Names(network.hub).undo_rename("Brave Otter", network.now)
    assert reopen().press("U").shows("Change your name") and reopen().name == "Ada"


def test_a_rename_on_one_server_keeps_the_player_on_another(ada, reopen):
    there = ada.go_to(OTHER).id
    rename(ada.go_to(CLUB), "Addy")
    assert ada.client.server.connector.book.name == "Addy"
    assert (reopen(address=OTHER).id, reopen().name) == (there, "Addy")


def test_the_last_releases_file_leads_to_the_same_players_even_after_a_rename(
    servers, reopen, tmp_path
):
    tokens = {f"server-id {address}": f"the token for {address}" for address in (CLUB, OTHER)}
    servers.networks[CLUB].join("Ada")
    before = [
        servers.networks[address].join("Ada", token=token).session.welcome
        for address, token in zip((CLUB, OTHER), tokens.values(), strict=True)
    ]
    (tmp_path / "laptop").mkdir()
    book = {"version": 1, "name": "Ada", "recent": [], "tokens": tokens}
    (tmp_path / "laptop" / "servers.json").write_text(json.dumps(book))
    assert (reopen().id, before[0].name) == (before[0].player, "Ada 2")
    AddressBook(tmp_path / "laptop" / "servers.json").pass_on("Ada", "Addy")
    assert reopen("Addy", OTHER).id == before[1].player
    assert json.loads(stored(tmp_path))["version"] == 2


def test_a_taken_name_is_explained_and_can_be_claimed(ada, network):
    network.join("Maya")
    assert rename(ada, "Maya").shows("Someone else has that name") and ada.name == "Ada"
    assert ada.choose("claim", "Enter").wait(0.3).screen == "Claim"


@pytest.mark.parametrize(
    ("policy", "before", "after", "can_rename"),
    [
        ("approved", "until the organiser has seen yours", "until the organiser has seen", True),
        ("nicknames", "Only the organiser sees your own", "Everyone has a made-up name", False),
    ],
)
def test_a_made_up_name_is_explained_and_stays_on_its_server(
    newcomer, network, policy, before, after, can_rename
):
    set_policy(network, policy)
    window = newcomer()
    assert before in " ".join(window.texts)
    assert window.answer("Ada").name != "Ada" and window.wait(6).press("U").shows(after)
    assert window.shows("Change your name") == can_rename
    assert window.go_to(OTHER).name == "Ada"


def test_a_class_list_offers_only_the_ways_in_that_work(newcomer, network):
    registry = network.hub.registry
    card = registry.issue_card(registry.make("Ada L"), Listed("Ada Lovelace", "Ada L"))
    set_policy(network, "class_list")
    window = newcomer()
    assert not window.shows("Skip") and window.press("Esc").shows("the code on your card")
    assert window.answer("Cy").shows("Only the class can play here")
    assert window.answer("Ada L").screen == "Claim" and not window.shows("I am another")
    assert window.answer(card).press("U").shows("comes from the class list")


# Devices and badges


def test_a_device_is_added_by_a_link_that_it_can_reach_and_is_then_removed(
    ada, network, monkeypatch
):
    links = []
    monkeypatch.setattr(QrCode, "draw", lambda qr_code, *_: links.append(qr_code.link))
    code = ada.press("U", "A").client.session.device_code.code
    assert code in ada.texts and links[-1] == f"http://192.0.2.1:7420/#code={code}"
    network.join(code, token="the token of a phone", device="iPhone, Safari")
    ada.wait(1.2).press("Enter").wait(0.5).press("U").wait(0.2)
    here, phone = ada.client.session.devices
    assert here.label.endswith("the game's window") and ada.shows("iPhone, Safari")
    assert ada.choose(f"device {phone.id}", "Pad A").shows("you will need a code")
    assert not ada.press("Pad Left", "Pad A").wait(0.2).shows("iPhone, Safari")


def test_no_qr_code_leads_to_loopback_and_an_old_code_is_withdrawn(open_client, monkeypatch):
    window, links = open_client().wait(0.2), []
    monkeypatch.setattr(QrCode, "draw", lambda qr_code, *_: links.append(qr_code.link))
    code = window.press("U", "A").client.session.device_code.code
    assert code in window.texts and not links
    window.client.session.shared = events.Shared(("192.0.2.7:7420",), ("http://192.0.2.7:7420/",))
    assert window.wait(0.1) and links[-1] == f"http://192.0.2.7:7420/#code={code}"
    window.network.run(601)
    assert code not in window.wait(0.1).texts and window.shows("too old now")
    assert window.press("N").client.session.device_code.code in window.texts


@pytest.mark.parametrize("is_open", [True, False])
def test_a_player_who_is_taken_off_the_device_is_forgotten_by_it(
    ada, network, reopen, tmp_path, is_open
):
    bob = reopen("Bob")
    bob.quit()
    device, player = ada.press("U").client.session.devices[0].id, ada.id
    if not is_open:
        ada.quit()
    Devices(network.hub).remove("Ada", device, network.now)
    window = ada.wait(0.5) if is_open else reopen()
    assert window.shows("no longer on this device") and player not in stored(tmp_path)
    assert window.choose(f"player {bob.id}", "Enter").wait(0.3).name == "Bob"


def test_a_badge_is_seen_by_others_however_fast_it_is_chosen(ada, newcomer):
    bob = with_bob(ada, newcomer)
    ada.press("U")
    for kind in "IOTSZJL" * 2:
        ada.choose(f"colour {kind}", "Enter")
    assert ada.choose("shape T", "Enter").wait(1.2).player.session.refusal is None
    assert bob.wait(0.1).app.badges["Ada"] == "TL" and "L" in pieces_of(bob.canvas, badges=True)
    assert not ada.player.received(events.Error)


def test_a_badge_is_in_the_list_of_rooms_and_in_the_rankings(ada, network):
    bob, cy = network.solo(name="Bob"), network.join("Cy")
    bob.top_out()
    cy.ask(requests.Join("club"))
    bob.ask(requests.SetBadge("SZ"))
    cy.ask(requests.SetBadge("JL"))
    badges = ada.wait(1).press("K").wait(0.3).app.badges
    assert (badges["Bob"], badges["Cy"]) == ("SZ", "JL") and "Z" in pieces_of(ada.canvas, True)
