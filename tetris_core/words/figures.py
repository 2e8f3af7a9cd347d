"""A replay's statistics as text, for the viewer's sheet and the terminal's table."""

from collections.abc import Sequence
from typing import Final

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Rates
from tetris_core.replay.statistics import Statistics
from tetris_core.translation import LazyText
from tetris_core.words.grammar import grouped, ordinal
from tetris_core.words.party import DAMAGE
from tetris_core.words.rooms import TEAM_NAMES
from tetris_core.words.statistics import STATISTICS, rate_texts

HEADINGS: Final = {
    **{code: statistic.name for code, statistic in STATISTICS.items()},
    "place": LazyText.in_context("in the standings", "Place"),
    "team": LazyText("Team"),
    "height": LazyText("Height"),
    "damage": DAMAGE,
    "falls": LazyText("Falls"),
    "time": LazyText("Time"),
    "score": LazyText("Score"),
    "rows": LazyText("Rows"),
    "pieces": LazyText("Pieces"),
    "longest_combo": LazyText("Longest combo"),
    "surge": LazyText("Surge"),
    "attack": LazyText("Attack"),
    "received": LazyText("Received"),
    "knockouts": LazyText("Knock-outs"),
    "single": LazyText("Single"),
    "double": LazyText("Double"),
    "triple": LazyText("Triple"),
    "quad": LazyText("Quad"),
    "t_spin_mini": LazyText("T-spin mini"),
    "t_spin_mini_single": LazyText("T-spin mini single"),
    "t_spin_mini_double": LazyText("T-spin mini double"),
    "t_spin": LazyText("T-spin"),
    "t_spin_single": LazyText("T-spin single"),
    "t_spin_double": LazyText("T-spin double"),
    "t_spin_triple": LazyText("T-spin triple"),
    "all_clear": LazyText("All clear"),
    "other_spin": LazyText("Other spin"),
    "other_spin_single": LazyText("Other spin single"),
    "other_spin_double": LazyText("Other spin double"),
    "other_spin_triple": LazyText("Other spin triple"),
    "other_spin_quad": LazyText("Other spin quad"),
}
"""By a figure's code. The code of a count of clears is its key in `Statistics.clears`."""


def figure_rows(
    players: Sequence[Statistics], setup: Setup, rates: bool = True
) -> dict[str, list[str]]:
    """Each player's value of each figure, by its code, with the clears that any of them made.

    Without `rates`, the figures that need explaining are left out.
    """
    columns = [_figures_of(player, setup, rates) for player in players]
    rows = {code: [column[code] for column in columns] for code in columns[0]}
    for kind in players[0].clears:
        if any(counts := [player.clears[kind] for player in players]):
            rows[kind] = [*map(str, counts)]
    return rows


def _figures_of(player: Statistics, setup: Setup, rates: bool) -> dict[str, str]:
    figures = {}
    is_boss = bool(setup.party and setup.party.boss)
    if setup.versus and not is_boss:
        figures["place"] = ordinal(player.place) if player.place else "–"
    if player.team is not None:
        figures["team"] = TEAM_NAMES[player.team]()
    if setup.party:
        figures |= {
            "damage" if is_boss else "height": str(player.height),
            "falls": str(player.falls),
        }
    figures |= {
        "time": clock_text(player.ticks),
        "score": grouped(player.score),
        "rows": str(player.lines),
        "pieces": str(player.pieces),
    }
    if rates:
        figures |= rate_texts(Rates(player.pps, player.apm, player.kpp, player.finesse, player.app))
        figures["finesse_faults"] = str(player.finesse_faults)
    figures["longest_combo"] = str(player.longest_combo)
    if setup.rule_set.scoring.back_to_back:
        figures["longest_streak"] = str(player.longest_streak)
    if setup.rule_set.scoring.attack.surge:
        figures["surge"] = str(player.surge)
    if setup.battle:
        figures |= {"attack": str(player.attack), "received": str(player.garbage_received)}
    if setup.battle and setup.seats > 2:
        figures["knockouts"] = str(player.knockouts)
    return figures
