"""Where a player stands in a tournament, in words."""

import math
from typing import Final

from tetris_core.protocol.events import TournamentState
from tetris_core.protocol.names import printable
from tetris_core.words.rooms import ordinal

_FORMATS: Final = {"double": "Double elimination", "round_robin": "Round robin"}


def format_name(format: str) -> str:
    return _FORMATS.get(format) or printable(format).capitalize()


def describe_place(state: TournamentState, place: int) -> str:
    """In an elimination, all who are not out share the first place until it is over."""
    eliminating = state.state == "running" and state.format in ("knockout", "double")
    return "still in" if eliminating and place == 1 else ordinal(place)


def describe_situation(state: TournamentState, server_time: float) -> str:
    place = f"came {ordinal(state.place)}" if state.place else "are out"
    if state.state == "open":
        return (
            "You are entered: it starts when the organiser says"
            if state.entered
            else "It has not started"
        )
    if state.state == "finished":
        if state.entered:
            return "You won the tournament!" if state.place == 1 else f"It is over, and you {place}"
        winners = [printable(it.name) for it in state.standings if it.place == 1]
        return f"{' and '.join(winners)} won" if winners else "It is over"
    if not state.entered:
        return "You are watching"
    if state.out:
        return "You have played your last set"
    if state.opponent is None:
        return "Your next opponent is still playing, and you will be called"
    meeting = f"{printable(state.stage)}: you play {printable(state.opponent)}"
    if state.held:
        return f"{meeting}, once the organiser goes on"
    if state.forfeit_at is not None:
        seconds = max(0, math.ceil(state.forfeit_at - server_time))
        return f"{meeting}, and whoever is missing forfeits in {seconds} s"
    return meeting
