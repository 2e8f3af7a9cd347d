"""What a change to a tournament would lose, in sentences for the console to ask with."""

from collections.abc import Collection, Iterator
from typing import Final

from tetris_core.translation import Phrase, phrase, plural_phrase
from tetris_server.organiser.tournament_stages import orphaned_stages
from tetris_server.players.person import Person
from tetris_server.tournament.results import Pairing, Progress, Slot
from tetris_server.tournament.tournament import Tournament

_MOST_LISTED: Final = 30


def losses(tournament: Tournament, after: Progress, restored: str | None = None) -> list[Phrase]:
    """Sets that were played and would no longer count, and sets that would be stopped.

    `restored` is the key of a set whose correction is being undone.
    """
    found = [
        *(_restoration(tournament, after, slot) for slot in after.bracket if slot.key == restored),
        *_undone(tournament, after, restored),
        *_stopped(tournament, after.pairings),
    ]
    if (more := len(found) - _MOST_LISTED) <= 0:
        return found
    rest = plural_phrase(
        "more_sets_lost", "So does {count} more set.", "So do {count} more sets.", more
    )
    return [*found[:_MOST_LISTED], rest]


def deletion_losses(tournament: Tournament) -> list[Phrase]:
    if tournament.record.state != "running":
        return orphaned_stages(tournament)
    ends = phrase(
        "loses_tournament",
        "The tournament ends with no winner and no points, and cannot be taken up again.",
    )
    return [ends, *orphaned_stages(tournament), *_stopped(tournament, ())][:_MOST_LISTED]


def withdrawal_losses(tournament: Tournament, person: Person) -> Iterator[Phrase]:
    """For a ban, which withdraws its player from every tournament that is running."""
    entrant = tournament.entrants.number_of(person)
    if entrant is None or tournament.record.state != "running" or entrant in tournament.withdrawn:
        return
    yield phrase(
        "loses_entry",
        "{name} is withdrawn from {tournament}, and forfeits any sets that they have left.",
        name=person.name,
        tournament=tournament.record.name,
    )
    others = tuple(it for it in tournament.seating.under_way if entrant not in it.players)
    yield from _stopped(tournament, others)


def _restoration(tournament: Tournament, after: Progress, slot: Slot) -> Phrase:
    if result := slot.result:
        values = _values(tournament, slot, result.players, result.wins)
        if result.forfeit:
            return phrase(
                "restores_forfeit",
                "{stage}: the set goes back to a forfeit at {first} {score} {second}.",
                **values,
            )
        return phrase(
            "restores_set", "{stage}: the set goes back to {first} {score} {second}.", **values
        )
    wins = next((it.wins for it in after.interrupted if it.key == slot.key), (0, 0))
    return phrase(
        "resumes_set",
        "{stage}: the set has no winner, and is played on from {first} {score} {second}.",
        **_values(tournament, slot, tournament.history.set_of(slot.key)[1], wins),
    )


def _undone(tournament: Tournament, after: Progress, restored: str | None) -> Iterator[Phrase]:
    before = tournament.progress
    results = {it.key: it for it in after.decided}
    again = {(it.key, it.players) for it in after.bracket if not it.result}
    for slot in before.bracket if before else ():
        old, new = slot.result, results.get(slot.key)
        if not old or (old.forfeit and not old.matches) or (new and new.players == old.players):
            continue
        if slot.key == restored:
            continue
        values = _values(tournament, slot, old.players, old.wins)
        if (slot.key, old.players) in again:
            yield phrase(
                "loses_set_again", "{stage}: {first} {score} {second} is played again.", **values
            )
        else:
            yield phrase(
                "loses_set",
                "{stage}: {first} {score} {second} no longer counts, because others would have "
                "played that set.",
                **values,
            )


def _stopped(tournament: Tournament, going_on: Collection[Pairing]) -> Iterator[Phrase]:
    seating = tournament.seating
    scores = {pair.pairing: pair.wins for pair in seating.in_play}
    for pairing in seating.under_way:
        if pairing not in going_on:
            wins = scores.get(pairing) or seating.score_of(pairing)
            yield phrase(
                "stops_set",
                "{stage}: the set that stands at {first} {score} {second} is stopped.",
                **_values(tournament, pairing, pairing.players, wins),
            )


def _values(
    tournament: Tournament, where: Slot | Pairing, players: tuple[int, int], wins: tuple[int, int]
) -> dict[str, str | Phrase]:
    first, second = (tournament.record.entrants[entrant].name for entrant in players)
    return {
        "stage": where.stage.phrase,
        "first": first,
        "second": second,
        "score": f"{wins[0]}–{wins[1]}",
    }
