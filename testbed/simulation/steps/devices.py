"""Tabs and devices: opening another, moving to another, sharing one, and coming with none."""

from testbed.simulation.checks.seats import seats_kept
from testbed.simulation.club import NAMES, TABLET
from testbed.simulation.model import Account, Code
from tetris_core.protocol import requests
from tetris_server.class_lists.class_list import Pupil
from tetris_server.organiser.devices import Devices
from tetris_server.organiser.roster import Roster
from tetris_server.players.codes import CODE_SECONDS
from tetris_server.players.secrets import token_hash


def _some_account(club):
    return club.chance.choice(club.model.wholes)


def _some_device(club, human):
    return TABLET if club.chance.random() < 0.2 else club.new_device(human)


def _short_id(token):
    return token_hash(token).hex()[:12]


def _type_code(club, human, code):
    token = _some_device(club, human)
    with seats_kept(club):
        tab = club.open(human, token, code, typed=True)
    club.happened["moves by a code"] += tab.awake
    club.go_somewhere(tab)


def second_tab(club):
    if (tab := club.someone()).token:
        with seats_kept(club):
            club.open_again(tab.human, tab.token)
            if club.chance.random() < 0.5:
                tab.close()


def second_window(club):
    """A program that has stored no id gives the name that it last had."""
    human = club.chance.choice(club.humans)
    if human.remembered:
        token, last = club.chance.choice(list(human.remembered.items()))
        with seats_kept(club):
            tab = club.open(human, token, last.name, known_as=club.chance.choice(["", last.name]))
        club.go_somewhere(tab)


def fall_asleep(club):
    club.tell(f"{(tab := club.someone())} sleeps")
    # A guest with no `resume` would otherwise wake as a second client, beside its first.
    if club.chance.random() < 0.5 or not tab.session.welcome.resume:
        tab.wire.hang_up()
    tab.wire.cut = True
    if tab.token and club.chance.random() < 0.5:
        club.open_again(tab.human, tab.token)


def wake(club):
    if asleep := [tab for tab in club.tabs if tab.asleep]:
        club.tell(f"{(tab := club.chance.choice(asleep))} wakes")
        before = club.awake
        with seats_kept(club):
            tab.connect()
        assert all(it.awake for it in before), "an old tab took the player back by itself"
        club.happened["old tabs told of a move"] += tab.fatal() == "moved"
        club.go_somewhere(tab)


def move_by_device_code(club):
    tab = club.someone()
    if tab.ask_at_once(requests.AddDevice()) is None:
        code = tab.session.device_code.code
        holder = club.hub.registry.with_code(code).id
        assert holder in tab.came_as, "a code was made for another player"
        club.model.issue(code, Code(club.model.accounts[holder], club.now + CODE_SECONDS))
        if club.chance.random() < 0.8:
            _type_code(club, tab.human, code)


def move_by_seat_code(club):
    account = _some_account(club)
    code = Devices(club.hub).seat_code(club.name_of(account.id))
    club.model.issue(code, Code(account, club.now + CODE_SECONDS))
    for _ in range(club.chance.choice([0, 1, 1, 1, 2])):
        _type_code(club, account.human, code)


def print_card(club):
    """The list names someone who has played already, or who gets a player by it."""
    human, model, roster = club.chance.choice(club.humans), club.model, Roster(club.hub)
    listed = [it for it in model.accounts.values() if it.label]
    if listed and club.chance.random() < 0.2:
        name = club.name_of(club.chance.choice(listed).id)
        club.organise(roster.replace_card, name)
        for account in listed:
            model.issue(club.hub.registry.record(account.id).listed.card, Code(account))
        return
    club.tell(f"the list gets {human.name}")
    with seats_kept(club):
        steps = roster.load([Pupil(1, *[human.name] * 3)], lambda: club.now, save=True)
        try:
            while True:
                next(steps)
        except StopIteration as done:
            (row,), _ = done.value
        person = club.hub.registry.with_code(row.code)
        account = model.accounts.get(person.id) or model.add(
            Account(person.id, human, person.own_name)
        )
        account.label = person.listed.label
        model.mark_owned(account)
        model.issue(row.code, Code(account))
    if club.chance.random() < 0.7:
        _type_code(club, human, row.code)


