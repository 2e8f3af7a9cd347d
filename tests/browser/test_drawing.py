"""The arithmetic behind the game screen, in Node."""

import random
from types import SimpleNamespace

from tests.browser.node import run_node
from tetris_client.ui.boards.crowd import places_so_far
from tetris_core.engine.setup import Setup


def test_any_crowd_fits_its_area_and_fills_much_of_it():
    script = """
        import { arrange } from "./shared/draw/crowd.js";
        const counts = Array.from({ length: 100 }, (_, n) => n + 1);
        const areas = [[340, 560], [130, 320], [690, 680], [1340, 680]];
        console.log(JSON.stringify(areas.flatMap((area) =>
          counts.map((count) => ({ count, area, ...arrange(count, ...area) })))));"""
    for it in run_node(script):
        (width, height), rows = it["area"], -(-it["count"] // it["columns"])
        across = it["columns"] * 11 * it["cell"] / width
        down = rows * (21 * it["cell"] + 1.6 * it["nameSize"]) / height
        assert 0.7 < max(across, down) <= 1, it


def test_places_during_a_match_are_the_windows():
    chance = random.Random(1)
    outcomes = [None, "topped_out", "left", "finished", "survived"]
    matches = [
        [{"tick": chance.randrange(4), "outcome": chance.choice(outcomes)} for _ in range(8)]
        for _ in range(50)
    ]
    script = """
        import { readFileSync } from "node:fs";
        import { placesSoFar } from "./shared/engine/places.js";
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((statuses) =>
          [...placesSoFar(statuses.map((status) => ({ status })))])));"""
    for statuses, places in zip(matches, run_node(script, matches), strict=True):
        views = [SimpleNamespace(status=SimpleNamespace(**status)) for status in statuses]
        assert dict(places) == places_so_far(Setup.newest("modern", seats=8), views)


def test_splits_follow_the_prediction_and_compare_with_the_best():
    script = """
        import { splitsOf, timeSplits } from "./play/game/splits.js";
        const match = { id: "a", setup: { seats: 1 }, ruleData: { mode: { split_rows: 10 } } };
        match.start = { best: { splits: [500] } };
        const steps = [[0, 0], [11, 449], [8, 455], [10, 519], [13, 600], [21, 900, true]];
        console.log(JSON.stringify(steps.map(([lines, tick, by_itself]) => {
          timeSplits({ ...match, game: { lines, tick, lastLock: { by_itself } } });
          return splitsOf(match).map(Object.values);
        })));"""
    late = [10, 520, 20]
    assert run_node(script) == [[], [[10, 450, -50]], [], [late], [late], [late, [20, 900, None]]]
