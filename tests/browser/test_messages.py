"""What the browser's engine and network side know is what Python knows."""

import msgspec
from msgspec import inspect

from tests.browser.node import run_node
from tests.browser.session_traces import spelled_out
from tetris_core.engine import pieces, setup
from tetris_core.engine.rule_data import RuleData
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.stats import Counts, Rates
from tools.readers import PAGE_EVENTS

SAMPLES = {
    "cells": ((0, 0), (0, 1), (0, 2), (0, 3)),
    "setup": setup.Setup.newest("modern"),
    "rule_data": RuleData.of(setup.Setup.newest("league", "survival")),
}
FULL_SETUP = setup.Setup.newest(
    "league", seats=2, teams=(0, 1), handicaps=(setup.Handicap(50, 60, 3),) * 2,
    options={"hold": False, "previews": 2, "spins": "t"},
)  # fmt: skip


def sample(kind, full, choice):
    """A value with every field away from its default, or with as few as can be."""
    match kind:
        case inspect.StructType() if kind.cls is setup.Handicap and full:
            return setup.Handicap(50, 60, 3, 50)
        case inspect.StructType():
            given = SAMPLES | ({"setup": FULL_SETUP} if full else {})
            return kind.cls(**{
                field.name: given.get(field.name) or unlike_default(field, full, choice + number)
                for number, field in enumerate(kind.fields)
                if full or field.required
            })  # fmt: skip
        case inspect.UnionType():
            return None if kind.includes_none and not full else sample(kind.types[0], full, choice)
        case inspect.VarTupleType():
            return (sample(kind.item_type, full, choice),)
        case inspect.TupleType():
            return tuple(sample(item, full, choice) for item in kind.item_types)
        case inspect.DictType():
            return {"name": sample(kind.value_type, full, choice)}
        case inspect.LiteralType():
            return kind.values[choice % len(kind.values)]
        case inspect.StrType(max_length=2):  # A badge
            return pieces.KINDS[choice % 7] * 2
    simple = {
        inspect.IntType: 1 + choice % 3,
        inspect.FloatType: choice + 0.5,
        inspect.BoolType: choice % 2 == 0,
        inspect.StrType: pieces.KINDS[choice % 7],
    }
    return simple[type(kind)]


def unlike_default(field, full, choice):
    value = sample(field.type, full, choice)
    return sample(field.type, full, choice + 1) if value == field.default else value


def test_every_event_is_read_with_the_same_fields_and_defaults():
    messages = [
        sample(inspect.type_info(kind), full, choice)
        for kind in PAGE_EVENTS
        for full in (False, True)
        for choice in range(6)
    ]
    read = run_node(
        """
        import { readFileSync } from "node:fs";
        import { decodeEvent } from "./shared/net/messages.js";
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(decodeEvent)));
        """,
        [msgspec.json.encode(message).decode() for message in messages],
    )
    for message, got in zip(messages, read, strict=True):
        assert got == spelled_out(message)


def test_rates_and_the_half_turn_are_the_same():
    games = [(Counts(), 0, 0), (Counts(31, 170, 4, 40, 37), 53, 1999)]
    setups = [setup.Setup.newest(name) for name in RULE_SETS]
    setups.append(setup.Setup.newest("modern", options={"half_turn": False}))
    rates, half_turns = run_node(
        """
        import { readFileSync } from "node:fs";
        import { ratesOf } from "./shared/engine/rates.js";
        import { hasHalfTurn } from "./shared/engine/rule-data.js";
        const [games, rules] = JSON.parse(readFileSync(0, "utf8"));
        console.log(JSON.stringify([games.map((it) => ratesOf(...it)), rules.map(hasHalfTurn)]));
        """,
        spelled_out((tuple(games), tuple(map(RuleData.of, setups)))),
    )
    assert rates == [spelled_out(Rates.of(*game)) for game in games]
    assert half_turns == [it.rule_set.half_turn for it in setups]
