"""Handicaps from a room's last matches."""

from tetris_core.engine.setup import NO_HANDICAP, Handicap
from tetris_core.protocol.requests import Configure, SetHandicaps
from tetris_server.rooms.handicaps import RecentPaces


def test_the_strong_send_less_and_the_weak_send_more_and_get_less():
    paces = RecentPaces()
    paces.add({"strong": 1000, "weak": 0})
    for _ in range(5):
        paces.add({"strong": 60, "middling": 42.4, "merged": 30})
    assert paces.handicaps([["strong"], ["middling"], ["weak", "merged"], ["new"]]) == [
        Handicap(sent=50, received=150),
        NO_HANDICAP,
        Handicap(sent=200, received=50),
        NO_HANDICAP,
    ]
    assert paces.handicaps([["strong"], ["new"]]) is None


def test_the_host_asks_for_them_and_takes_them_away(network):
    ada, bob = network.room("Ada", "Bob")
    assert ada.ask(SetHandicaps()) == "not_allowed"
    network.start([ada, bob])
    ada.press("left")
    network.live_match(ada).games[0].lines = 40
    bob.top_out()
    assert (bob.ask(SetHandicaps()), ada.ask(SetHandicaps())) == ("not_host", None)
    network.start([ada, bob])
    assert bob.match.setup.handicaps == (Handicap(25, 150), Handicap(400, 25, gravity=50))
    assert bob.match.game.rows_per_second == ada.match.game.rows_per_second / 2
    bob.top_out()
    ada.ask(SetHandicaps(suggested=False))
    assert [it.handicap for it in ada.session.room.members] == [None, None]
    ada.ask(Configure(mode="race"))
    assert ada.ask(SetHandicaps()) == "bad_setting"
