"""A name with a recent emoji or a flag, from its greeting to the log and the organiser's lists."""

from testbed.network import Network
from tests.core.protocol.test_names import FROM_PHONES, SCOTLAND
from tetris_core.protocol.names import tidy_name
from tetris_core.protocol.requests import Join, Say
from tetris_server.class_lists.sheet import tidy_cell
from tetris_server.organiser.people import People

NAME = f"Mia \U0001fa77👩\u200d💻{SCOTLAND}"


def test_the_logs_spell_it_as_it_was_typed(caplog):
    caplog.set_level("INFO", "tetris_server.audit")
    network = Network()
    mia = network.join(NAME, token="a" * 16)
    mia.ask(Join(NAME))
    mia.ask(Say(NAME))
    People(network.hub).mute(NAME)
    assert caplog.messages[-2:] == [
        f"chat in '{NAME}': '{NAME}': {NAME}",
        f"the organiser muted '{NAME}'",
    ]


def test_a_number_that_cuts_a_flag_short_leaves_a_good_name():
    network, name = Network(), "x" * 17 + SCOTLAND
    network.join(name, token="a" * 16)
    given = network.join(name, token="b" * 16).session.name
    assert tidy_name(given) == given == "x" * 17 + "🏴 2"


def test_a_class_list_keeps_it():
    assert [tidy_cell(f"{name}\u202e") for name in FROM_PHONES] == FROM_PHONES
