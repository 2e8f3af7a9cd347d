"""A program written against the first release's bot API. It prints all that it finds, as JSON.

`bot_answers.json` is what it printed under that release, and `old_views.pickle` what it stored.
"""

import copy
import hashlib
import json
import pickle
import random
import sys
from pathlib import Path

import msgspec
from msgspec import structs

from tetris_client.bots import Placement, View
from tetris_core import Game

RULES = ("classic", "bricks", "centered", "modern")
FIELDS = "rules well hidden piece hold previews garbage combo back_to_back placements".split()  # noqa: SIM905
STORED = Path(__file__).with_name("old_views.pickle")


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def released_fields(view):
    return [getattr(view, name) for name in FIELDS]


def new_game():
    return Game("modern", 3, board=["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], queue="TI")


def new_view():
    """Each use gets a view whose placements nothing has read yet."""
    return View.of(new_game())


def uses_of_a_view():
    view, later = new_view(), new_game()
    later.advance(1)
    moved_on = new_game()
    before = View.of(moved_on)
    moved_on.press("drop")
    match new_view():
        case View("modern", _, _, _, None, previews, placements=(first, *_)):
            matched = previews, first
    encoded = msgspec.json.encode(new_view())
    as_dict = structs.asdict(new_view())
    return {
        "type": type(new_view().placements).__name__,
        "by position": View(*released_fields(view)) == new_view(),
        "by name": View(**dict(zip(FIELDS, released_fields(view), strict=True))) == new_view(),
        "equal a tick later": View.of(later) == new_view(),
        "unequal": [new_view() != View.of(moved_on), structs.replace(view, placements=()) != view],
        "hash": len({new_view(), new_view(), View(*released_fields(view)), View.of(moved_on)}),
        "repr": digest(repr(new_view()).partition("'drop')))")[0]),
        "pickle": pickle.loads(pickle.dumps(new_view())) == view,
        "copy": [copy.copy(new_view()) == view, copy.deepcopy(new_view()) == view],
        "replace": digest(released_fields(structs.replace(new_view(), garbage=2))),
        "asdict": [digest([as_dict[name] for name in FIELDS]), View(**as_dict) == view],
        "placements in asdict": [len(as_dict["placements"]), repr(as_dict["placements"][-1])],
        "astuple": digest(structs.astuple(new_view())[: len(FIELDS)]),
        "json": digest([json.loads(encoded)[name] for name in FIELDS]),
        "decoded": msgspec.json.decode(encoded, type=View) == view,
        "msgpack": msgspec.msgpack.decode(msgspec.msgpack.encode(new_view()), type=View) == view,
        "builtins": digest(msgspec.to_builtins(new_view())["placements"]),
        "after the game moved on": before.placements == view.placements,
        "match": repr(matched),
        "stack": repr(view.after(view.placements[5])),
    }


def uses_of_a_placement():
    placement = max(new_view().placements, key=lambda it: it.attack)
    values = structs.astuple(placement)
    return {
        "repr": repr(placement),
        "by position": Placement(*values) == placement,
        "by name": Placement(**structs.asdict(placement)) in new_view().placements,
        "hash": len({placement, Placement(*values), structs.replace(placement, keys=())}),
        "pickle": pickle.loads(pickle.dumps(placement)) == placement,
        "copy": copy.copy(placement) == copy.deepcopy(placement) == placement,
        "json": msgspec.json.encode(placement).decode(),
    }


def placements_in_order(rules, boards):
    rng, seen = random.Random(rules), []
    for seed in range(boards):
        density, height = rng.uniform(0.2, 0.7), rng.randrange(19)
        board = [
            "".join(".X"[rng.random() < density] for _ in range(9)) + "." for _ in range(height)
        ]
        game = Game(rules, seed, board=board)
        for key in rng.choices(("left", "right", "cw", "down", "floor"), k=rng.choice((0, 0, 4))):
            game.press(key)
        seen.append(View.of(game).placements)
    return digest(seen)


def episodes(rules, steps):
    from tetris_client.bots.rl import SoloEnv, VersusEnv

    def plain(observation):
        return [(name, str(it.dtype), it.tolist()) for name, it in sorted(observation.items())]

    def any_action(observation):
        return rng.choice(observation["action_mask"].nonzero()[0].tolist())

    rng, seen = random.Random(rules), []
    solo, versus = SoloEnv(rules), VersusEnv(rules)
    observation, both = solo.reset(seed=1)[0], versus.reset(seed=1)[0]
    for step in range(steps):
        observation, *outcome = solo.step(any_action(observation))
        seen.append(digest((plain(observation), outcome)))
        if outcome[1]:
            observation, _ = solo.reset()
        if step % 4 == 0:
            both, *outcome = versus.step({agent: any_action(it) for agent, it in both.items()})
            seen.append(digest(([plain(it) for it in both.values()], outcome)))
            if not versus.agents:
                both, _ = versus.reset()
    return digest(seen)


def answers(scale=1):
    return {
        "view": uses_of_a_view(),
        "placement": uses_of_a_placement(),
        "stored": [view == new_view() for view in pickle.loads(STORED.read_bytes())],
        "order": {rules: placements_in_order(rules, 25 * scale) for rules in RULES},
        "episodes": {rules: episodes(rules, 120 * scale) for rules in RULES},
    }


if __name__ == "__main__":
    print(json.dumps(answers(*map(int, sys.argv[1:])), indent=1))
