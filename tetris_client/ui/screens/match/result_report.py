"""What the results of a match say, apart from how they are laid out."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from tetris_client.net.client_match import ClientMatch
from tetris_client.settings import palette
from tetris_client.settings.palette import GOLD, GOOD, MUTED, TEAM_COLOURS, TEXT, Colour
from tetris_client.text.direction import isolated
from tetris_client.ui.screens.podium import PodiumStep
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.result import Result
from tetris_core.engine.stats import Counts, Rates
from tetris_core.protocol.events import Best, End
from tetris_core.protocol.names import printable
from tetris_core.words.grammar import counted
from tetris_core.words.rooms import TEAM_NAMES, ordinal, verdict
from tetris_core.words.statistics import MEANINGS, rate_texts

_MOST_STANDINGS: Final = 12
"""In a larger match only the leaders and the players get figures, and the rest are listed below."""
_LONG_LIST: Final = 60


class ResultText(NamedTuple):
    text: str
    colour: Colour = TEXT
    player: str = ""
    """Whose badge goes before it."""
    meaning: str = ""


class ResultReport(NamedTuple):
    title: ResultText
    remark: ResultText
    celebrates: bool
    table: list[list[ResultText]]
    """The first row is the headings."""
    footnote: ResultText
    headline: ResultText | None = None
    """A solo game's score or time."""
    podium: Sequence[PodiumStep] = ()
    other_places: Sequence[ResultText] = ()
    outcome: str = ""
    """How the game ended, if the title has better news."""


def _counts(match: ClientMatch, seat: int) -> Counts:
    view = match.confirmed(seat)
    return view.counts if view else Counts()


def _numbers(game: Best) -> dict[str, str]:
    return {
        "Score": f"{game.score:,}",
        "Time": clock_text(game.ticks, exact=True),
        "Rows": str(game.lines),
        **rate_texts(Rates.of(game.counts, game.pieces, game.ticks)),
    }


def solo_report(match: ClientMatch, end: End, statistics: bool) -> ResultReport:
    mode, start = match.setup.game_mode, match.start
    game = Best.of(match.names[0], end.result, _counts(match, 0))
    timed = mode.ranked_by in ("time", "survival")
    main = "Time" if timed else "Score"
    numbers, best = _numbers(game), _numbers(start.best) if start.best else {}
    finished = end.result.standings[0].outcome == "finished"
    unfinished = mode.ranked_by == "time" and not finished
    improved = end.ranked and game.beats(start.best, mode)
    is_record = end.ranked and game.beats(start.record, mode)
    if is_record:
        remark = ResultText(f"New {'best time' if timed else 'high score'}: {numbers[main]}", GOLD)
    elif improved:
        remark = ResultText(f"New personal best: {numbers[main]}", GOOD)
    elif end.ranked and start.best:
        behind = clock_text(abs(game.ticks - start.best.ticks), exact=True)
        behind = behind if timed else f"{start.best.score - game.score:,}"
        remark = ResultText(f"{numbers[main]}, which is {behind} off your best")
    elif unfinished:
        remark = ResultText("Not finished", MUTED)
    else:
        remark = ResultText(f"{main}: {numbers[main]}")
    heading = ("", "THIS GAME", "OLD BEST" if improved else "YOUR BEST")
    table = [[ResultText(text, MUTED) for text in heading]]
    for name, value in numbers.items():
        meaning = MEANINGS[name].full if name in MEANINGS else ""
        if statistics or not meaning:
            this_game = ResultText(value, GOOD if improved and name == main else TEXT)
            table.append(
                [
                    ResultText(name, meaning=meaning),
                    this_game,
                    ResultText(best.get(name, "–"), MUTED),
                ]
            )
    record = ""
    if start.record:
        was, owner = "was" if is_record else "is", printable(start.record.name)
        record = f"The server's best {was} {_numbers(start.record)[main]}, by {owner}"
    celebrates = improved or is_record
    outcome = "FINISHED" if finished else "GAME OVER"
    title = (
        ResultText("NEW BEST!", GOLD)
        if celebrates
        else ResultText(outcome, GOOD if finished else TEXT)
    )
    reached = counted(game.lines, "row") if unfinished else numbers[main]
    headline = ResultText(reached, GOLD if celebrates else TEXT, match.names[0])
    footnote = ResultText(record, GOLD)
    return ResultReport(
        title, remark, celebrates, table, footnote, headline, outcome=outcome * celebrates
    )


