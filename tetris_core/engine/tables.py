"""Building the engine's lookup tables ahead of their first use."""

from tetris_core.engine.finesse import fewest_presses
from tetris_core.engine.game import Game
from tetris_core.engine.options import OPTIONS
from tetris_core.engine.rules import RULE_SETS


def build_tables() -> None:
    """Build all that any rule set and options can need, so that no later match waits for one.

    Only the kicks and the half turn have tables of their own.
    """
    games = [Game(rules) for rules in RULE_SETS.values()]
    games += [
        Game("modern", options={"kicks": kicks, "half_turn": half_turn})
        for kicks in OPTIONS["kicks"].values
        for half_turn in OPTIONS["half_turn"].values
    ]
    for game in games:
        for kind, piece in game.rules.rotation.pieces.items():
            for half_turns in (False, True):
                fewest_presses(game.rules, kind, piece.states[0].at(*piece.spawn), half_turns)
