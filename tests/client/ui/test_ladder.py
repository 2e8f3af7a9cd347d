"""The ladder of built-in bots, in the window."""

from itertools import product

from tests.browser.node import run_node
from tests.client.ui.headless_window import lose
from tetris_client.net.client_match import Phase
from tetris_core.player.ladder import FACES, next_level
from tetris_core.player.levels import LEVELS
from tetris_core.protocol.events import Error
from tetris_core.translation import Phrase
from tetris_core.words.ladder import BOT_TRAITS


def duel(window, *keys):
    window.wait(0.2).press("B").wait(0.2).check_layout().press(*keys, "Enter")
    return window.wait(3.3)


def win(window):
    window.press("Left").wait(0.1).network.live_match(window.player).seats[1].game.receive(40, 0)
    window.network.run_until(lambda: window.player.match.end, 30)
    return window.wait(1.5)


def test_each_level_has_a_face_and_words_of_its_own():
    assert len(set(FACES)) == len({it() for it in BOT_TRAITS}) == len(LEVELS)
    assert {len(row) for face in FACES for row in face} == {9}


def test_a_win_earns_stars_and_leads_up_the_ladder(open_client):
    window = win(duel(open_client("Ada", "modern")).check_layout()).check_layout()
    assert window.shows("You beat level 1!") and window.shows("New stars: 3")
    assert window.click("Next level").wait(0.2).player.match.start.bot_level == 2
    window.press("Esc", "Q").wait(0.2).press("B").wait(0.2)
    assert window.shows("3 of 30 stars") and window.shows("Slow and muddled")


def test_a_loss_offers_an_easier_level_under_the_same_rules(open_client):
    window = lose(duel(open_client("Ada", "classic"), "Right", "Right")).wait(1.5)
    assert window.check_layout().shows("Good try!") and not window.shows("Next level")
    match = window.click("Easier level").wait(0.2).player.match
    assert (match.start.bot_level, match.setup.rules, match.end) == (2, "classic", None)


def test_the_menu_pauses_a_duel_as_often_and_as_long_as_is_wanted(open_client):
    window = duel(open_client("Ada", "modern"))
    for _ in range(4):
        assert window.press("Esc").wait(0.2).player.match.phase is Phase.PAUSED
        assert window.press("Esc").wait(0.2).player.match.phase is not Phase.PAUSED
    window.press("Esc").network.run(60)
    assert window.wait(0.1).player.match.phase is Phase.PAUSED


def test_a_room_takes_the_place_of_a_duel(open_client):
    window = duel(open_client("Ada", "modern"))
    window.client.join("club")
    assert window.wait(0.2).room.name == "club" and window.player.match is None


def test_a_server_that_lacks_a_request_is_said_to_be_old(open_client):
    window = open_client().wait(0.2)
    window.player.receive(Error.of("unknown_type", Phrase("unknown_type", "What is that?")))
    assert window.wait(0.1).shows("Ask its host to upgrade it.") and not window.client.session.lost


def test_both_clients_offer_the_same_level():
    ladders = [[], *product((0, 1, 3), repeat=3)]
    script = """
        import { nextLevel } from "./play/bots/next-level.js";
        import { readFileSync } from "node:fs";
        console.log(JSON.stringify(JSON.parse(readFileSync(0)).map(nextLevel)));
    """
    assert run_node(script, ladders) == [*map(next_level, ladders)]
