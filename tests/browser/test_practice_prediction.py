"""What the page predicts in practice is what the server then has."""

import msgspec
import pytest

from testbed.network import Network
from tests.browser.node import run_node
from tetris_core.protocol import requests

PLAY = """
import { readFileSync } from "node:fs";
import { RemoteGame } from "./play/practice/remote-game.js";
import { decodeEvent } from "./shared/net/messages.js";

function play(json) {
  const sent = [];
  const remote = new RemoteGame({ practice: decodeEvent(json), send: (it) => sent.push(it) });
  const keys = { 90: "left_wall", 100: "floor", 170: "cw", 171: "right", 200: "drop", 230: "left" };
  for (let frame = 0; frame <= 230; frame++) {
    remote.update(50 + frame / 59);
    if (keys[frame]) remote.press(keys[frame], 50 + frame / 59);
  }
  const { well, status } = remote.view();
  return { sent, well, pieces: status.pieces, cells: status.piece.cells, tick: status.tick };
}
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
"""
CASES = [(rules, gravity) for rules in ("modern", "classic") for gravity in (0, 1)]


@pytest.fixture(scope="module")
def predictions():
    """No answer reaches the page meanwhile, so all of each game is predicted."""
    network, clients = Network(), []
    for rules, gravity in CASES:
        clients.append(client := network.join(f"{rules}{gravity}"))
        client.ask(requests.Practise(rules=rules))
        for tool, number in (("gravity", gravity), ("speed", 3), ("garbage", 2)):
            client.ask(requests.UseTool(tool, number=number))
    states = [msgspec.json.encode(it.session.practice).decode() for it in clients]
    return dict(zip(CASES, zip(clients, run_node(PLAY, states), strict=True), strict=True))


@pytest.mark.parametrize(("rules", "gravity"), CASES)
def test_the_server_ends_with_the_predicted_board(predictions, rules, gravity):
    client, page = predictions[rules, gravity]
    for request in page["sent"]:
        assert client.ask(msgspec.convert(request, requests.Press | requests.PassTime)) is None
    state = client.session.practice
    assert (list(state.well), state.status.tick) == (page["well"], page["tick"])
    assert [list(cell) for cell in state.status.piece.cells] == page["cells"]
    assert page["pieces"] == 1 + gravity, "only with gravity does the first lock by itself"
    assert state.well[-1].count("X") == 9, "the garbage rises either way"
    assert page["tick"] in (142, 143), "the clock ran for the 140 frames from the first key"
