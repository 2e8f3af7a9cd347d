"""A replay's statistics as text, for the viewer's sheet and the terminal's table."""

from collections.abc import Sequence

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.setup import Setup
from tetris_core.engine.stats import Rates
from tetris_core.replay.statistics import Statistics
from tetris_core.words.grammar import ordinal
from tetris_core.words.rooms import TEAM_NAMES
from tetris_core.words.statistics import STATISTICS, rate_texts


def figures_of(player: Statistics, setup: Setup, rates: bool = True) -> dict[str, str]:
    """A player's figures by heading. Without `rates`, only those that need no explaining."""
    figures = {}
    if setup.versus:
        place = player.outcome != "stopped" and player.place
        figures["Place"] = ordinal(place) if place else "–"
    if player.team is not None:
        figures["Team"] = TEAM_NAMES[player.team]()
    figures |= {
        "Time": clock_text(player.ticks),
        "Score": f"{player.score:,}",
        "Rows": str(player.lines),
        "Pieces": str(player.pieces),
    }
    if rates:
        texts = rate_texts(Rates(player.pps, player.apm, player.kpp, player.finesse, player.app))
        figures |= {STATISTICS[code].name(): text for code, text in texts.items()}
        figures["Finesse faults"] = str(player.finesse_faults)
    figures["Longest combo"] = str(player.longest_combo)
    if setup.rule_set.scoring.back_to_back:
        figures["Longest streak"] = str(player.longest_streak)
    if setup.rule_set.scoring.attack.surge:
        figures["Surge"] = str(player.surge)
    if setup.battle:
        figures |= {"Attack": str(player.attack), "Received": str(player.garbage_received)}
    if setup.battle and setup.seats > 2:
        figures["Knock-outs"] = str(player.knockouts)
    return figures


def clears_of(players: Sequence[Statistics]) -> dict[str, list[int]]:
    """Each player's count of each kind of clear that any of them made."""
    return {
        kind.replace("t_spin", "t-spin").replace("_", " ").capitalize(): counts
        for kind in players[0].clears
        if any(counts := [player.clears[kind] for player in players])
    }
