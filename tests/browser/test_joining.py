"""The steps by which the game's page gets into a room or a game, in Node."""

from tests.browser.node import run_node

ROOM = {"type": "join", "room": "club"}
EVENTS = {
    "invited": {"entry": ROOM},
    "chose": {"goal": {"entry": ROOM, "resumes": False}},
    "reloaded": {"type": "chose", "goal": {"entry": ROOM, "resumes": True}},
    "room": {"type": "heard", "news": "room"},
    "start": {"type": "heard", "news": "start"},
    "room_full": {"type": "refused", "code": "room_full"},
    "no_room": {"type": "refused", "code": "no_room"},
    "removed": {"type": "refused", "code": "removed"},
    "door_closed": {"type": "disconnected", "code": "door_closed"},
    "bad_name": {"type": "disconnected", "code": "bad_name"},
    "lost": {"type": "disconnected", "code": None},
}
OUTCOMES = {
    "chose room": "waiting",
    "chose sent start": "asked",
    "chose sent room": "settled",
    "reloaded room": "settled",
    "chose sent room_full": "settled",
    "chose sent lost welcomed": "waiting",
    "chose door_closed renamed": "shut_out",
    "chose door_closed renamed welcomed": "waiting",
    "chose door_closed gave_up welcomed": "settled",
    "door_closed chose lost": "waiting",
    "chose bad_name chose": "bad_name",
    "chose bad_name renamed": "settled",
    "removed gave_up welcomed": "removed",
    "removed told": "settled",
    "invited chose sent room_full": "settled, invited",
    "invited chose sent no_room": "settled",
    "invited chose sent removed": "removed",
    "invited chose sent room changed_room": "settled",
}


def test_each_run_of_events_ends_at_its_step():
    script = """
        import { readFileSync } from "node:fs";
        import { afterEvent, NOT_JOINING } from "./play/joining.js";
        const ends = JSON.parse(readFileSync(0)).map((run) => run.reduce(afterEvent, NOT_JOINING));
        const text = ({ step, invitation }) => step.name + (invitation ? ", invited" : "");
        console.log(JSON.stringify(ends.map(text)));
    """
    runs = [[{"type": it} | EVENTS.get(it, {}) for it in run.split()] for run in OUTCOMES]
    assert dict(zip(OUTCOMES, run_node(script, runs), strict=True)) == OUTCOMES
