"""What is shown over the boards when a match has ended."""

import math
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from tetris_client import palette
from tetris_client.net.client_match import ClientMatch
from tetris_client.palette import GOLD, GOOD, MUTED, TEXT, Colour
from tetris_client.splits import Split
from tetris_client.ui.boards.panels import rate_texts, split_text
from tetris_client.ui.kit.canvas import BODY, HEADLINE, LARGE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.words.rooms import TEAM_COLOURS, describe_eligibility, ordinal, verdict
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.result import Result
from tetris_core.engine.stats import Counts, Rates
from tetris_core.protocol.events import Best, End
from tetris_core.protocol.names import printable

_ROW: Final = 25
_MOST_STANDINGS: Final = 12
"""In a larger match only the leaders and the player get figures, and the rest are listed below."""
_LIST_ROW: Final = 17
_LIST_COLUMNS: Final = 6
_LONG_LIST: Final = 60


class ResultButton(NamedTuple):
    id: str
    label: str
    activate: Callable[[], None] | None
    shortcut: str


class _Cell(NamedTuple):
    text: str
    colour: Colour = TEXT


class _Report(NamedTuple):
    title: _Cell
    remark: _Cell
    columns: Sequence[float]
    """The share of the width at which each column but the first ends."""
    table: list[list[_Cell]]
    splits: Sequence[Split] = ()
    record: str = ""
    other_places: Sequence[_Cell] = ()


def draw_results(
    ui: Widgets,
    match: ClientMatch,
    end: End,
    buttons: Sequence[ResultButton],
    note: str,
    splits: Sequence[Split],
) -> None:
    report = (
        _versus_report(match, end.result)
        if match.setup.versus
        else _solo_report(match, end, splits)
    )
    canvas, width = ui.canvas, 920 if report.other_places else 560
    where = _replay_location(match)
    lines = min(4, len(canvas.wrap(where, width - 56, SMALL)))
    ranked, ranked_colour = describe_eligibility(match.eligibility)
    height = 224 + _ROW * len(report.table) + 17 * lines + 26 * (bool(note) + bool(ranked))
    height += 46 * bool(report.splits) + 24 * bool(report.record)
    list_rows = max(3, math.ceil(len(report.other_places) / _LIST_COLUMNS))
    list_height = _LIST_ROW * list_rows if report.other_places else 0
    height += list_height
    area = ui.dialog(width, height, dim=0.6)
    for (text, colour), down, size in ((report.title, 22, HEADLINE), (report.remark, 62, LARGE)):
        canvas.text(
            text, area.centre_x, area.y + down, size, colour, bold=True, align="center",
            fit=area.width, shrink=True,
        )  # fmt: skip
    canvas.text(
        ranked, area.centre_x, area.y + 90, BODY, ranked_colour, align="center", fit=area.width,
        shrink=True,
    )  # fmt: skip
    y = area.y + 104 + 26 * bool(ranked)
    for number, (first, *rest) in enumerate(report.table):
        size = BODY if number else SMALL
        if number % 2:
            canvas.box(Rect(area.x - 10, y - _ROW / 2, area.width + 20, _ROW), palette.RAISED, 6)
        canvas.text(first.text, area.x, y, size, first.colour, fit=area.width * 0.42)
        for (text, colour), end_at in zip(rest, report.columns, strict=True):
            x = area.x + area.width * end_at
            canvas.text(text, x, y, size, colour, bold=True, align="right")
        y += _ROW
    for number, (text, colour) in enumerate(report.other_places):
        column, line = divmod(number, list_rows)
        across = area.width / _LIST_COLUMNS
        x = area.x + across * column
        canvas.text(text, x, y + _LIST_ROW * line, SMALL, colour, fit=across - 8)
    y += list_height
    if report.splits:
        _draw_splits(ui, Rect(area.x, y, area.width, 46), report.splits)
        y += 46
    if report.record:
        canvas.text(
            report.record,
            area.centre_x,
            y + 6,
            BODY,
            GOLD,
            align="center",
            fit=area.width,
            shrink=True,
        )
        y += 24
    y = ui.paragraph(where, Rect(area.x, y + 2, area.width, 17 * lines), SMALL, MUTED, "center")
    canvas.text(note, area.centre_x, y + 16, BODY, palette.ACCENT, align="center", fit=area.width)
    row = Rect(area.x, area.bottom - 44, area.width, 44)
    for rect, button in zip(row.columns(len(buttons)), buttons, strict=True):
        ui.button(rect, button.label, button.activate, button.shortcut, id=button.id)


def _draw_splits(ui: Widgets, row: Rect, splits: Sequence[Split]) -> None:
    for cell, split in zip(row.columns(len(splits), gap=0), splits, strict=True):
        text, colour = split_text(split)
        caption = f"{split.rows:,}" + " rows" * (len(splits) < 6)
        ui.figure(caption, text, cell.centre_x, row.y + 6, cell.width - 4, BODY, colour, "center")


