"""Names that look alike, and what a name can cost."""

import unicodedata

import pytest

from testbed.memory_archive import MemoryArchive
from tetris_core.protocol.names import name_key, tidy_name
from tetris_server.players.secrets import token_hash
from tetris_server.session import names as module
from tetris_server.session.names import NameRegistry

CYRILLIC_ADA = "\u0410da"
LOOK_ALIKES = [
    ("Ada", "Ada\u200d"),
    ("Ada", "A\u200cda"),
    ("Ada", "Ada \u200d"),
    ("Ada", "Ada\ufe0f"),
    ("Ada", "Ad\u034fa"),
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


def registry(owners=(), spellings=None):
    hashes = {name_key(name): token_hash(name) for name in owners}
    return NameRegistry(hashes, MemoryArchive(), spellings)


def join(names, wanted, token=None):
    token = token and token_hash(token)
    name = names.name_for(wanted, token)
    if token and not names.owns(token, name):
        names.claim(name, token)
    names.enter(name)
    return name


@pytest.mark.parametrize("pair", LOOK_ALIKES + [pair[::-1] for pair in LOOK_ALIKES], ids=ascii)
def test_a_look_alike_of_an_owned_name_is_numbered_while_its_owner_is_away(pair):
    names, (first, second) = registry(), map(tidy_name, pair)
    names.leave(join(names, first, "hers"))
    assert join(names, second, "his") == f"{second} 2"
    assert join(names, first, "hers") == first


def test_a_name_with_no_owner_is_guarded_while_it_is_in_use_and_then_forgotten():
    names = registry()
    assert [join(names, name) for name in ("Ada", CYRILLIC_ADA)] == ["Ada", f"{CYRILLIC_ADA} 2"]
    assert join(names, "Ada") == "Ada 3"
    for name in ("Ada", f"{CYRILLIC_ADA} 2", "Ada 3"):
        names.leave(name)
    assert not names._skeletons and not names._present
    assert join(names, CYRILLIC_ADA) == CYRILLIC_ADA


def test_honest_names_in_any_script_stay_as_they_are():
    names = registry()
    assert [join(names, name, token=name) for name in HONEST] == HONEST


@pytest.mark.parametrize("spellings", [None, {"ada": "Ada", name_key(CYRILLIC_ADA): CYRILLIC_ADA}])
def test_stored_names_keep_their_owners_even_if_they_look_alike(spellings):
    names = registry(["Ada", CYRILLIC_ADA], spellings)
    assert [join(names, name, name) for name in ("Ada", CYRILLIC_ADA)] == ["Ada", CYRILLIC_ADA]
    assert join(names, "\u0391da", "a third") == "\u0391da 2"


@pytest.mark.parametrize("look_alike", ["lan", "\u0456an"])
def test_a_name_that_was_stored_without_its_spelling_is_guarded(look_alike):
    assert join(registry(["Ian"]), look_alike) == f"{look_alike} 2"


def test_an_owner_can_change_case_but_not_into_a_look_alike():
    names = registry()
    for name in ("Alice", "Aiice"):
        names.leave(join(names, name, name))
    assert names.name_for("AIice", token_hash("Aiice")) == "Aiice"
    assert names.name_for("ALICE", token_hash("Alice")) == "ALICE"


def test_a_released_name_frees_its_look_alikes():
    names = registry()
    names.leave(join(names, "Ada", "hers"))
    names.forget(["ada"])
    assert join(names, CYRILLIC_ADA, "his") == CYRILLIC_ADA


@pytest.mark.parametrize("token", [None, "a token"])
def test_a_crowd_of_look_alikes_costs_a_newcomer_only_a_few_skeletons(token, monkeypatch):
    names, calls, skeleton = registry(), [], module.skeleton
    crowd = {join(names, "\ufdfa" * 23 + "Aa\u0410"[n % 3]) for n in range(600)}
    monkeypatch.setattr(module, "skeleton", lambda name: calls.append(name) or skeleton(name))
    name = names.name_for("\ufdfa" * 23 + "A", token and token_hash(token))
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
