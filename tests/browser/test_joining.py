"""The steps by which the game's page gets into a room or a game, in Node."""

from tests.browser.node import run_node

ROOM = {"type": "join", "room": "club"}
EVENTS = {
    "chose": {"goal": {"entry": ROOM, "resumes": False}},
    "reloaded": {"type": "chose", "goal": {"entry": ROOM, "resumes": True}},
    "room": {"type": "heard", "news": "room"},
    "start": {"type": "heard", "news": "start"},
    "room_full": {"type": "refused", "code": "room_full"},
    "no_room": {"type": "refused", "code": "no_room"},
    "removed": {"type": "refused", "code": "removed"},
}
OUTCOMES = {
    "chose room": "waiting",
    "chose sent start": "asked",
    "chose sent room": "settled",
    "reloaded room": "settled",
    "chose sent room_full": "settled",
    "chose sent welcomed": "waiting",
    "chose gave_up welcomed": "settled",
    "put_off": "settled",
    "chose put_off welcomed put_off": "settled, invited",
    "removed gave_up welcomed": "removed",
    "removed told": "settled",
    "chose put_off chose sent room_full": "settled, invited",
    "chose put_off chose sent no_room": "settled",
    "chose put_off chose sent removed": "removed",
    "chose put_off chose sent room arrived": "settled",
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
