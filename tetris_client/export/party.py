"""How a climb or a boss stands, in a line for a picture or a terminal."""

import math

from tetris_core.engine.boss import FULL
from tetris_core.engine.match import Match
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.translation import tr
from tetris_core.words.party import ATTACK_WARNINGS, BOSS_NAMES, TOGETHER


def describe_progress(match: Match) -> str:
    if (boss := match.boss) is None:
        return TOGETHER(height=sum(game.height for game in match.games))
    name, percent = BOSS_NAMES[match.setup.boss](), math.ceil(100 * boss.bar / FULL)
    # Translators: A boss, and how much of its health is left.
    health = tr("{boss} {percent}%", boss=name, percent=percent)
    if boss.attack is None or match.over:
        return health
    seconds = math.ceil((boss.strikes_at - match.tick) / TICKS_PER_SECOND)
    return f"{health}  {ATTACK_WARNINGS[boss.attack]()} {seconds}"
