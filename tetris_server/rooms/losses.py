"""What an action in a room would lose, in a sentence for whoever is about to take it.

Each function tries the action on a copy of the schedule, so that it cannot drift from the action.
"""

from collections.abc import Collection, Iterable
from copy import copy
from typing import Final

from tetris_core.translation import Phrase, phrase
from tetris_server.rooms.lineup import Lineup
from tetris_server.rooms.members import Member
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.settings import RoomSettings

_MOST_NAMED: Final = 6


def listed(items: Iterable[str]) -> str:
    items = list(items)
    return ", ".join(items[:_MOST_NAMED]) + (", …" if len(items) > _MOST_NAMED else "")


def names_of(members: Iterable[Member]) -> str:
    return listed(member.player.name for member in members)


def score_of(schedule: Schedule) -> str:
    """Such as "Ada 2, Bob 0", with the leader first."""
    wins = schedule.series.wins
    scored = dict.fromkeys([*schedule.lineup, *(member for member in wins if wins[member])])
    ranked = sorted(scored, key=lambda member: -wins[member])
    return listed(f"{member.player.name} {wins[member]}" for member in ranked)


def trial_of(schedule: Schedule) -> Schedule:
    """A copy whose score can be changed freely."""
    trial = copy(schedule)
    trial.series, trial.rounds = copy(schedule.series), copy(schedule.rounds)
    return trial


def of_score(schedule: Schedule) -> Phrase | None:
    """A set that has been won has nothing left to lose."""
    series = schedule.series
    if not any(series.wins.values()) or (series.is_set and not series.undecided):
        return None
    return phrase("would_lose_score", "The score ({score}) will be lost.", score=score_of(schedule))


def of_terms(schedule: Schedule, settings: RoomSettings, *, same_game: bool) -> Phrase | None:
    trial = trial_of(schedule)
    trial.change_terms(settings, same_game=same_game)
    return _between(schedule, trial)


def of_start(schedule: Schedule, lineup: Lineup, settings: RoomSettings) -> Phrase | None:
    if not schedule.series.is_set:
        return None
    if not schedule.goes_on_with(lineup, settings):
        return of_score(schedule) and phrase(
            "would_start_new_set",
            "This starts a new set, so the score ({score}) will be lost.",
            score=score_of(schedule),
        )
    if missing := [member for member in schedule.lineup if member not in lineup]:
        return phrase(
            "would_miss_round",
            "This round will be played without {names}. The score ({score}) stays.",
            names=names_of(missing),
            score=score_of(schedule),
        )
    return None


def of_removal(
    schedule: Schedule, leaving: Collection[Member], settings: RoomSettings, *, by_host: bool
) -> Phrase | None:
    trial = trial_of(schedule)
    trial.note_removal(leaving, settings, by_host=by_host)
    if loss := _between(schedule, trial):
        return loss
    if schedule.series.undecided and (
        winners := [member for member in leaving if schedule.series.wins[member]]
    ):
        return phrase(
            "would_leave_set",
            "The set ({score}) will go on without {names}.",
            names=names_of(winners),
            score=score_of(schedule),
        )
    return None


def of_late_removal(schedule: Schedule, member: Member) -> Phrase:
    name = member.player.name
    if schedule.series.undecided:
        return phrase(
            "would_remove_after_round",
            "{name} will be removed after this round, and its result counts. "
            "If they lead the set then, they win it.",
            name=name,
        )
    return phrase(
        "would_remove_after_match",
        "{name} will be removed after this match, and its result counts.",
        name=name,
    )


def _between(schedule: Schedule, trial: Schedule) -> Phrase | None:
    if trial.series.champions and not schedule.series.champions:
        return phrase(
            "would_end_set",
            "The set ({score}) will end, and go to {names}.",
            names=names_of(trial.series.champions),
            score=score_of(schedule),
        )
    return None if any(trial.series.wins.values()) else of_score(schedule)
