"""Whatever some clients send, the server has no bug, and another room's match is untouched."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from testbed.network import Network
from tests.core.mutations import quick
from tetris_core.engine.keys import KEYS
from tetris_core.engine.setup import Handicap
from tetris_core.engine.targeting import AIMS
from tetris_core.protocol import requests as r
from tetris_core.protocol.framing import encode
from tetris_core.replay.reader import Replay
from tetris_core.replay.verify import verify


def of(*values):
    return st.sampled_from(values)


names = of("Eve", "Mal", "den", "", "\x1b[2J", "x" * 900)
ticks = of(None, 0, 1, 30, 59, 200, 2**53)
rules, modes = of("classic", "modern", "nes"), of("endless", "race", "zen", "dig", "?")
requests = st.one_of(
    st.builds(r.Hello, of(1, 2), names, identify=st.booleans()),
    st.builds(r.Identify, of("t" * 16), of(None, "r" * 16)),
    st.builds(r.Solo, rules, modes),
    st.builds(r.Join, of("den", "den", None, ""), rules, password=of("", "x"), watch=st.booleans()),
    st.builds(r.Browse, names, of(0, 2**53)),
    st.builds(r.Configure, rules, mode=modes, seats=of(None, 2), first_to=of(1, 2), teams=of(0, 2)),
    st.builds(r.Assign, names, of(None, 0, 3), of(None, Handicap(0, 400, 20))),
    st.builds(r.Remove, names),
    st.builds(r.Say, names),
    st.builds(r.Mute, names, st.booleans()),
    st.builds(r.Withdraw, names),
    st.builds(r.Press, of(*KEYS), of(0, 2**53), ticks, ticks),
    st.builds(r.SetSpeed, of(1, 20), tick=ticks),
    st.builds(r.SetAim, of(*AIMS), tick=ticks),
    st.builds(r.Pause, tick=ticks),
    st.builds(r.Resume, at=of(None, -1e12, 1003.0, 1e12)),
    st.builds(r.FetchReplay, names, of(0, 2**53)),
    st.builds(r.FetchRankings, of("scores", "ratings", "history"), rules, modes, names),
    of(r.Ping(), r.Leave(), r.Ready(), r.Ready(), r.Ready(False), r.Begin(), r.Share()),
).map(encode)
deeds = st.one_of(
    requests, requests, requests, of("reconnect", "hang up", "drop all", b"\0\0\0\x09")
)


def misbehave(client, deed):
    if deed == "reconnect":
        client.connect()
    elif deed == "hang up":
        client.wire.hang_up()
    elif deed == "drop all":
        client.wire.write(encode(r.Press("drop")) * 40)
    else:
        client.wire.write(deed)


@quick(80)
@pytest.mark.slow
@given(
    playing=st.booleans(),
    script=st.lists(
        st.tuples(of(0, 1, 2), deeds, of(0, 0, 0.02, 0.1, 1.6)), min_size=15, max_size=40
    ),
)
def test_any_message_in_any_state(playing, script):
    network = Network()
    rogues = [network.join(name) for name in ("Eve", "Mal", "Oz")]
    for rogue in rogues:
        rogue.send(r.Join("den"))
        rogue.send(r.Ready(playing))
    ada, bob = network.versus(rules="modern")
    for who, deed, wait in script:
        misbehave(rogues[who], deed)
        ada.press("cw", gap=wait)
    bob.top_out()
    assert ada.match.end.result.winners == (0,) and not ada.match.corrections
    network.hub.close_all(network.now)
    assert not network.hub.bugs
    assert not network.archive.parts, "a match was left without a result"
    files = network.archive.files.values()
    assert {verify(Replay.from_bytes(file)).status for file in files} == {"ok"}
