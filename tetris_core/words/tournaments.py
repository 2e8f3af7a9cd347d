"""Where a player stands in a tournament, in words.

The page's `play/tournament/words.js` makes the same choices, and a test compares the two.
"""

import math
from typing import Final, Literal, NamedTuple

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.protocol.events import TournamentPlace, TournamentState
from tetris_core.protocol.names import printable
from tetris_core.translation import LazyText, say, tr, tr_plural
from tetris_core.words.grammar import ordinal
from tetris_core.words.matches import YOU_CAME

Offer = Literal["enter", "try", "rest", "resume", "go_on", "watch_next"]

FORMAT_NAMES: Final = {
    "knockout": LazyText("Knockout"),
    "double": LazyText("Double elimination"),
    "round_robin": LazyText("Round robin"),
    "swiss": LazyText("Swiss"),
    "arena": LazyText("Arena"),
    "sprint": LazyText("Timed sprint"),
}
SITUATIONS: Final = {
    "open": LazyText("Open for entries"),
    "unstarted": LazyText("It has not started"),
    "running": LazyText("Under way"),
    "held": LazyText("Held by the organiser"),
    "no_champion": LazyText("It is over, and nobody won"),
    "shared": LazyText("It is over, and first place is shared"),
    "entered": LazyText("You have entered"),
    "champion": LazyText("You won the tournament!"),
    "joint_champion": LazyText("You share first place!"),
    "absent": LazyText("It is over, and you did not play"),
    "withdrawn": LazyText("You are no longer in this tournament"),
    "out": LazyText("You are out"),
    "time_up": LazyText("Time is up"),
    "done": LazyText("You have played your last set"),
    # Translators: A bye is a round in which a player is given no opponent.
    "bye": LazyText("You have a bye"),
    "missed": LazyText("You missed a set, so you are resting"),
    "resting": LazyText("You are resting"),
    "trying": LazyText("How fast can you go?"),
    "pairing": LazyText("Finding you an opponent"),
    "waiting": LazyText("Waiting for your next opponent"),
}
SITUATION_ADVICE: Final = {
    "held": LazyText("Nothing new starts until the organiser goes on."),
    "entered": LazyText("It starts when the organiser says."),
    "time_up": LazyText("The last games are being finished."),
    "done": LazyText("Your place can change until the others have finished."),
    "bye": LazyText("You have no opponent in this round, so you go straight to the next."),
    "missed": LazyText("You keep your points. Press Play again when you are ready."),
    "resting": LazyText("You keep your points. Press Play again when you are ready."),
    "trying": LazyText("Try as often as you like. A try that you pause sets no time."),
    "pairing": LazyText("A win is worth 2 points, or 4 once you have won two in a row."),
    "waiting": LazyText("You are called when your set is due."),
    "last_before_rest": LazyText("You rest after this set."),
    "stage_play_in": LazyText("This is an extra set for a latecomer. Whoever wins it stays in."),
    "stage_catch_up": LazyText("This is an extra set, because one of you entered late."),
}
OFFER_LABELS: Final = {
    "enter": LazyText.in_context("a tournament", "Enter"),
    "try": LazyText("Start a try"),
    "rest": LazyText.in_context("a verb: take a break", "Rest"),
    "resume": LazyText("Play again"),
    "go_on": LazyText("Go to the next stage"),
    "watch_next": LazyText("Watch the next stage"),
}
ENTRANT_CAPTIONS: Final = {
    "time_left": LazyText("time left"),
    "place": LazyText.in_context("in the standings", "place"),
    "points": LazyText("points"),
    "streak": LazyText("in a row"),
    "best": LazyText("best time"),
    "rows": LazyText("most rows"),
}
PLACE_NOTES: Final = {
    "still_in": LazyText("still in"),
    "bye": LazyText("bye"),
    "through": LazyText.in_context("to the next stage", "through"),
    "yet_to_play": LazyText("yet to play"),
    "absent": LazyText("did not play"),
}
HAS_WON: Final = LazyText("{name} has won")
YOU_PLAY: Final = LazyText("You play {name} ({stage})")
OUT_IN_PLACE: Final = LazyText("You are out, in {place} place")
BEST_GO_THROUGH: Final = LazyText("The best {top} go through to {stage}.")
GROUP_TITLE: Final = LazyText("Group {number}")
PLACE_IN_GROUP: Final = LazyText("in group {number}")
WON_AND_LOST: Final = LazyText("{won} won, {lost} lost")


class Situation(NamedTuple):
    headline: str
    advice: str = ""


def format_name(format: str) -> str:
    return FORMAT_NAMES[format]() if format in FORMAT_NAMES else printable(format).capitalize()


def champions_of(state: TournamentState) -> list[str]:
    return [it.name for it in state.standings if it.place == 1 and it.came]


def describe_situation(state: TournamentState) -> Situation:
    if not state.entered:
        shut = state.shut if state.state != "finished" else None
        return Situation(_describe_for_watcher(state), printable(say(shut)) if shut else "")
    if state.state == "finished":
        verdict = printable(say(state.verdict)) if state.verdict else ""
        return Situation(_describe_ending(state), verdict)
    if state.standing == "out" and state.place:
        return Situation(OUT_IN_PLACE(place=ordinal(state.place)))
    if state.opponent is not None and (stage := state.stage_phrase):
        about = "last_before_rest" if state.resting else stage.code
        headline = YOU_PLAY(name=printable(state.opponent), stage=printable(say(stage)))
        return Situation(headline, _advice("held" if state.held and not state.room else about))
    situation = _situation_without_set(state)
    return Situation(SITUATIONS[situation](), _advice(situation))


