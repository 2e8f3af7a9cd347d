import pytest

from tests.client.ui.headless_window import HeadlessWindow
from tests.sweeps import sweep
from tetris_core.protocol import requests
from tetris_core.words.grammar import ordinal


def watched(network, folder, count):
    players = network.room(*(f"P{number}x" for number in range(count)), seats=count)
    window = HeadlessWindow(network, folder, "Wall")
    window.player.ask(requests.Join("club", watch=True))
    network.start(players)
    return players, window.wait(0.1)


def wells(window):
    return window.app.screen._scene.wells()


def test_those_who_are_out_give_their_room_to_the_living(network, tmp_path):
    players, window = watched(network, tmp_path, 12)
    small = wells(window)[0].height
    for player in players[3:]:
        player.send(requests.Leave())
    assert len(wells(window.wait(0.5))) == 12
    assert list(wells(window.wait(1.5))) == [0, 1, 2]
    assert wells(window)[0].height > 1.5 * small
    players[1].send(requests.Leave())
    assert list(wells(window.wait(2).check_layout())) == [0, 2]
    assert window.shows("NEXT")


@pytest.mark.parametrize("count", sweep([12, 13, 100], quick=[12, 13]))
def test_the_results_list_every_place(network, tmp_path, count):
    players, window = watched(network, tmp_path, count)
    window.size = (960, 720)
    for player in players[:0:-1]:
        player.send(requests.Leave())
        network.run(0.04)
    window.wait(1).check_layout()
    assert {f"{ordinal(n + 1)}  P{n}x" for n in range(count)} <= set(window.texts)
    assert all(0 < text.y < 720 for text in window.drawn)
