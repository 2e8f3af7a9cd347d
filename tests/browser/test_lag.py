"""The real page, 300 ms from its server."""

import pytest

from testbed.chromium import HOST
from testbed.processes import Listening, python

# A frame callback that a key's listener asks for runs in the next frame, just after the game's own.
WATCH_PRESSES = """async () => {
  const { ClientMatch } = await import("/shared/net/client-match.js");
  const { update } = ClientMatch.prototype;
  ClientMatch.prototype.update = function (now) {
    window.match = this;
    update.call(this, now);
  };
  window.picture = () => document.querySelector(".board canvas").toDataURL();
  window.confirmed = () => match.confirmed(0).status.piece.cells[0][1];
  addEventListener("keydown", () => {
    const before = picture();
    window.press = new Promise((done) =>
      requestAnimationFrame(() => done({ before, after: picture(), confirmed: confirmed() })));
  }, true);
}"""


@pytest.fixture
def far_port(server, pages):
    with python("-m", "testbed.lag_proxy", str(server.port), "300") as proxy:
        yield Listening(proxy).address.port
        pages.close()


def test_the_piece_moves_in_the_frame_of_the_press(pages, far_port):
    url = f"http://{HOST}:{far_port}/?name=Ada&solo=1&rules=modern&mode=zen"
    page = pages.open(reduced_motion="reduce")
    # With the longest delay before a key repeats, a busy machine cannot make one press into two.
    page.add_init_script("""localStorage["tetris.settings"] = '{"version": 1, "das": 1000}'""")
    page.goto(url)
    page.evaluate(WATCH_PRESSES)
    page.wait_for_function("() => window.match?.phase === 'running' && match.tick > 10")
    assert page.evaluate("match.game.data.mode.gravity") is False
    column, ahead_of_the_server = page.evaluate("confirmed()"), []
    for key, step in [("ArrowLeft", -1), ("ArrowRight", 1), ("ArrowRight", 1)]:
        page.keyboard.press(key)
        press = page.evaluate("press")
        ahead_of_the_server.append(press["confirmed"] == column)
        column += step
        page.wait_for_function(f"() => confirmed() === {column}")
        assert press["before"] != press["after"] == page.evaluate("picture()")
    assert any(ahead_of_the_server)