def describe_forfeit(state: TournamentState, server_time: float) -> str:
    """Empty while both players of the set are there."""
    if state.forfeit_at is None:
        return ""
    seconds = max(0, math.ceil(state.forfeit_at - server_time))
    return tr("whoever is missing forfeits in {seconds} s", seconds=seconds)


def describe_next_stage(state: TournamentState) -> str:
    """Empty once the player has been told whether they are through."""
    if not (stage := state.next_stage) or state.verdict:
        return ""
    return BEST_GO_THROUGH(top=stage.top, stage=printable(stage.name))


def offer_of(state: TournamentState) -> Offer | None:
    """What the big button does, if the player has anything to do but wait."""
    if state.state == "finished":
        return None if not state.next_stage else "go_on" if state.through else "watch_next"
    if not state.entered:
        return None if state.shut else "enter"
    if state.state != "running" or state.out or not state.seconds_left:
        return None
    if state.sprint:
        return None if state.held else "try"
    return "resume" if state.resting else "rest"


def entrant_figures(state: TournamentState, age: float) -> list[tuple[str, str]]:
    """Each value with its caption. `age` is the seconds since the state arrived."""
    figures = []
    if state.seconds_left is not None and state.state != "finished":
        left = state.seconds_left - (age if state.state == "running" and not state.held else 0)
        ticks = max(0, math.ceil(left)) * TICKS_PER_SECOND
        figures.append((clock_text(ticks), ENTRANT_CAPTIONS["time_left"]()))
    if state.place and state.group and state.group_place:
        figures.append((ordinal(state.group_place), PLACE_IN_GROUP(number=state.group)))
    elif state.place and not _is_elimination(state):
        figures.append((ordinal(state.place), ENTRANT_CAPTIONS["place"]()))
    if state.points is not None:
        figures.append((str(state.points), ENTRANT_CAPTIONS["points"]()))
    if state.streak > 1 and state.state == "running":
        figures.append((str(state.streak), ENTRANT_CAPTIONS["streak"]()))
    if state.sprint and state.sprint.ticks is not None:
        figures.append((clock_text(state.sprint.ticks, exact=True), ENTRANT_CAPTIONS["best"]()))
    elif state.sprint and state.sprint.rows is not None:
        figures.append((str(state.sprint.rows), ENTRANT_CAPTIONS["rows"]()))
    return figures


def describe_place(state: TournamentState, row: TournamentPlace) -> tuple[str, list[str]]:
    """A row's place, which is empty if it has none yet, and the notes beside it."""
    is_running = state.state == "running"
    notes = [PLACE_NOTES["bye"]()] if row.bye and is_running and not row.out else []
    if is_running and _is_elimination(state) and not row.out:
        return "", [PLACE_NOTES["still_in"](), *notes]
    if not row.came:
        return "", [PLACE_NOTES["absent" if row.out else "yet_to_play"](), *notes]
    if row.group and not state.group_standings:
        notes.append(GROUP_TITLE(number=row.group))
    if row.through:
        notes.append(PLACE_NOTES["through"]())
    place = row.group_place if state.group_standings and row.group_place else row.place
    return ordinal(place), [_describe_result(row), *notes]


def _is_elimination(state: TournamentState) -> bool:
    return state.format in ("knockout", "double")


def _advice(situation: str) -> str:
    return SITUATION_ADVICE[situation]() if situation in SITUATION_ADVICE else ""


def _describe_result(row: TournamentPlace) -> str:
    if row.points is not None:
        return tr_plural("{count} point", "{count} points", row.points)
    if row.ticks is not None:
        return clock_text(row.ticks, exact=True)
    if row.rows is not None:
        return tr_plural("{count} row", "{count} rows", row.rows)
    return WON_AND_LOST(won=row.sets_won, lost=row.sets_lost)


def _describe_for_watcher(state: TournamentState) -> str:
    if state.state == "open":
        return SITUATIONS["unstarted" if state.shut else "open"]()
    if state.state == "running":
        return SITUATIONS["held" if state.held else "running"]()
    if len(champions := champions_of(state)) == 1:
        return HAS_WON(name=printable(champions[0]))
    return SITUATIONS["shared" if champions else "no_champion"]()


def _describe_ending(state: TournamentState) -> str:
    if state.place == 1:
        return SITUATIONS["joint_champion" if len(champions_of(state)) > 1 else "champion"]()
    return YOU_CAME(place=ordinal(state.place)) if state.place else SITUATIONS["absent"]()


def _situation_without_set(state: TournamentState) -> str:
    if state.state == "open":
        return "entered"
    if state.standing in ("withdrawn", "out"):
        return state.standing
    if state.seconds_left == 0:
        return "time_up"
    if state.standing == "done":
        return "done"
    if state.resting:
        return "missed" if state.missed else "resting"
    if state.held:
        return "held"
    if state.standing == "bye":
        return "bye"
    return "trying" if state.sprint else "pairing" if state.format == "arena" else "waiting"
