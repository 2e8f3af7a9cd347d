"""Keeping each stage's entrants as its qualifier's standings say, until that stage starts.

Filling a stage twice changes nothing, so it is done after a restart and whatever else may matter.
"""

from collections.abc import Callable, Iterable

from tetris_server.players.person import Person
from tetris_server.rooms.lobby import Lobby
from tetris_server.tournament.cut import Cut, Verdict, make_cut, seeded
from tetris_server.tournament.record import Entrant
from tetris_server.tournament.results import MAX_ENTRANTS, Progress
from tetris_server.tournament.tournament import Tournament


def set_qualifier(stage: Tournament, qualifier: Tournament | None) -> None:
    if qualifier is not (before := stage.qualifier):
        if before:
            before.next_stages.remove(stage)
        if qualifier:
            qualifier.next_stages.append(stage)
        stage.qualifier = qualifier
        for tournament in filter(None, (before, qualifier, stage)):
            tournament.note_change()


class Qualifiers:
    def __init__(self, lobby: Lobby, is_banned: Callable[[Person], bool]) -> None:
        self._lobby = lobby
        self._is_banned = is_banned

    def link(self, tournaments: Iterable[Tournament]) -> None:
        """Call this when a tournament has come or gone, or has been given another qualifier."""
        by_id = {it.record.id: it for it in tournaments}
        for stage in tournaments:
            qualifier = by_id.get(stage.record.qualifier or "")
            set_qualifier(stage, qualifier)
            if stage.record.qualifier and not qualifier and not stage.record.cut:
                # Nobody can qualify any more, so it becomes a tournament like any other.
                stage.record.qualifier = stage.record.top = None
                stage.save()

    def follow(self, tournament: Tournament) -> None:
        for stage in (tournament, *tournament.next_stages):
            if (qualifier := stage.qualifier) and qualifier.settled and not stage.has_started:
                self._fill(stage, qualifier)

    def cut_for(self, stage: Tournament, progress: Progress | None) -> Cut | None:
        """Who would go through, if this were the progress of the stage's qualifier."""
        qualifier, record, registry = stage.qualifier, stage.record, self._lobby.registry
        if not (qualifier and record.top and progress and progress.finished):
            return None
        barred, declined = {it.person for it in record.barred}, set(record.declined)
        withdrawn, seen = qualifier.withdrawn, set[str]()
        passed_over: dict[int, Verdict] = {}
        for rank in progress.standings:
            person = self._person(qualifier.record.entrants[rank.entrant])
            reasons: dict[Verdict, bool] = {
                "forgotten": person.id in registry.forgotten,
                "banned": self._is_banned(person) or not barred.isdisjoint(person.ids),
                "withdrawn": rank.entrant in withdrawn,
                "absent": not rank.came,
                "merged": person.id in seen,
                "declined": not declined.isdisjoint(person.ids),
            }
            if verdict := next((it for it, holds in reasons.items() if holds), None):
                passed_over[rank.entrant] = verdict
            else:
                seen.add(person.id)
        room = MAX_ENTRANTS - sum(it.invited for it in record.entrants)
        return make_cut(progress, min(record.top, room), passed_over)

    def pass_over_absent(self, stage: Tournament) -> list[str]:
        """The places go to the best who are on the server. Returns who was passed over."""
        qualifier, record = stage.qualifier, stage.record
        if not (qualifier and record.cut and record.top):
            return []
        here = {it.person.id for it in self._lobby.players if qualifier.can_vouch_for(it)}
        here |= {it.person.id for it in self._lobby.players if stage.is_entrant(it)}
        names, spaces = [], record.top
        for row in record.cut.rows:
            if spaces and row.verdict in ("through", "lost_tie", "below"):
                person = self._person(qualifier.record.entrants[row.entrant])
                if person.id in here:
                    spaces -= 1
                else:
                    record.declined.append(person.id)
                    names.append(person.name)
        self.follow(stage)
        return names

    def _fill(self, stage: Tournament, qualifier: Tournament) -> None:
        record, progress = stage.record, qualifier.progress
        cut = self.cut_for(stage, progress)
        invited = {self._person(it).id: it for it in record.entrants if it.invited}
        entrants = []
        if cut and progress:
            entries = qualifier.record.entrants
            persons = {it: self._person(entries[it]) for it in cut.through}
            size = len({it.id for it in persons.values()} | invited.keys())
            for number in seeded(cut.through, progress, record.format, size):
                person, is_bot = persons[number], entries[number].bot
                was_invited = invited.pop(person.id, None) is not None
                entrants.append(
                    Entrant(person.id, person.name, is_bot, was_invited, qualified=True)
                )
        entrants += [Entrant(it.person, it.name, it.bot, invited=True) for it in invited.values()]
        if (cut, entrants) == (record.cut, record.entrants):
            return
        for player in self._lobby.players:
            # One who came back straight to this stage may have a set of the qualifier to replay.
            if stage.is_entrant(player):
                qualifier.entrants.attach(player)
        record.cut = cut
        stage.replace_entrants(entrants)
        for player in self._lobby.players:
            if qualifier.can_vouch_for(player):
                stage.entrants.attach(player)

    def _person(self, entrant: Entrant) -> Person:
        return self._lobby.registry.recall(entrant.person, entrant.name)
