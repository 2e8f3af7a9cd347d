"""Changing names: by the player, by the organiser, and by the policy."""

from itertools import islice

from testbed.simulation.checks.seats import seats_kept
from testbed.simulation.model import Account
from testbed.simulation.steps.organised import crash
from tetris_core.protocol import requests
from tetris_server.organiser.names import Names


def ask_for_name(club, tab, name):
    with seats_kept(club):
        refusal = tab.ask_at_once(requests.Rename(name))
        club.tell(f"{tab} asks to be {name!r}: {refusal}")
        if refusal is None:
            club.model.accounts[tab.player].own_name = name
            club.happened["renames"] += 1


def rename(club):
    ask_for_name(club, club.someone(), club.some_name())


def swap_names(club):
    if len(club.awake) > 1:
        first, second = club.chance.sample(club.awake, 2)
        names = first.session.name, second.session.name
        for tab, name in (first, "In between"), (second, names[0]), (first, names[1]):
            ask_for_name(club, tab, name)


def give_name(club):
    model, tab = club.model, club.someone()
    id = tab.player if club.chance.random() < 0.7 else club.chance.choice(model.wholes).id
    own_name = club.hub.registry.get(id).own_name
    name = club.some_name() if club.chance.random() < 0.7 else None
    with seats_kept(club):
        if club.organise(Names(club.hub).rename, club.name_of(id), name, club.now):
            account = model.accounts.get(id) or model.add(
                Account(id, tab.human, own_name, free=True)
            )
            account.given_name = name or club.answer
            club.happened["names given"] += 1


def take_name_back(club):
    if renamed := [it for it in club.model.wholes if it.given_name]:
        account = club.chance.choice(renamed)
        with seats_kept(club):
            assert club.organise(Names(club.hub).undo_rename, account.given_name, club.now)
            account.given_name = None


def change_policy(club):
    model = club.model
    model.policy = club.chance.choice(["any"] * 4 + ["approved", "nicknames"] * 2 + ["class_list"])
    model.blocked = club.chance.choice([(), ("rude",)])
    club.tell(f"the policy is {model.policy}, without {model.blocked}")
    steps = Names(club.hub).change_policy(model.policy, model.blocked, lambda: club.now)
    is_cut_short = club.chance.random() < 0.15
    with seats_kept(club):
        list(islice(steps, club.chance.randint(1, 5) if is_cut_short else None))
    if is_cut_short:
        crash(club)


def approve(club):
    name, approved = club.chance.choice(club.model.wholes).own_name, club.chance.random() < 0.8
    with seats_kept(club):
        club.organise(Names(club.hub).set_approved, name, approved, club.now)


RENAMES = {rename: 3, swap_names: 0.7, give_name: 1.5, take_name_back: 1}
POLICIES = {change_policy: 1.5, approve: 1}