def _replay_location(match: ClientMatch) -> str:
    if match.saved is None:
        return "Saving the replay…"
    path, problem = (printable(text or "") for text in (match.saved.path, match.saved.problem))
    if not path:
        return f"Not saved: {problem}."
    place = "on the server as" if path.startswith("replays/") else "as"
    return f"Replay saved {place} {path}" + (f", but {problem}." if problem else "")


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


def _solo_report(match: ClientMatch, end: End, splits: Sequence[Split]) -> _Report:
    mode, start = match.setup.game_mode, match.start
    game = Best.of(match.names[0], end.result, _counts(match, 0))
    timed = mode.ranked_by in ("time", "survival")
    main = "Time" if timed else "Score"
    numbers, best = _numbers(game), _numbers(start.best) if start.best else {}
    finished = end.result.standings[0].outcome == "finished"
    improved = end.ranked and game.beats(start.best, mode)
    if end.ranked and game.beats(start.record, mode):
        remark = _Cell(f"New {'best time' if timed else 'high score'}: {numbers[main]}", GOLD)
    elif improved:
        remark = _Cell(f"New personal best: {numbers[main]}", GOOD)
    elif end.ranked and start.best:
        behind = clock_text(abs(game.ticks - start.best.ticks), exact=True)
        behind = behind if timed else f"{start.best.score - game.score:,}"
        remark = _Cell(f"{numbers[main]}, which is {behind} off your best")
    elif mode.ranked_by == "time" and not finished:
        remark = _Cell("Not finished", MUTED)
    else:
        remark = _Cell(f"{main}: {numbers[main]}")
    heading = ("", "THIS GAME", "PREVIOUS BEST" if improved else "YOUR BEST")
    table = [[_Cell(text, MUTED) for text in heading]]
    for name, value in numbers.items():
        colour = GOOD if improved and name == main else TEXT
        table.append([_Cell(name, MUTED), _Cell(value, colour), _Cell(best.get(name, "–"), MUTED)])
    title = _Cell("FINISHED", GOOD) if finished else _Cell("GAME OVER", palette.DANGER)
    record = ""
    if start.record:
        was = "was" if end.ranked and game.beats(start.record, mode) else "is"
        owner = printable(start.record.name)
        record = f"The server's best {was} {_numbers(start.record)[main]}, by {owner}"
    return _Report(title, remark, (0.62, 1), table, splits, record)


def _versus_report(match: ClientMatch, result: Result) -> _Report:
    seat, standings = match.seat, result.standings
    said = verdict(match.setup, result, match.names)
    left = [n for n, standing in enumerate(standings) if standing.outcome == "left"]
    detail = f"{match.names[left[0]]} left" if left and len(standings) == 2 else ""
    detail = detail or f"after {clock_text(result.ticks)}"
    limit = match.setup.rule_set.time_limit
    timed_out = bool(limit) and result.ticks >= limit and match.setup.battle
    detail = "time is up: placed by rows sent" if timed_out else detail
    race, teams = not match.setup.battle, match.setup.teams
    if seat is None or not result.winners:
        title, remark = _Cell(said), _Cell(detail, MUTED)
    elif seat in result.winners:
        title, remark = _Cell("YOU WIN", GOLD), _Cell(detail, MUTED)
    else:
        title, remark = _Cell("GAME OVER", palette.DANGER), _Cell(said)
    order = sorted(range(len(standings)), key=lambda n: standings[n].place)
    leaders = len(order) if len(order) <= _MOST_STANDINGS else 6 if len(order) <= _LONG_LIST else 1
    shown = [n for position, n in enumerate(order) if position < leaders or n == seat]

    def placed(n: int) -> _Cell:
        colour = TEAM_COLOURS[teams[n]] if teams else palette.ACCENT if n == seat else TEXT
        return _Cell(f"{ordinal(standings[n].place)}  {match.names[n]}", colour)

    last = "TIME" if race else "SENT" if timed_out else "APM" if len(standings) == 2 else "KOS"
    table = [[_Cell(text, MUTED) for text in ("", "SCORE", "ROWS", "PPS", last)]]
    for n in shown:
        standing, counts = standings[n], _counts(match, n)
        rates = rate_texts(Rates.of(counts, standing.pieces, standing.ticks))
        time = clock_text(standing.ticks, exact=True) if standing.outcome == "finished" else "–"
        sent = view.status.rows_sent if (view := match.confirmed(n)) else 0
        endings = {"TIME": time, "SENT": sent, "APM": rates["APM"], "KOS": counts.knockouts}
        numbers = (f"{standing.score:,}", str(standing.lines), rates["PPS"], str(endings[last]))
        table.append([placed(n), *map(_Cell, numbers)])
    others = [placed(n) for n in order if n not in shown]
    return _Report(title, remark, (0.56, 0.69, 0.82, 1), table, other_places=others)
