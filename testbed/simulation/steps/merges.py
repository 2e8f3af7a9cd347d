"""Becoming two players by accident, and the organiser's merges, right and wrong, and undos."""

from testbed.simulation.checks.names import note_numbering
from testbed.simulation.checks.seats import scores_kept
from testbed.simulation.steps.naming import ask_for_name
from testbed.simulation.steps.organised import crash
from tetris_core.protocol.names import name_key
from tetris_server.organiser.merges import Merges


def _file_or_crash(club):
    """The results follow in a transaction of their own, which a crash may come before."""
    if club.chance.random() < 0.1:
        crash(club)
    else:
        club.file_merges()


def become_two(club):
    """Someone types their name on a new phone, and takes the number. It may be seen at once."""
    old, accounts = club.someone(), club.model.accounts
    if club.chance.random() < 0.6:
        old.wire.hang_up()
    new = club.open(old.human, club.new_device(old.human), old.human.name, typed=True)
    club.go_somewhere(new)
    if old.token and new.awake and club.chance.random() < 0.5:
        pair = club.chance.sample([accounts[old.player], accounts[new.player]], 2)
        if _merge(club, *pair):
            _file_or_crash(club)


def take_name_of_part(club):
    merged = [tab for tab in club.awake if len(club.model.family(tab.player)) > 1]
    if merged:
        tab = club.chance.choice(merged)
        name = club.chance.choice(club.model.family(tab.player)).own_name
        ask_for_name(club, tab, club.chance.choice([name, name.replace("e", "\u0435")]))


def _some_pair(club):
    """Mostly two of one human, or two who are here, since those have seats to lose."""
    wholes, here = club.model.wholes, {tab.player for tab in club.awake}
    pairs = [(part, whole) for part in wholes for whole in wholes if part is not whole]
    right = [(part, whole) for part, whole in pairs if part.human is whole.human]
    present = [(part, whole) for part, whole in pairs if {part.id, whole.id} <= here]
    return club.chance.choice(club.chance.choice([right, right, present, pairs]) or pairs or [()])


def _is_connected(club, id):
    return any(club.model.whole(tab.player) == club.model.whole(id) for tab in club.awake)


def _merge(club, part, whole):
    names = club.name_of(part.id), club.name_of(whole.id)
    was_connected = _is_connected(club, part.id) or _is_connected(club, whole.id)
    has_sleeper = any(tab.asleep for tab in club.tabs)
    with scores_kept(club):
        if not club.organise(Merges(club.hub).merge, *names, club.now):
            return False
        club.model.merge(part, whole)
    # For a moment the server cannot tell a tab that sleeps from one that is awake.
    assert _is_connected(club, whole.id) == was_connected or has_sleeper, "a merge cut both off"
    club.happened["right merges" if part.human is whole.human else "wrong merges"] += 1
    club.happened["chains"] += any(it.merged_into is part for it in club.model.accounts.values())
    return True


def _undo(club, part):
    registry = club.hub.registry
    name, parts = registry.record(part.id).name, list(registry.merged)
    with scores_kept(club):
        if not club.organise(Merges(club.hub).undo, name, club.now):
            return False
        (undone,) = (it for it in parts if not it.merged_into)
        part = club.model.accounts[undone.id]
        assert name_key(name) in part.past_names, "another merge was undone"
        family = club.model.family(part.id)
        part.merged_into = None
        note_numbering(club, family, part)
    club.happened["merges undone"] += 1
    return True


def merge(club):
    if (pair := _some_pair(club)) and _merge(club, *pair):
        _file_or_crash(club)


def undo_merge(club):
    parts = [it for it in club.model.accounts.values() if it.merged_into]
    if parts and _undo(club, club.chance.choice(parts)):
        _file_or_crash(club)


def merge_and_undo_at_once(club):
    if pair := _some_pair(club):
        with scores_kept(club):
            if _merge(club, *pair):
                club.file_merges()
                _undo(club, pair[0])
        club.file_merges()


MERGES = {become_two: 2, merge: 3, undo_merge: 2.5, merge_and_undo_at_once: 1, take_name_of_part: 1}
