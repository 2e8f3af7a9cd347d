"""What a line of the rankings says, apart from how it is laid out."""

from datetime import datetime
from typing import NamedTuple

from tetris_client.settings import palette
from tetris_client.ui.screens.podium import MEDALS
from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.modes import MODES, ROOM_MODES, Party
from tetris_core.protocol.events import RankingEntry
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import Board
from tetris_core.translation import tr, tr_plural
from tetris_core.words.games import game_title, rules_title
from tetris_core.words.grammar import grouped, month_name, ordinal
from tetris_core.words.home import GAMES_WON
from tetris_core.words.party import METRES


class RankingRow(NamedTuple):
    lead: str
    title: str
    value: str
    detail: str
    medal: palette.Colour | None = None


def ranking_row(board: Board, place: int, entry: RankingEntry) -> RankingRow:
    if board == "history":
        return _history_row(entry)
    name, medal = printable(entry.name), MEDALS.get(place)
    if board == "scores":
        return RankingRow(str(place), name, _result(entry), local_time(entry.date), medal)
    rating = f"{entry.rating or 0:.1f}"
    record = GAMES_WON(wins=entry.wins, games=entry.games)
    if entry.provisional:
        return RankingRow("–", name, rating, record)
    return RankingRow(str(place), name, rating, record, medal)


def _history_row(entry: RankingEntry) -> RankingRow:
    rules, date = _with_bot_mark(rules_title(entry.rules), entry.bot), local_time(entry.date)
    if entry.mode in ROOM_MODES and (party := ROOM_MODES[entry.mode].party):
        return _party_row(entry, party, game_title(rules, entry.mode), date)
    if entry.seats == 1:
        return RankingRow(tr("Solo"), game_title(rules, entry.mode), _result(entry), date)
    game = rules if entry.mode == "endless" else game_title(rules, entry.mode)
    others = entry.seats - 1 - entry.teammates
    if others == 1:
        rival = _with_bot_mark(printable(entry.rival or tr("a hidden player")), entry.rival_bot)
        title = tr("{game} against {name}", game=game, name=rival)
    else:
        title = tr_plural(
            "{game} against {count} other", "{game} against {count} others", others, game=game
        )
    if entry.outcome == "stopped":
        return RankingRow("–", title, tr("Stopped"), date)
    if entry.won:
        return RankingRow(tr("Won"), title, clock_text(entry.ticks), date, palette.GOLD)
    return RankingRow(ordinal(entry.place), title, clock_text(entry.ticks), date)


def _party_row(entry: RankingEntry, party: Party, game: str, date: str) -> RankingRow:
    title = game
    if others := entry.seats - 1:
        title = tr_plural(
            "{game} with {count} other", "{game} with {count} others", others, game=game
        )
    if entry.outcome == "stopped":
        return RankingRow("–", title, tr("Stopped"), date)
    if party.boss:
        outcome = tr("Beaten") if entry.won else tr("Got away")
        return RankingRow(
            tr("Won") if entry.won else "–",
            title,
            outcome,
            date,
            palette.GOLD if entry.won else None,
        )
    height = METRES(height=entry.height)
    if not others:
        return RankingRow(tr("Solo"), title, height, date)
    if entry.won:
        return RankingRow(tr("Won"), title, height, date, palette.GOLD)
    return RankingRow(ordinal(entry.place), title, height, date)


def _with_bot_mark(text: str, is_bot: bool) -> str:
    return tr("{name} (bot)", name=text) if is_bot else text


def _result(entry: RankingEntry) -> str:
    ranked_by = MODES[entry.mode].ranked_by if entry.mode in MODES else None
    timed = ranked_by == "survival" or (ranked_by == "time" and entry.outcome == "finished")
    return clock_text(entry.ticks, exact=True) if timed else grouped(entry.score)


def local_time(text: str) -> str:
    try:
        date = datetime.fromisoformat(text).astimezone()
    except (ValueError, OverflowError, OSError):
        return ""
    day, year, time = f"{date:%d %Y %H:%M}".split()
    month = month_name(date.month)
    return tr("{day} {month} {year}, {time}", day=day, month=month, year=year, time=time)
