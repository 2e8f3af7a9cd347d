"""Today's server, sent what the released client sent, still gives the answers that it relied on.

The clock is virtual and the seed fixed, so even ticks and boards must be the same. The server may
add what the released client ignores or takes in its stride: fields, types of message, items at the
end of some arrays, and repeats of the messages that only state how things stand.
"""

import io
import json
import logging
from collections import defaultdict
from pathlib import Path

import pytest

from testbed.network import Network
from tests.released.wire import frame, read_message

FOLDER = Path(__file__).parent / "conversations"
SEED = 7
# What the released client takes a field to be when it is left out, by the field's path.
DEFAULTS = json.loads((FOLDER / "defaults.json").read_bytes())
# The order of messages matters within each of these groups, and not between them.
ORDERED = [
    {"challenge", "welcome", "start", "clock", "snapshot", "end", "saved", "error"},
    {"welcome", "lobby", "room", "chat"},
    {"pong"},
    {"rankings"},
    {"replay_chunk"},
]
MAY_BE_ADDED = {"lobby", "room", "chat", "clock", "snapshot"}
# These may have any value, as long as it is the same wherever the recorded one is.
IDS = {"match", "resume", "server"}
ANY_VALUE = {"error.message", "saved.path", "replay_chunk.size"}
GROWING_ARRAYS = {"counts", "private", "last_lock"}
# Times were recorded to the microsecond.
TOLERANCE = 1e-4


class Transport:
    """The server's end of a connection. It keeps what it is given to send."""

    backlog = 0

    def __init__(self):
        self.data = b""
        self.closed = False

    def send(self, data):
        if not self.closed:
            self.data += data

    def close(self):
        self.closed = True

    def messages(self):
        stream = io.BytesIO(self.data)
        return list(iter(lambda: read_message(stream), None))


def ids_in(messages):
    """The ids and secrets in these messages, in the order of their first use."""
    ids = (message.get(field) for message in messages for field in sorted(IDS))
    return list(dict.fromkeys(filter(None, ids)))


def with_ids(value, ids):
    """The value with each recorded id replaced by today's."""
    if isinstance(value, dict):
        return {field: with_ids(item, ids) for field, item in value.items()}
    if isinstance(value, list):
        return [with_ids(item, ids) for item in value]
    return ids.get(value, value)


def play(conversation):
    """Returns, for each connection, the recorded answers with today's ids, and today's answers."""
    network = Network(fixed_seed=SEED)
    transports, peers, recorded = {}, {}, defaultdict(list)

    def todays_ids():
        ids = {}
        for number, transport in transports.items():
            pairs = zip(ids_in(recorded[number]), ids_in(transport.messages()), strict=False)
            ids = dict(pairs) | ids
        return ids

    for line in (FOLDER / f"{conversation}.jsonl").read_bytes().splitlines():
        time, number, what, *message = json.loads(line)
        if what == "server":
            recorded[number] += message
            continue
        network.run(time - network.now)
        if what == "open":
            transports[number] = Transport()
            peers[number] = network.hub.connect(transports[number], "127.0.0.1", True, time)
        elif what == "close":
            network.hub.disconnect(peers[number], time)
        else:
            request = with_ids(message[0], todays_ids()) if ids_in(message) else message[0]
            network.hub.receive(peers[number], frame(request), time)
    network.run(max(0, time - network.now) + 0.1)
    ids = todays_ids()
    return [
        (with_ids(recorded[n], ids), transport.messages()) for n, transport in transports.items()
    ]