def use_any_code(club):
    """A card, a code that was kept for later, or one that has been used or replaced."""
    typed = [tab.asked for tab in club.tabs if tab.asked.count("-")]
    if codes := [*club.model.codes, *typed]:
        code = club.chance.choice(codes)
        known = club.model.codes.get(code)
        _type_code(club, known.account.human if known else club.someone().human, code)


def claim(club):
    """Mostly it is the player's own human who asks."""
    account = _some_account(club)
    human = account.human if club.chance.random() < 0.7 else club.chance.choice(club.humans)
    token, if_owned = _some_device(club, human), club.chance.choice(["ask"] * 5 + ["refuse"])
    tab = club.open(human, token, account.own_name, typed=True, if_owned=if_owned)
    if tab.fatal() == "asking_organiser":
        number = int(tab.session.waiting_number)
        club.claims[number] = tab, account, False
        if club.chance.random() < 0.7:
            _decide(club, number, allow=club.chance.random() < 0.85)


def decide_claim(club):
    if club.claims:
        _decide(club, club.chance.choice(list(club.claims)), allow=club.chance.random() < 0.4)


def _decide(club, number, *, allow):
    (tab, account, was_allowed), model = club.claims[number], club.model
    devices = Devices(club.hub)
    with seats_kept(club):
        action, which = (devices.allow, [number]) if allow else (devices.refuse, number)
        if not club.organise(action, which, club.now):
            return
        club.claims[number] = tab, account, allow
        if allow:
            model.add_device(account, tab.token)
            model.admit(model.whole(account.id))
            club.happened["claims allowed"] += 1
        elif was_allowed:
            model.remove_device(account.id, tab.token)
            model.cancel_codes(model.family(account.id))
            club.happened["claims undone"] += 1
    club.go_somewhere(club.open(tab.human, tab.token, tab.asked, typed=True, if_owned="refuse"))


def remove_device(club):
    tab, model = club.someone(), club.model
    if tokens := sorted({token for it in model.family(tab.player) for token in it.devices}):
        token = club.chance.choice(tokens)
        if len(tokens) == 1 and club.chance.random() < 0.7:
            return
        club.tell(f"{tab} loses {token}")
        with seats_kept(club):
            if club.chance.random() < 0.5:
                Devices(club.hub).remove(tab.session.name, _short_id(token), club.now)
            elif tab.ask_at_once(requests.RemoveDevice(_short_id(token))) not in (
                None,
                "no_player",
            ):
                return
            model.remove_device(tab.player, token)


def take_turn_at_tablet(club):
    """The next child taps their own name there, or types it."""
    for tab in club.awake:
        if tab.token == TABLET:
            club.give_up(tab)
            tab.ask(requests.Leave())
            tab.close()
    human = club.chance.choice([human for human in club.humans if human.devices])
    if TABLET in human.remembered and club.chance.random() < 0.7:
        tab = club.open_again(human, TABLET)
    else:
        name = human.name if club.chance.random() < 0.6 else club.some_name()
        tab = club.open(human, TABLET, name, typed=True)
    club.go_somewhere(tab)


def come_with_no_token(club):
    name = club.chance.choice([*NAMES, "Fay", "Fay", "Gus", "Gus", club.some_name()])
    human = next((it for it in club.humans if it.name == name and not it.devices), None)
    is_bot = name != "Fay"
    tab = club.open(human or club.new_human(name), None, name, bot=is_bot, keep_seat=is_bot)
    club.go_somewhere(tab)


def guest_goes(club):
    if guests := [tab for tab in club.awake if not tab.token]:
        club.tell(f"{(tab := club.chance.choice(guests))} goes")
        tab.ask(requests.Leave())
        tab.close()


TABS = {second_tab: 2, second_window: 1.5, fall_asleep: 2, wake: 2.5}
MOVES = {
    move_by_device_code: 1, move_by_seat_code: 1, print_card: 1, use_any_code: 1, claim: 1.5,
    decide_claim: 1, remove_device: 1,
}  # fmt: skip
TABLET_TURNS = {take_turn_at_tablet: 3}
GUESTS = {come_with_no_token: 2.5, guest_goes: 1.5}
