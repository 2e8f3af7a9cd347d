"""Where a player stands in a tournament, in words."""

import math
from typing import Final

from tetris_core.protocol.events import TournamentState
from tetris_core.protocol.names import printable
from tetris_core.translation import LazyText, say, tr, tr_plural
from tetris_core.words.grammar import listed, ordinal

FORMAT_NAMES: Final = {
    "knockout": LazyText("Knockout"),
    "double": LazyText("Double elimination"),
    "round_robin": LazyText("Round robin"),
    "swiss": LazyText("Swiss"),
    "arena": LazyText("Arena"),
    "sprint": LazyText("Timed sprint"),
}


def format_name(format: str) -> str:
    return FORMAT_NAMES[format]() if format in FORMAT_NAMES else printable(format).capitalize()


def describe_place(state: TournamentState, place: int) -> str:
    """In an elimination, all who are not out share the first place until it is over."""
    eliminating = state.state == "running" and state.format in ("knockout", "double")
    return tr("still in") if eliminating and place == 1 else ordinal(place)


def describe_situation(state: TournamentState, server_time: float) -> str:
    if state.state == "open":
        if state.entered:
            return tr("You are entered: it starts when the organiser says")
        return tr("It has not started")
    if state.state == "finished":
        return _describe_ending(state)
    if not state.entered:
        return tr("You are watching")
    if state.out:
        return tr("You have played your last set")
    if state.opponent is None or state.stage_phrase is None:
        return tr("Your next opponent is still playing, and you will be called")
    stage, name = printable(say(state.stage_phrase)), printable(state.opponent)
    if state.held:
        return tr("{stage}: you play {name}, once the organiser goes on", stage=stage, name=name)
    if state.forfeit_at is not None:
        return tr(
            "{stage}: you play {name}, and whoever is missing forfeits in {seconds} s",
            stage=stage, name=name, seconds=max(0, math.ceil(state.forfeit_at - server_time)),
        )  # fmt: skip
    return tr("{stage}: you play {name}", stage=stage, name=name)


def _describe_ending(state: TournamentState) -> str:
    if not state.entered:
        winners = [printable(it.name) for it in state.standings if it.place == 1]
        if not winners:
            return tr("It is over")
        return tr_plural("{names} won", "{names} won", len(winners), names=listed(winners))
    if state.place == 1:
        return tr("You won the tournament!")
    if state.place:
        return tr("It is over, and you came {place}", place=ordinal(state.place))
    return tr("It is over, and you are out")
