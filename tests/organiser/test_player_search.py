"""Finding players, here or not, a page at a time."""

import random

import pytest

from tetris_server.organiser.names import Names
from tetris_server.organiser.player_search import search_players


def finish(steps):
    return list(steps)[-1]


def found(network, text=""):
    return [it.name for it in finish(search_players(network.hub, text, "", 50)).players]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("", ["ada", "Émile", "Eve", "Zoë", "مريم"]),
        (" ZOE ", ["Zoë"]),
        ("é", ["Émile", "Eve", "Zoë"]),
        ("ري", ["مريم"]),
        ("e\nz", []),
        (".*", []),
    ],
)
def test_any_part_of_a_name_is_found_whatever_its_case_and_accents(network, text, names):
    for name in ("Zoë", "مريم", "Eve", "ada", "Émile"):
        network.hub.registry.make(name)
    assert found(network, text) == names


def test_a_player_is_listed_once_by_either_name_and_a_projector_never(network):
    network.join("Rude one")
    network.join("Projector", role="projector")
    network.hub.registry.make("Bob")
    Names(network.hub).rename("Rude one", "Another one", network.now)
    assert found(network) == ["Bob", "Another one"]
    assert found(network, "rude") == found(network, "another") == found(network, "one")
    bob, other = finish(search_players(network.hub, "", "", 50)).players
    assert (bob.here, other.here, other.own_name, other.renamed) == (False, True, "Rude one", True)


@pytest.mark.parametrize("size", [1, 100, 599, 600])
def test_the_pages_hold_everyone_once_and_in_order(network, size):
    names = [f"{start}{number:03}" for number in range(300) for start in "eé"]
    for name in random.Random(1).sample(names, len(names)):
        network.hub.registry.make(name)
    pages = [finish(search_players(network.hub, "", "", size))]
    while pages[-1].next and len(pages) < 6:
        pages.append(finish(search_players(network.hub, "", pages[-1].next, size)))
    assert all(page.players for page in pages)
    assert [it.name for page in pages for it in page.players] == names[: 6 * size]


def test_someone_who_goes_during_a_search_is_left_out(network):
    registry = network.hub.registry
    ada, _ = registry.make("Ada"), registry.make("Bob")
    steps = search_players(network.hub, "", "", 50)
    next(steps)
    registry.forget(ada.id)
    assert [it.name for it in finish(steps).players] == ["Bob"]