def versus_report(
    match: ClientMatch, result: Result, local_seats: Sequence[int], statistics: bool
) -> ResultReport:
    standings, names, teams = result.standings, match.names, match.setup.teams
    said = verdict(match.setup, result, names)
    left = [n for n, standing in enumerate(standings) if standing.outcome == "left"]
    detail = f"{names[left[0]]} left" if left and len(standings) == 2 else ""
    detail = detail or f"after {clock_text(result.ticks)}"
    limit = match.setup.rule_set.time_limit
    timed_out = bool(limit) and result.ticks >= limit and match.setup.battle
    detail = "time is up: placed by rows sent" if timed_out else detail
    won = [seat in result.winners for seat in local_seats]
    celebrates = any(won) if local_seats else bool(result.winners)
    if won and all(won):
        title, remark = ResultText("YOU WIN", GOLD), ResultText(detail, MUTED)
    elif celebrates or not result.winners:
        title, remark = ResultText(said, GOLD if celebrates else TEXT), ResultText(detail, MUTED)
    else:
        title, remark = ResultText("GAME OVER"), ResultText(said)
    order = sorted(range(len(standings)), key=lambda n: standings[n].place)
    leaders = len(order) if len(order) <= _MOST_STANDINGS else 6 if len(order) <= _LONG_LIST else 1
    shown = [n for position, n in enumerate(order) if position < leaders or n in local_seats]

    def colour_of(n: int) -> Colour:
        if teams:
            return palette.for_text(TEAM_COLOURS[teams[n]])
        return palette.ACCENT if n in local_seats else TEXT

    def placed(n: int) -> ResultText:
        you = " (you)" * (bool(teams) and n in local_seats)
        place = "" if result.stopped else f"{ordinal(standings[n].place)}  "
        return ResultText(f"{place}{isolated(names[n])}{you}", colour_of(n), names[n])

    race, duel = not match.setup.battle, len(standings) == 2
    last = "Time" if race else "Sent" if timed_out else "APM" if duel else "KOs"
    columns = [c for c in ("Score", "Rows", "PPS", last) if statistics or c not in MEANINGS]
    table = [[ResultText(text.upper(), MUTED) for text in ("", *columns)]]
    for n in shown:
        figures = _figures(match, result, n)
        table.append([placed(n), *(ResultText(figures[column]) for column in columns)])
    meanings = [f"{name}: {MEANINGS[name].full}" for name in columns if name in MEANINGS]
    footnote = ResultText(
        "  ·  ".join(meanings + ["KOs: players knocked out"] * (last == "KOs")), MUTED
    )
    sides: dict[int, list[int]] = {}
    for n in order:
        sides.setdefault(match.setup.side_of(n), []).append(n)
    podium = [
        PodiumStep(
            standings[seats[0]].place,
            f"{TEAM_NAMES[side]} team" if teams else names[seats[0]],
            [names[n] for n in seats],
            colour_of(seats[0]),
        )
        for side, seats in list(sides.items())[:3]
        if not result.stopped
    ]
    others = [placed(n) for n in order if n not in shown]
    return ResultReport(title, remark, celebrates, table, footnote, None, podium, others)


def _figures(match: ClientMatch, result: Result, seat: int) -> dict[str, str]:
    standing, counts, view = result.standings[seat], _counts(match, seat), match.confirmed(seat)
    return {
        "Score": f"{standing.score:,}",
        "Rows": str(standing.lines),
        "Time": clock_text(standing.ticks, exact=True) if standing.outcome == "finished" else "–",
        "Sent": str(view.status.rows_sent if view else 0),
        "KOs": str(counts.knockouts),
        **rate_texts(Rates.of(counts, standing.pieces, standing.ticks)),
    }
