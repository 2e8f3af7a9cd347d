"""Ordinals, lists and the titles of games follow the language."""

import subprocess
import sys

import pytest

from testbed.made_up_language import missed, speaking_made_up
from tetris_core.engine.modes import MODES, ROOM_MODES
from tetris_core.engine.options import OPTIONS
from tetris_core.engine.rules import RULE_SETS
from tetris_core.translation import Language, catalogue_key, speaking
from tetris_core.words import games, options
from tetris_core.words.grammar import listed, ordinal


@pytest.fixture
def french():
    ordinals = {
        catalogue_key("ordinal one", "{number}st"): ("{number}er",),
        catalogue_key("ordinal other", "{number}th"): ("{number}e",),
    }
    with speaking(Language("fr", messages=ordinals)):
        yield


def test_ordinals_and_lists_in_english():
    places = [1, 2, 3, 4, 11, 12, 13, 21, 112]
    assert " ".join(map(ordinal, places)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 112th"
    assert (listed("ABC"), listed("ABC", "unit-short")) == ("A, B and C", "A, B, C")


def test_ordinals_and_lists_follow_the_languages_rules(french):
    assert [ordinal(place) for place in (1, 2, 21)] == ["1er", "2e", "21e"]
    assert listed("ABC") == "A, B et C"


def test_all_that_a_menu_shows_of_the_engine_is_in_the_catalogue():
    with speaking_made_up():
        texts = []
        for name, rules in RULE_SETS.items():
            texts += [games.rules_title(name), games.rules_summary(rules)]
        for name, mode in (MODES | ROOM_MODES).items():
            texts += [games.mode_title(name), games.mode_group(mode), games.mode_summary(mode)]
            texts.append(games.game_title("", name))
        for option in OPTIONS.values():
            texts += [options.option_label(option), options.option_help(option)]
            for value in option.menu_values:
                texts += [option.text(value), options.option_choice(option, value)]
    assert missed(texts) == set()


def test_the_wording_can_be_imported_without_babel():
    script = "import sys, tetris_core.words.tournaments; sys.exit('babel' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
