"""Each player has the name that they should, nobody shares one, and a restart would agree."""

from itertools import combinations

from tetris_core.protocol.names import name_key
from tetris_server.players.documents import Documents
from tetris_server.players.look_alikes import skeletons
from tetris_server.players.registry import Registry
from tetris_server.players.secrets import token_hash


def check(club):
    _check_against_model(club)
    _check_distinct(club)
    _check_against_stored(club)


def note_numbering(club, family, part):
    """After an undo, a name that is now on both sides gets a number on the side that has left."""
    model, record = club.model, club.hub.registry.record
    leaving = model.family(part.id)
    staying = [name for it in family if it not in leaving for name in record(it.id).names]
    for account in leaving:
        person = record(account.id)
        now = {
            "own_name": person.own_name,
            "given_name": person.name,
            "label": person.listed and person.listed.label,
        }
        for field, name in now.items():
            if (old := getattr(account, field)) and _clash([old], staying):
                setattr(account, field, name)


def _clash(names, others):
    same = {*map(name_key, names)} & {*map(name_key, others)}
    return same or {*skeletons(names)} & {*skeletons(others)}


def _check_against_model(club):
    model, registry = club.model, club.hub.registry
    for account in model.accounts.values():
        person = registry.record(account.id)
        assert registry.whole(person).id == model.whole(account.id), "the merges are others"
        assert person.own_name == account.own_name, f"{account.own_name} has lost their name"
        hashes = {token_hash(token).hex() for token in account.devices}
        assert set(person.devices) == hashes, f"{account.own_name} has other devices"
        account.past_names |= {name_key(person.name), name_key(person.own_name)}
        if account.merged_into:
            continue
        if account.given_name:
            assert person.name == account.given_name, f"{account.own_name} has lost their name"
        elif model.policy == "nicknames":
            assert person.name == person.nickname, f"{account.own_name} has no nickname"
        elif model.policy == "any" and not model.blocked:
            assert person.name == account.own_name, f"{account.own_name} has lost their name"


def _check_distinct(club):
    names = {}
    for person in club.hub.registry:
        names.setdefault(club.model.whole(person.id), []).extend(person.names)
    forms = [(it, {*map(name_key, it)}, {*skeletons(it)}) for it in names.values()]
    for (one, keys, looks), (other, other_keys, other_looks) in combinations(forms, 2):
        assert not (keys & other_keys or looks & other_looks), f"two have one name: {one}, {other}"


def _check_against_stored(club):
    live = club.hub.registry
    fresh = Registry(Documents(dict(club.network.documents)), None, None)
    guests = [person for person in live if live.is_guest(person)]
    fresh._index(guests)
    for one, other in zip(_indexes(live), _indexes(fresh), strict=True):
        assert one == other, f"a restart would change the registry: {one} against {other}"


def _indexes(registry):
    names = registry.names
    return (
        {it.id: (it.names, it.devices, it.merged_into, it.parts, it.free) for it in registry},
        {it.id: (it.former, it.asked, it.code, it.listed, it.approved) for it in registry},
        {key: names.holder_of(key).id for key in names.all_keys()},
        dict(names._skeletons),
        {device: sorted(it.id for it in held) for device, held in registry._by_device.items()},
        {code: it.id for code, it in registry._by_code.items()},
        {it.id for it in registry.renamed},
        {it.id for it in registry.merged},
    )
