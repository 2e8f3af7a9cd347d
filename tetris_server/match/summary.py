"""A result in one line, for the log."""

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.result import Result
from tetris_core.replay import records


# untranslated: only the log shows it
def summary(header: records.Header, result: Result) -> str:
    names = [player.name for player in header.players]
    time = clock_text(result.ticks)
    if not header.setup.versus:
        alone = result.standings[0]
        ending = alone.outcome.replace("_", " ")
        return (
            f"{names[0]} scored {alone.score} with {alone.lines} rows in {time} "
            f"({header.setup.mode}, {ending})"
        )
    if (party := header.setup.party) and not result.stopped:
        total, count = sum(it.height for it in result.standings), len(names)
        if party.boss:
            return f"{count} {'beat' if result.winners else 'lost to'} the boss in {time}"
        return f"{count} climbed {total} in all in {time}"
    winners = [names[seat] for seat in result.winners]
    others = [name for name in names if name not in winners]
    rest = ", ".join(others) if len(others) <= 4 else f"{len(others)} players"
    if winners:
        return f"{', '.join(winners)} won against {rest} in {time}"
    return f"{'stopped' if result.stopped else 'a draw'} between {rest} after {time}"
