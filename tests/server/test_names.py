"""Names that look alike, and what a name can cost."""

import unicodedata

import pytest

from testbed.memory_archive import empty_registry
from testbed.network import Network
from tetris_core.protocol.names import name_key, tidy_name
from tetris_server.players import name_index
from tetris_server.players.person import Device
from tetris_server.players.secrets import token_hash

CYRILLIC_ADA = "\u0410da"
LOOK_ALIKES = [
    ("Ada", "Ada\u200d"),
    ("Ada", "A\u200cda"),
    ("Ada", "Ada \u200d"),
    ("Ada", "Ada\ufe0f"),
    ("Ada", "Ad\u034fa"),
    ("សុខ", "សុខ\u200b"),
    ("Ada", CYRILLIC_ADA),
    ("Ada", "\u0430da"),
    ("Ada", "\u0391d\uff41"),
    ("Bob", "\u0412ob"),
    ("Bob", "B0b"),
    ("Ian", "lan"),
    ("Alice", "Ali\u03f2e"),
    ("\u0639\u0644\u0649", "\u0639\u0644\u06cc"),
    ("Tom", "Torn"),
    ("\u0412\u0435\u0440\u0430", "Bepa"),
    ("Zoë", "Zo\u0451"),
    ("\u30ab\u30a4", "\u529b\u30a4"),
]
HONEST = [
    "Zoe", "Zoë", "Zoé", "Ada", "Ada L", "AdaL", "Ada2", "Ali", "All", "Дарья", "Дария", "Νίκος",
    "ゆき", "ユキ", "名前", "민준", "민준이", "عمر", "عمرو", "שרה", "नमस्ते", "می\u200cرود", "Çağla",
    "Nguyễn", "Nguyên", "สมชาย", "👩\u200d💻", "❤️",
]  # fmt: skip


def join(network, wanted, token=None):
    """The name that a client is given. One with a token leaves again."""
    client = network.join(wanted, token=token and token.ljust(16), pings=False)
    if token:
        client.wire.hang_up()
        network.run(0.01)
    return client.session.name


def with_stored(*names):
    """A server that has these names, each owned by a token that is the name in small letters."""
    network = Network()
    for name in names:
        device = token_hash(name.lower().ljust(16)).hex()
        person = network.hub.registry.make("unnamed")
        with network.hub.registry.changing(person):
            person.name, person.devices = name, {device: Device()}
    network.crash([])
    return network


@pytest.mark.parametrize("pair", LOOK_ALIKES + [pair[::-1] for pair in LOOK_ALIKES], ids=ascii)
def test_a_look_alike_of_an_owned_name_is_numbered_while_its_owner_is_away(network, pair):
    first, second = map(tidy_name, pair)
    join(network, first, "hers")
    assert join(network, second, "his") == f"{second} 2"
    assert join(network, first, "hers") == first


def test_a_name_with_no_owner_is_guarded_while_it_is_in_use_and_then_forgotten(network):
    assert [join(network, name) for name in ("Ada", CYRILLIC_ADA)] == ["Ada", f"{CYRILLIC_ADA} 2"]
    assert join(network, "Ada") == "Ada 3"
    for peer in list(network.hub.peers):
        network.hub.disconnect(peer, network.now)
    assert not list(network.hub.registry) and not network.hub.registry.names._skeletons
    assert join(network, CYRILLIC_ADA) == CYRILLIC_ADA


def test_honest_names_in_any_script_stay_as_they_are(network):
    assert [join(network, name, token=name) for name in HONEST] == HONEST


def test_stored_names_keep_their_owners_even_if_they_look_alike():
    network = with_stored("Ada", CYRILLIC_ADA)
    names = ["Ada", CYRILLIC_ADA]
    assert [join(network, name, name.lower()) for name in names] == names
    assert join(network, "\u0391da", "a third") == "\u0391da 2"


def test_a_name_that_was_stored_in_small_letters_takes_its_owners_spelling_once():
    network = with_stored("ian")
    assert join(network, "\u0456an") == "\u0456an 2"
    assert [join(network, name, "ian") for name in ("Ian", "IAN")] == ["Ian", "Ian"]


def test_an_owner_cannot_change_case_into_a_look_alike():
    assert join(with_stored("Alice", "aiice"), "AIice", "aiice") == "aiice"


def test_a_released_name_is_the_next_askers_and_no_longer_its_owners(network):
    join(network, "Ada", "hers")
    network.hub.registry.release(["ada"])
    assert [join(network, "Ada", token) for token in ("his", "hers")] == ["Ada", "Ada 2"]


@pytest.mark.slow
def test_a_crowd_of_look_alikes_costs_a_newcomer_only_a_few_skeletons(monkeypatch):
    registry, calls, skeleton = empty_registry(), [], name_index.skeleton
    crowd = {registry.make("\ufdfa" * 23 + "Aa\u0410"[n % 3]).name for n in range(600)}
    monkeypatch.setattr(name_index, "skeleton", lambda name: calls.append(name) or skeleton(name))
    name = registry.free_name("\ufdfa" * 23 + "A")
    assert len(calls) < 12 and name == tidy_name(name)
    assert len({skeleton(name) for name in {*crowd, name}}) == 601


def test_a_long_text_is_never_normalised(monkeypatch):
    def normalize(form, text, real=unicodedata.normalize):
        assert len(text) < 100
        return real(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)
    accents = "a" + "\u0301\u0323" * 1000
    with pytest.raises(ValueError, match="at most 24 characters"):
        tidy_name(accents)
    assert name_key(accents) != name_key(accents[:24])
    assert tidy_name(" " * 200 + "\u03b1\u0313\u0300\u0345" * 24) == "\u1f82" * 24
