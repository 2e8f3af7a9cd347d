"""Keeping order: bans, mutes and the door."""

from tetris_core.protocol import requests
from tetris_core.protocol.names import name_key
from tetris_server.organiser.overview import overview
from tetris_server.organiser.people import People


def ban(club):
    tab, model = club.someone(), club.model
    account = model.accounts.get(tab.player)
    if tab.token or not account:
        assert club.organise(People(club.hub).ban, tab.session.name, club.now)
        if account:
            account.banned = True
        else:
            model.banned_guests.add((tab.address, name_key(tab.asked)))


def unban(club):
    if banned := [it for it in club.model.accounts.values() if it.banned]:
        account = club.chance.choice(banned)
        assert club.organise(People(club.hub).unban, club.name_of(account.id), club.now)
        for it in club.model.family(account.id):
            it.banned = False


def mute(club):
    account, people = club.chance.choice(club.model.wholes), People(club.hub)
    if club.model.is_muted(account.id):
        assert club.organise(people.unmute, club.name_of(account.id))
        for it in club.model.family(account.id):
            it.muted = False
    else:
        account.muted = club.organise(people.mute, club.name_of(account.id))


def chat(club):
    for tab in club.awake:
        # One whom the host has removed finishes the match in silence.
        seats = {(tab.match and tab.match.id, id) for id in club.model.kin(tab.player)}
        if tab.session.room and seats.isdisjoint(club.finishing):
            is_muted = tab.ask_at_once(requests.Say("hello")) == "muted"
            assert is_muted == club.model.is_muted(tab.player), f"a mute lost its player: {tab}"


def stop_listening(club):
    tab, other = club.someone(), club.someone()
    if tab is not other:
        tab.ask(requests.Mute(other.session.name, muted=club.chance.random() < 0.8))


def work_door(club):
    model, hub = club.model, club.hub
    if model.admitted is None:
        entrants = {it.person for cup in hub.tournaments for it in cup.record.entrants}
        model.admitted = entrants | {row.id for row in overview(hub, [], club.now).players}
        club.organise(People(hub).close_door)
    else:
        model.admitted = None
        club.organise(People(hub).open_door)


def knock(club):
    """Two newcomers wait under one name, and the organiser chooses one of them."""
    if club.model.admitted is None:
        return
    name, tabs = club.some_name(), []
    for _ in range(2):
        human = club.new_human(name)
        tabs.append(club.open(human, club.new_device(human), name, typed=True))
    chosen = club.chance.choice(tabs)
    if chosen.fatal() == "door_closed":
        assert club.organise(People(club.hub).admit, name, int(chosen.session.waiting_number))
        club.model.admit(chosen.token)
        club.happened["admissions"] += 1
        for tab in tabs:
            club.go_somewhere(club.open(tab.human, tab.token, name, typed=True))


ORDER = {ban: 0.7, unban: 1, mute: 1, chat: 1.5, stop_listening: 1.5, work_door: 1, knock: 1}