def differences(released, today, path):
    """A sentence for each way in which the released client would see another value."""
    field = path.rpartition(".")[2]
    if path == "replay_chunk.data":  # It holds the release's version, so only its form is kept.
        if not (isinstance(today, bytes) and today.startswith(bytes.fromhex(released)[:2])):
            yield f"{path} is not gzip"
    elif type(released) is float and type(today) in (int, float):
        if abs(today - released) > TOLERANCE:
            yield f"{path} was {released} and is {today}"
    elif type(released) is not type(today):
        yield f"{path} was {released!r} and is {today!r}"
    elif isinstance(released, dict):
        defaults = DEFAULTS.get(path, {})
        for name, value in (defaults | released).items():
            if name in today or name in defaults:
                yield from differences(value, today.get(name, defaults.get(name)), f"{path}.{name}")
            else:
                yield f"{path}.{name} is missing"
    elif isinstance(released, list):
        if len(today[: len(released)] if field in GROWING_ARRAYS else today) != len(released):
            yield f"{path} had {len(released)} items and has {len(today)}"
        for items in zip(released, today, strict=False):
            yield from differences(*items, path)
    elif released != today and path not in ANY_VALUE:
        yield f"{path} was {released!r} and is {today!r}"


def check_in_order(recorded, answers):
    """Every recorded message is among the answers, and nothing harmful is between them."""
    answers, in_room, last = iter(answers), False, None
    for expected in recorded:
        if expected == last and expected["type"] == "room":
            continue  # The release sent a room twice after a result. It is a state, not news.
        last = expected
        kind, nearest = expected["type"], None
        problem = f"no {kind} came like {expected}"
        for answer in answers:
            if answer["type"] == kind:
                if not (found := list(differences(expected, answer, kind))):
                    break
                nearest = nearest or found
            assert is_harmless(answer, in_room), f"{nearest or answer}: {problem}"
        else:
            raise AssertionError(f"{nearest or 'nothing more came'}: {problem}")
        in_room = {"room": True, "lobby": False, "welcome": False}.get(kind, in_room)
    assert [answer for answer in answers if not is_harmless(answer, in_room)] == []


def is_harmless(extra, in_room):
    # The released client takes a `lobby` to mean that it has been put out of its room.
    return extra["type"] in MAY_BE_ADDED and not (in_room and extra["type"] == "lobby")


def check(recorded, answers):
    assert {message["type"] for message in recorded} <= set().union(*ORDERED)
    for types in ORDERED:
        check_in_order(
            [message for message in recorded if message["type"] in types],
            [message for message in answers if message["type"] in types],
        )


@pytest.mark.parametrize(("conversation", "count"), [("solo", 1), ("set", 2), ("reconnection", 4)])
def test_the_released_client_gets_its_answers(conversation, count, caplog):
    connections = play(conversation)
    assert len(connections) == count
    for recorded, answers in connections:
        check(recorded, answers)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


def first(messages, kind):
    return next(message for message in messages if message["type"] == kind)


def insert_after(messages, kind, extra):
    messages.insert(messages.index(first(messages, kind)) + 1, extra)


BREAKS = {
    "a field is gone": lambda sent: first(sent, "start").pop("players"),
    "a number is a float": lambda sent: first(sent, "welcome").update(version=1.0),
    "a value is changed": lambda sent: first(sent, "end")["result"].update(winners=[1]),
    "a default is changed": lambda sent: first(sent, "welcome").update(resumed=True),
    "an id is another": lambda sent: first(sent, "saved").update(match="another"),
    "an array is shorter": lambda sent: first(sent, "snapshot").update(counts=[0]),
    "the clock is off": lambda sent: first(sent, "pong").update(time=0.0),
    "a message is gone": lambda sent: sent.remove(first(sent, "saved")),
    "the order is changed": lambda sent: sent.append(sent.pop(sent.index(first(sent, "start")))),
    "an error is added": lambda sent: sent.append({"type": "error", "code": "a", "message": "b"}),
    "a lobby comes in a room": lambda sent: insert_after(sent, "room", first(sent, "lobby")),
}


@pytest.mark.parametrize("plant", BREAKS.values(), ids=BREAKS)
def test_a_planted_break_is_found(plant):
    recorded, answers = play("set")[0]
    plant(answers)
    with pytest.raises(AssertionError):
        check(recorded, answers)


def test_additions_are_allowed():
    recorded, answers = play("set")[0]
    first(answers, "start")["setup"]["new_field"] = 1
    first(answers, "snapshot")["counts"].append(0)
    insert_after(answers, "start", {"type": "new_message"})
    insert_after(answers, "room", first(answers, "room"))
    check(recorded, answers)
