"""The window and the page say the same of a tournament, and offer the same."""

import random

import pytest
from msgspec.structs import replace

from tests.browser.node import run_node
from tests.browser.session_traces import spelled_out
from tetris_core.protocol.events import NextStage, SprintState, TournamentPlace, TournamentState
from tetris_core.translation import phrase
from tetris_core.words import tournaments as words
from tetris_server.tournament.stage import Stage

RUNNING = TournamentState("Cup", "knockout", "running", entered=True, standing="waiting")
OVER = phrase("entries_over", "This tournament is over.")


def random_state(chance):
    def pick(*values):
        return chance.choice(values)

    def flag():
        return chance.random() < 0.3

    format, stage = pick(*words.FORMAT_NAMES), Stage(pick("final", "play_in", "catch_up")).phrase
    rows = tuple(
        TournamentPlace(
            name, pick(1, 1, 2), pick(None, None, 1, 6), pick(None, 2), not flag(), flag(),
            pick(None, 3601), pick(None, 12), pick(1, 3), 2, 1, flag(), flag(),
        )
        for name in ("Ada", "Bob")
    )  # fmt: skip
    sprint = SprintState("classic", "sprint", 1, pick(None, 601), pick(None, 0, 12))
    return TournamentState(
        "Cup", format, pick("open", "running", "running", "finished"), standings=rows, held=flag(),
        entered=not flag(), place=pick(None, 1, 2), out=flag(), opponent=pick(None, None, "Bob"),
        stage_phrase=stage, room=pick(None, "Cup #1"), points=pick(None, 0, 4), streak=pick(0, 2),
        standing=pick("waiting", "bye", "done", "out", "withdrawn", "waiting"), group=pick(None, 2),
        group_place=3, seconds_left=pick(None, 0, 61.5, 1), shut=pick(None, OVER), through=flag(),
        next_stage=pick(None, NextStage("Final", 4, "open")), verdict=pick(None, OVER),
        sprint=sprint if format == "sprint" else None, group_standings=pick((), rows),
        resting=flag(), missed=flag(),
    )  # fmt: skip


def test_both_make_the_same_of_any_state():
    chance = random.Random(1)
    states = [random_state(chance) for _ in range(1500)]
    script = """
        import { readFileSync } from "node:fs";
        import * as words from "./play/tournament/words.js";
        const said = JSON.parse(readFileSync(0, "utf8")).map((it) => [
          words.describeSituation(it), words.describeNextStage(it), words.offerOf(it),
          words.entrantFigures(it, 2.25), it.standings.map((row) => words.describePlace(it, row)),
        ]);
        console.log(JSON.stringify(said).replace(/[\\u2068\\u2069]/g, ""));
    """
    for state, in_page in zip(states, run_node(script, spelled_out(states)), strict=True):
        in_window = [
            words.describe_situation(state), words.describe_next_stage(state),
            words.offer_of(state), words.entrant_figures(state, 2.25),
            [words.describe_place(state, row) for row in state.standings],
        ]  # fmt: skip
        assert spelled_out(in_window) == in_page, state
    headlines = {words.describe_situation(it).headline for it in states}
    assert headlines >= {text() for text in words.SITUATIONS.values()}


@pytest.mark.parametrize(
    ("change", "headline"),
    [
        ({"format": "swiss", "standing": "done", "out": True}, "You have played your last set"),
        ({"standing": "out", "out": True, "place": 3}, "You are out, in 3rd place"),
        ({"standing": "bye"}, "You have a bye"),
        ({"held": True}, "Held by the organiser"),
        ({"state": "finished"}, "It is over, and you did not play"),
        (
            {
                "state": "finished",
                "entered": False,
                "standings": (TournamentPlace("A", 1, came=False),),
            },
            "It is over, and nobody won",
        ),
    ],
)
def test_the_headline(change, headline):
    assert words.describe_situation(replace(RUNNING, **change)).headline == headline


def test_a_survivor_has_no_place_and_a_held_clock_stands_still():
    assert words.describe_place(RUNNING, TournamentPlace("A", 1, bye=True)) == (
        "",
        ["still in", "bye"],
    )
    arena = replace(RUNNING, format="arena", seconds_left=90)
    assert words.entrant_figures(arena, 31) == [("0:59", "time left")]
    assert words.entrant_figures(replace(arena, held=True), 31) == [("1:30", "time left")]
