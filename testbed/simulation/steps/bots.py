"""The built-in bots, which the server plays: duels of the ladder, and members of rooms."""

from testbed.simulation.club import HALL
from testbed.simulation.steps.play import drop_all, get_playing, host_for
from tetris_core.protocol import requests
from tetris_core.protocol.limits import VERSUS_COUNTDOWN
from tetris_server.organiser.rooms import Rooms

_LEVELS = (1, 1, 2)
"""These search least, and two of one level must be told apart."""


def play_bot(club):
    """The duel is often left in play, for other steps to meet."""
    club.give_up(tab := club.someone())
    club.tell(f"{tab} plays a bot")
    if tab.ask(requests.PlayBot(club.chance.choice(_LEVELS))) is None:
        club.happened["duels with a bot"] += 1
        club.network.run(club.chance.choice([0, VERSUS_COUNTDOWN + 0.2]))
    if tab.awake and tab.running and club.chance.random() < 0.6:
        drop_all(club, tab)
        tab.ask(requests.Join(club.chance.choice(club.rooms)))


def add_bot(club):
    level, tab = club.chance.choice(_LEVELS), club.someone()
    room = tab.session.room
    if room and (room.name == HALL or club.chance.random() < 0.2):
        is_added = club.organise(Rooms(club.hub).add_bot, room.name, level, club.now)
    else:
        club.tell(f"{(host := host_for(club, tab))} adds a bot")
        is_added = host.ask(requests.AddBot(level)) is None
    club.happened["bots added"] += is_added


def remove_bot(club):
    seen = [
        (tab, member.name)
        for tab in club.awake
        if tab.session.room
        for member in tab.session.room.members
        if member.level
    ]
    if not seen:
        return
    tab, name = club.chance.choice(seen)
    room = tab.session.room.name
    if club.chance.random() < 0.4:
        get_playing(club, club.place_of(tab))
    if room == HALL or club.chance.random() < 0.3:
        is_removed = club.organise(Rooms(club.hub).remove, room, name, club.now)
    else:
        club.tell(f"{(host := host_for(club, tab))} removes {name}")
        is_removed = host.ask(requests.Remove(name)) is None
    club.happened["bots removed"] += is_removed


def take_a_bots_name(club):
    club.tell(f"{(tab := club.someone())} takes a bot's name")
    human = club.new_human(f"Level {club.chance.choice(_LEVELS)} bot")
    newcomer = club.open_again(human, club.new_device(human))
    if newcomer.awake and tab.session.room:
        newcomer.ask(requests.Join(tab.session.room.name))


BOTS = {play_bot: 3, add_bot: 4, remove_bot: 2, take_a_bots_name: 0.5}
