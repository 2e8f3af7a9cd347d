"""Recording what a session is told and asked to do, and replaying that on both clients' sessions.

A step of a trace is (time, action, *values). The action is "receive", "leave", "end_solo" or a
method of the match.
"""

import json
from collections import defaultdict, deque
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from unittest.mock import patch

import msgspec

from tests.browser.node import run_node
from tetris_client.net.client_match import ClientMatch
from tetris_client.net.protocol import Disconnected, Interrupted
from tetris_client.net.session import Session
from tetris_core.engine.rule_data import RuleData
from tetris_core.protocol import events

SESSION_FIELDS = [
    "name", "welcome", "lobby", "in_lobby", "room", "member", "chat", "muted", "announcement",
    "tournament", "rankings", "devices", "refusal", "lost", "lost_code", "interrupted", "notice",
    "season", "tournament_at", "search", "rival", "corner",
    "practice", "daily",
]  # fmt: skip
MATCH_FIELDS = [
    "id", "setup", "seat", "names", "server_clock", "eligibility", "end", "saved", "recorded",
    "phase", "time", "heard_at", "aim", "next_target", "tick", "corrections", "timeline",
    "paused_by", "boss", "climbs", "rated",
]  # fmt: skip
_MATCH_ACTIONS = ("press", "set_speed", "set_aim", "pause", "resume")


@contextmanager
def recording():
    """Gives a trace for each session that is used meanwhile."""
    traces = defaultdict(list)
    receive, leave, end_solo = Session.receive, Session.leave, Session.end_solo
    receiving = []

    def record_receive(session, news, now):
        traces[session].append((now, "receive", news))
        receiving.append(session)
        receive(session, news, now)
        receiving.pop()

    def record_leave(session):
        if not receiving:
            traces[session].append((traces[session][-1][0], "leave"))
        leave(session)

    def record_end_solo(session):
        traces[session].append((traces[session][-1][0], "end_solo"))
        end_solo(session)

    def recorder(action):
        act = getattr(ClientMatch, action)

        def record(match, *values):
            trace = next(it for session, it in traces.items() if session.match is match)
            trace.append((values[-1], action, *values[:-1]))
            return act(match, *values)

        return record

    with (
        patch.multiple(
            Session, receive=record_receive, leave=record_leave, end_solo=record_end_solo
        ),
        patch.multiple(ClientMatch, **{action: recorder(action) for action in _MATCH_ACTIONS}),
    ):
        yield traces.values()


def spelled_out(value):
    """As the page has it: plain data, with every field by name."""
    if isinstance(value, msgspec.Struct):
        tag = value.__struct_config__.tag
        return spelled_out(msgspec.structs.asdict(value)) | ({"type": tag} if tag else {})
    if isinstance(value, dict):
        return {key: spelled_out(item) for key, item in value.items()}
    if isinstance(value, tuple | list | deque):
        return [spelled_out(item) for item in value]
    return value.name.lower() if type(value).__base__ is Enum else value


def changes_in_the_page(traces):
    """For each step of each trace: the fields that changed, as JSON, and those that went."""
    steps = [[_for_the_page(*step) for step in trace] for trace in traces]
    data = {"traces": steps, "sessionFields": SESSION_FIELDS, "matchFields": MATCH_FIELDS}
    return run_node(Path(__file__).with_name("replay-trace.js"), data)


def _for_the_page(now, action, *values):
    match values:
        case [Interrupted(message)]:
            return now, "link", {"type": "interrupted", "message": message}
        case [Disconnected() as lost]:
            return now, "link", {"type": "disconnected", "message": str(lost), "code": lost.code}
        case [event] if action == "receive":
            if isinstance(event, events.Start):
                event = msgspec.structs.replace(event, rule_data=RuleData.of(event.setup))
            return now, "event", msgspec.json.encode(event).decode()
    return now, action, *values


def differences(trace, page_changes, new_session=Session):
    """Yields (field, step, the window's value, the page's) wherever the two differ after a step."""
    sent, window, page = [], {}, {}
    session = new_session(sent.append)
    for (now, action, *values), (changed, gone) in zip(trace, page_changes, strict=True):
        if action in ("leave", "end_solo"):
            getattr(session, action)()
        else:
            getattr(session if action == "receive" else session.match, action)(*values, now)
        before, window = window, _state_of(session, now, sent)
        sent.clear()
        page = {name: it for name, it in page.items() if name not in gone}
        page |= {name: json.loads(text) for name, text in changed}
        for name in sorted(window.keys() | page.keys()):
            if name in dict(changed) or name in gone or window.get(name) != before.get(name):
                ours = spelled_out(window.get(name))
                if ours != page.get(name):
                    yield name, (action, *values), ours, page.get(name)


def _state_of(session, now, sent):
    state = {name: getattr(session, name) for name in SESSION_FIELDS}
    state |= {"chat": tuple(session.chat), "sent": tuple(sent)}
    state["clock"] = session.clock.read(now), session.clock.ping
    if match := session.match:
        match.update(now)
        state |= {f"match.{name}": getattr(match, name) for name in MATCH_FIELDS}
        state["match.views"] = [
            it and (it.well.stack, it.status, it.counts, it.target) for it in match.views()
        ]
    return state
