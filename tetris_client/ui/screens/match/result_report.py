"""What the results of a match say, apart from how they are laid out."""

from collections.abc import Collection, Sequence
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
from tetris_core.protocol.rankings import Rated
from tetris_core.translation import LazyText, tr, tr_context, tr_plural
from tetris_core.words.figures import HEADINGS
from tetris_core.words.grammar import grouped, ordinal
from tetris_core.words.matches import SERVER_BEST_IS, SERVER_BEST_WAS
from tetris_core.words.player_page import NEW_PROVISIONAL_RATING, NEW_RATING
from tetris_core.words.rooms import dotted, team_title, verdict
from tetris_core.words.statistics import STATISTICS, rate_texts

_MOST_STANDINGS: Final = 12
"""In a larger match only the leaders and the players get figures, and the rest are listed below."""
_LONG_LIST: Final = 60
_HEADINGS: Final = HEADINGS | {"sent": LazyText("Sent"), "knockouts": LazyText("KOs")}


class ResultText(NamedTuple):
    text: str
    colour: Colour = TEXT
    player: str = ""
    """Whose badge goes before the text."""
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
        "score": grouped(game.score),
        "time": clock_text(game.ticks, exact=True),
        "rows": str(game.lines),
        **rate_texts(Rates.of(game.counts, game.pieces, game.ticks)),
    }


def solo_report(match: ClientMatch, end: End, statistics: bool) -> ResultReport:
    mode, start = match.setup.game_mode, match.start
    game = Best.of(match.names[0], end.result, _counts(match, 0))
    timed = mode.ranked_by in ("time", "survival")
    main = "time" if timed else "score"
    numbers, best = _numbers(game), _numbers(start.best) if start.best else {}
    finished = end.result.standings[0].outcome == "finished"
    unfinished = mode.ranked_by == "time" and not finished
    # Dropping pieces scores a little, but a game without one row is nothing to measure by.
    counts = end.ranked and game.lines > 0
    improved = counts and game.beats(start.best, mode)
    is_record = counts and game.beats(start.record, mode)
    result = numbers[main]
    if is_record and timed:
        remark = ResultText(tr("New best time: {time}", time=result), GOLD)
    elif is_record:
        remark = ResultText(tr("New high score: {score}", score=result), GOLD)
    elif improved:
        remark = ResultText(tr("New personal best: {result}", result=result), GOOD)
    elif counts and start.best:
        gap = clock_text(abs(game.ticks - start.best.ticks), exact=True)
        gap = gap if timed else grouped(start.best.score - game.score)
        remark = ResultText(tr("{result}, which is {gap} off your best", result=result, gap=gap))
    elif unfinished:
        remark = ResultText(tr("Not finished"), MUTED)
    elif timed:
        remark = ResultText(tr("Time: {time}", time=result))
    else:
        remark = ResultText(tr("Score: {score}", score=result))
    heading = ("", tr("THIS GAME"), tr("OLD BEST") if improved else tr("YOUR BEST"))
    table = [[ResultText(text, MUTED) for text in heading]]
    for code, value in numbers.items():
        meaning = STATISTICS[code].full() if code in STATISTICS else ""
        if statistics or not meaning:
            label = ResultText(_HEADINGS[code](), meaning=meaning)
            this_game = ResultText(value, GOOD if improved and code == main else TEXT)
            table.append([label, this_game, ResultText(best.get(code, "–"), MUTED)])
    record = ""
    if start.record:
        values = {"best": _numbers(start.record)[main], "name": printable(start.record.name)}
        record = SERVER_BEST_WAS(**values) if is_record else SERVER_BEST_IS(**values)
    celebrates = improved or is_record
    outcome = tr("FINISHED") if finished else tr("GAME OVER")
    title = (
        ResultText(tr("NEW BEST!"), GOLD)
        if celebrates
        else ResultText(outcome, GOOD if finished else TEXT)
    )
    reached = tr_plural("{count} row", "{count} rows", game.lines) if unfinished else result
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
    limit = match.setup.rule_set.time_limit
    timed_out = bool(limit) and result.ticks >= limit and match.setup.battle
    if timed_out:
        detail = tr("time is up: placed by rows sent")
    elif left and len(standings) == 2:
        detail = tr_context("has left the match", "{name} left", name=names[left[0]])
    else:
        detail = tr("after {time}", time=clock_text(result.ticks))
    won = [seat in result.winners for seat in local_seats]
    celebrates = any(won) if local_seats else bool(result.winners)
    if won and all(won):
        title, remark = ResultText(tr("YOU WIN"), GOLD), ResultText(detail, MUTED)
    elif celebrates or not result.winners:
        title, remark = ResultText(said, GOLD if celebrates else TEXT), ResultText(detail, MUTED)
    else:
        title, remark = ResultText(tr("GAME OVER")), ResultText(said)
    if match.rated:
        remark = ResultText(dotted(remark.text, _describe_rating(match.rated)))
    order = sorted(range(len(standings)), key=lambda n: standings[n].place)
    leaders = len(order) if len(order) <= _MOST_STANDINGS else 6 if len(order) <= _LONG_LIST else 1
    shown = [n for position, n in enumerate(order) if position < leaders or n in local_seats]

    def placed(n: int) -> ResultText:
        name = isolated(names[n])
        name = tr("{name} (you)", name=name) if teams and n in local_seats else name
        place = "" if result.stopped else f"{ordinal(standings[n].place)}  "
        return ResultText(place + name, colour_of(match, n, local_seats), names[n])

    race, duel = not match.setup.battle, len(standings) == 2
    last = "time" if race else "sent" if timed_out else "apm" if duel else "knockouts"
    columns = [c for c in ("score", "rows", "pps", last) if statistics or c not in STATISTICS]
    table = [[ResultText("", MUTED), *(ResultText(_HEADINGS[c]().upper(), MUTED) for c in columns)]]
    for n in shown:
        figures = _figures(match, result, n)
        table.append([placed(n), *(ResultText(figures[column]) for column in columns)])
    meanings = [
        tr("{label}: {value}", label=STATISTICS[code].name(), value=STATISTICS[code].full())
        for code in columns
        if code in STATISTICS
    ]
    knockouts = tr("KOs: players knocked out") if last == "knockouts" else ""
    footnote = ResultText(dotted(*meanings, knockouts), MUTED)
    podium = list(podium_of(match, result, local_seats).values())
    others = [placed(n) for n in order if n not in shown]
    return ResultReport(title, remark, celebrates, table, footnote, None, podium, others)


