"""Coming, going and playing, and what a room's host does."""

from testbed.simulation.checks.fair_play import terms_of
from testbed.simulation.club import HALL
from tetris_core.engine.setup import Handicap
from tetris_core.protocol import requests
from tetris_core.protocol.limits import RESUME_SECONDS, VERSUS_COUNTDOWN
from tetris_server.organiser.rooms import Rooms
from tetris_server.rooms.room import Room


def host_for(club, tab):
    """Mostly the host of this tab's room, since a guest's commands are only refused."""
    room = tab.session.room
    hosts = [other for other in club.awake if room and other.session.name == room.host]
    return hosts[0] if hosts and club.chance.random() < 0.8 else tab


def _guest_of_a_host(club):
    """Someone in a players' room who is not its host, if there is anyone."""
    hosted = [tab for tab in club.awake if tab.session.room and tab.session.room.host]
    guests = [tab for tab in hosted if tab.session.name != tab.session.room.host]
    return club.chance.choice(guests or club.awake)


def _agree(club, tab, request):
    if tab.ask_at_once(request) is None and isinstance(room := club.place_of(tab), Room):
        club.agreed[tab.player, room] = terms_of(room)
    club.network.run(0.06)


def _open_as_another(club, tab):
    name = f"{tab.human.name} {len(club.model.accounts)}"
    return club.open(tab.human, tab.token, name, typed=True)


def come_back(club):
    here = {tab.human for tab in club.awake}
    if absent := [human for human in club.humans if human.devices and human not in here]:
        human = club.chance.choice(absent)
        club.go_somewhere(club.open_again(human, club.chance.choice(human.devices)))


def join(club):
    tab, name = club.someone(), club.chance.choice(club.rooms)
    if tab.session.room and tab.session.room.name != name:
        if tab.session.room.tournament and club.chance.random() < 0.7:
            return
        club.give_up(tab)
    club.tell(f"{tab} joins {name}")
    tab.ask(requests.Join(name, watch=club.chance.random() < 0.1))


def leave(club):
    club.give_up(tab := club.someone())
    club.tell(f"{tab} leaves")
    tab.ask(requests.Leave())


def ready(club):
    first = club.someone()
    for tab in club.awake:
        if tab is first or club.chance.random() < 0.6:
            _agree(club, tab, requests.Ready())


def _press(club, tab):
    club.pressed.add((tab.match.start.match, tab.player))
    tab.ask_at_once(requests.Press(club.chance.choice(["left", "cw", "drop"])))


def press(club):
    first = club.someone()
    for tab in club.awake:
        if tab.running and (tab is first or club.chance.random() < 0.5):
            _press(club, tab)


def drop_all(club, tab):
    club.pressed.add((tab.match.start.match, tab.player))
    for _ in range(30):
        tab.send(requests.Press("drop"))
    club.network.run(0.1)


def top_out(club):
    if playing := [tab for tab in club.awake if tab.running]:
        drop_all(club, club.chance.choice(playing))


def get_playing(club, place):
    """All of a room get ready, and wait out the countdown. Returns those who are playing."""
    if not isinstance(place, Room):
        return []
    tabs = [tab for tab in club.awake if club.place_of(tab) is place]
    if not place.live:
        for tab in tabs:
            _agree(club, tab, requests.Ready())
    if place.live and not any(tab.running for tab in tabs):
        club.network.run(VERSUS_COUNTDOWN + 0.2)
    return [tab for tab in tabs if tab.awake and tab.running]


def play_round(club):
    playing = get_playing(club, club.place_of(club.someone()))
    club.chance.shuffle(playing)
    for tab in playing[:1]:
        _press(club, tab)
    for tab in playing[1:]:
        if tab.running:
            drop_all(club, tab)


def play_alone(club):
    club.give_up(tab := club.someone())
    tab.ask(requests.Solo("modern", countdown=0))
    for _ in range(club.chance.randrange(4)):
        tab.send(requests.Press(club.chance.choice(["left", "cw", "drop"])))
    if tab.running and club.chance.random() < 0.8:
        drop_all(club, tab)
        tab.ask(requests.Join(club.chance.choice(club.rooms)))


def play_beside(club):
    """It is mostly refused to those who are in the match, and taken by the rest."""
    tab = club.someone()
    if tab.match and tab.match.start.in_room and club.chance.random() < 0.4:
        tab.session.end_solo()
        return
    _agree(club, tab, requests.Solo("classic", countdown=0, in_room=True))
    if tab.running and tab.match.start.in_room:
        club.happened["games beside a match"] += 1
        _press(club, tab)