def _describe_rating(rated: Rated) -> str:
    change = rated.rating - rated.before
    sentence = NEW_PROVISIONAL_RATING if rated.provisional else NEW_RATING
    return sentence(rating=f"{rated.rating:.1f}", change=f"{change:+.1f}".replace("-", "\u2212"))


def colour_of(match: ClientMatch, seat: int, local_seats: Collection[int]) -> Colour:
    if teams := match.setup.teams:
        return palette.for_text(TEAM_COLOURS[teams[seat]])
    return palette.ACCENT if seat in local_seats else TEXT


def podium_of(
    match: ClientMatch, result: Result, local_seats: Collection[int]
) -> dict[int, PodiumStep]:
    """By side, best first."""
    standings, names = result.standings, match.names
    sides: dict[int, list[int]] = {}
    for n in sorted(range(len(standings)), key=lambda n: standings[n].place):
        sides.setdefault(match.setup.side_of(n), []).append(n)
    return {
        side: PodiumStep(
            standings[seats[0]].place,
            team_title(side) if match.setup.teams else names[seats[0]],
            [names[n] for n in seats],
            colour_of(match, seats[0], local_seats),
        )
        for side, seats in list(sides.items())[:3]
        if not result.stopped
    }


def _figures(match: ClientMatch, result: Result, seat: int) -> dict[str, str]:
    standing, counts, view = result.standings[seat], _counts(match, seat), match.confirmed(seat)
    return {
        "score": grouped(standing.score),
        "rows": str(standing.lines),
        "time": clock_text(standing.ticks, exact=True) if standing.outcome == "finished" else "–",
        "sent": str(view.status.rows_sent if view else 0),
        "knockouts": str(counts.knockouts),
        **rate_texts(Rates.of(counts, standing.pieces, standing.ticks)),
    }