def change_mode(club):
    mode = club.chance.choice(["climb", "boss", "endless"])
    change = requests.Configure(mode=mode, options={"time_limit": 30 * (mode != "endless")})
    _agree(club, host_for(club, _guest_of_a_host(club)), change)


def suggest_handicaps(club):
    host_for(club, club.someone()).ask(requests.SetHandicaps(club.chance.random() < 0.7))


def wait(club):
    club.network.run(club.chance.choice([0.6, 3.2, 3.2, 7]))


def wait_out_kept_seats(club):
    club.network.run(RESUME_SECONDS + 1)


def remove(club):
    """It is often in mid-match, and the one who is removed often tries again as someone else."""
    by_host = club.chance.random() < 0.5
    victim = _guest_of_a_host(club) if by_host else club.someone()
    if club.chance.random() < 0.6:
        for tab in get_playing(club, club.place_of(victim)):
            _press(club, tab)
        club.network.run(0.1)
    host, room = host_for(club, victim), club.place_of(victim)
    if not isinstance(room, Room) or room.tournament:
        return
    if by_host:
        if host.ask_at_once(requests.Remove(victim.session.name)) is not None:
            return
        club.tell(f"{host} removes {victim}")
        club.finishing.add((room.live and room.live.id, victim.player))
    else:
        assert club.organise(Rooms(club.hub).remove, room.name, victim.session.name, club.now)
    club.model.removed.setdefault(HALL if room.name == HALL else room, set()).add(victim.player)
    club.happened["removals"] += 1
    if club.chance.random() < 0.4:
        victim.close()
        _open_as_another(club, victim).ask(requests.Join(room.name))


def configure(club):
    field, values = club.chance.choice([
        ("speed", [1, 10, 20]), ("rules", ["classic", "modern"]), ("first_to", [1, 2, 3]),
        ("teams", [0, 2]), ("seats", [2, 3, 100]), ("ranked", [True, True, False]),
        ("hold_start", [False, False, True]), ("auto_start", [0, 2]),
    ])  # fmt: skip
    change = requests.Configure(**{field: club.chance.choice(values)})
    guest = _guest_of_a_host(club)
    if club.chance.random() < 0.5:
        _agree(club, guest, requests.Ready())
    _agree(club, host := host_for(club, guest), change)
    if club.chance.random() < 0.4:
        _agree(club, host, requests.Begin())


def assign(club):
    tab, handicap = _guest_of_a_host(club), Handicap(received=club.chance.choice([100, 400]))
    host_for(club, tab).ask(requests.Assign(tab.session.name, handicap=handicap))


def begin(club):
    _agree(club, host_for(club, club.someone()), requests.Begin())


def pause(club):
    tab = club.chance.choice([it for it in club.awake if it.running] or club.awake)
    for _ in range(club.chance.choice([1, 1, 3])):
        tab.ask(requests.Resume())
        tab.ask(requests.Pause())


def resume(club):
    for tab in club.awake:
        tab.ask(requests.Resume())


def reconnect(club):
    club.tell(f"{(tab := club.someone())} reconnects")
    tab.wire.hang_up()
    club.network.run(club.chance.choice([0.1, 3]))
    tab.connect()


def come_under_another_name(club):
    """The device makes a second player, while the first is still here or has just gone."""
    tab = club.someone()
    if club.chance.random() < 0.7:
        if club.chance.random() < 0.5:
            club.give_up(tab)
            tab.ask(requests.Leave())
        tab.close()
        club.network.run(0.1)
    club.go_somewhere(_open_as_another(club, tab))


def vanish(club):
    """Someone new comes while the seat is still kept."""
    club.tell(f"{(tab := club.someone())} vanishes")
    tab.close()
    club.network.run(0.1)
    for _ in range(2):
        human = club.new_human(f"Newcomer {len(club.humans)}")
        club.go_somewhere(club.open_again(human, club.new_device(human)))


ROOMS = {
    ready: 8, press: 6, top_out: 2, play_round: 4, wait: 5, join: 5, leave: 1, begin: 1.5,
    reconnect: 1, vanish: 0.5, come_under_another_name: 1, come_back: 0.5, wait_out_kept_seats: 0.1,
}  # fmt: skip
HOSTING = {remove: 1.2, configure: 3, assign: 1.5, pause: 1.5, resume: 2}
SOLOS = {play_alone: 3}
PARTIES = {change_mode: 3, play_beside: 4, suggest_handicaps: 1}
