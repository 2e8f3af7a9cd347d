"""What every format shares: looking a set up in the log, and turning merits into places."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from tetris_server.tournament.log import (
    AboutSet,
    Interruption,
    LateEntry,
    LogEntry,
    Paired,
    Ruling,
    SetResult,
    TimeUp,
    Withdrawal,
)
from tetris_server.tournament.results import (
    ELIMINATIONS,
    Pairing,
    Plan,
    Progress,
    Rank,
    Section,
    Slot,
)
from tetris_server.tournament.stage import Stage

Merit = tuple[float, ...]
"""The highest is best."""


@dataclass(slots=True)
class _Story:
    """How one set stands after all that the log says of it."""

    number: int = -1
    """The place in the log of the latest entry."""
    latest: SetResult | Interruption | None = None
    ruled: bool = False


class Outcomes:
    """The log as a format reads it, with a count of the sets that the format has asked about."""

    def __init__(self, plan: Plan, log: Sequence[LogEntry], begun: Collection[Pairing]) -> None:
        self.plan, self.log, self.begun = plan, log, begun
        self.withdrawn: dict[int, int] = {}
        """For each who has withdrawn, where in the log."""
        self.late = [entry for entry in log if isinstance(entry, LateEntry)]
        self.paired = [entry for entry in log if isinstance(entry, Paired)]
        self.time_is_up = any(isinstance(entry, TimeUp) for entry in log)
        self.entrants = range(plan.seeded + len(self.late))
        self.slots: list[Slot] = []
        self.pending: list[Pairing] = []
        """Every set whose players are known, and which has no result."""
        self.decided: list[SetResult] = []
        self.won = Counter[int]()
        self.lost = Counter[int]()
        self.round_difference = Counter[int]()
        self.read_up_to = -1
        """The latest place in the log on which any of those sets depends."""
        self._came: set[int] = set()
        self._missed: set[int] = set()
        self._interrupted: list[Interruption] = []
        self._set_aside: list[str] = []
        self._unread: dict[tuple[str, int, int], _Story] = {}
        for number, entry in enumerate(log):
            if isinstance(entry, Withdrawal):
                self.withdrawn.setdefault(entry.entrant, number)
            elif isinstance(entry, AboutSet):
                self._note(number, entry)

    def play(
        self, key: str, section: Section, round: int, stage: Stage, players: tuple[int, int]
    ) -> SetResult | None:
        """Lay out a set. Returns None if it has yet to be played. Ask once for each."""
        story = self._unread.pop((key, min(players), max(players)), None) or _Story()
        result = self._result(key, players, story)
        self.slots.append(Slot(key, section, round, stage, players, False, result, story.ruled))
        if result is None:
            self.pending.append(Pairing(key, players, stage))
            return None
        self.decided.append(result)
        lead = result.wins[0] - result.wins[1]
        for player, difference in zip(players, (lead, -lead), strict=True):
            (self.won if player == result.winner else self.lost)[player] += 1
            self.round_difference[player] += difference
        return result

    def playable(self, first: Iterable[Pairing] = ()) -> list[Pairing]:
        """Each entrant plays their sets in order, but a set that has begun is never called off.

        Those in `first` go ahead of the rest, whenever both of their players are free.
        """
        chosen: set[Pairing] = set()
        engaged: set[int] = set()
        for pairing in (*(it for it in self.pending if it in self.begun), *first):
            if engaged.isdisjoint(pairing.players):
                chosen.add(pairing)
                engaged.update(pairing.players)
        jumping = set(first)
        for pairing in self.pending:
            if pairing not in jumping:
                if engaged.isdisjoint(pairing.players):
                    chosen.add(pairing)
                engaged.update(pairing.players)
        return [pairing for pairing in self.pending if pairing in chosen]

    def is_no_show(self, entrant: int) -> bool:
        return self.plan.edition > 1 and entrant in self._missed and entrant not in self._came

    def places(self, merits: dict[int, Merit], barred: Collection[int] = ()) -> dict[int, int]:
        """Best first. No-shows come last, and neither they nor those in `barred` are first."""
        keys = {it: (not self.is_no_show(it), *merit) for it, merit in merits.items()}
        firsts: dict[Merit, int] = {}
        places = {}
        for position, entrant in enumerate(sorted(keys, key=keys.__getitem__, reverse=True), 1):
            place = firsts.setdefault(keys[entrant], position)
            places[entrant] = max(place, 2 if entrant in barred or not keys[entrant][0] else 1)
        return places

    def rank(self, entrant: int, place: int, *, out: bool, tie_breaks: Sequence[int] = ()) -> Rank:
        return Rank(
            entrant, place, self.won[entrant], self.lost[entrant], out or entrant in self.withdrawn,
            tuple(tie_breaks), entrant in self._came,
        )  # fmt: skip

    def progress(self, pairings: Sequence[Pairing], standings: Iterable[Rank]) -> Progress:
        left_over = (story.latest for story in self._unread.values() if story.latest)
        return Progress(
            tuple(pairings),
            tuple(self.decided),
            tuple(standings),
            tuple(self.slots),
            finished=not pairings,
            set_aside=(*self._set_aside, *(match for it in left_over for match in it.matches)),
            interrupted=tuple(self._interrupted),
            replayed=tuple(slot.key for slot in self.slots if slot.ruled and not slot.result),
        )

    def _note(self, number: int, entry: AboutSet) -> None:
        story = self._unread.setdefault(
            (entry.key, min(entry.players), max(entry.players)), _Story()
        )
        story.number, story.ruled = number, isinstance(entry, Ruling)
        matches = story.latest.matches if story.latest else ()
        if not isinstance(entry, Ruling):
            story.latest = entry
        elif entry.wins:
            winner = entry.players[entry.wins[1] > entry.wins[0]]
            story.latest = SetResult(entry.key, entry.players, entry.wins, winner, matches)
        else:
            story.latest = None
            self._set_aside += matches

    def _result(self, key: str, players: tuple[int, int], story: _Story) -> SetResult | None:
        latest = story.latest
        if latest and latest.players != players:
            latest = replace(latest, players=players, wins=(latest.wins[1], latest.wins[0]))
        if latest and (any(latest.wins) or not (isinstance(latest, SetResult) and latest.forfeit)):
            self._came.update(players)
        if isinstance(latest, SetResult):
            self._came.update(player for player in players if player == latest.winner)
            self._missed.update(players if latest.forfeit else ())
            self.read_up_to = max(self.read_up_to, story.number)
            return latest
        if gone := [self.withdrawn[player] for player in players if player in self.withdrawn]:
            self.read_up_to = max(self.read_up_to, min(gone))
            self._missed.update(player for player in players if player in self.withdrawn)
            winner = next((player for player in players if player not in self.withdrawn), None)
            if winner is None and self.plan.format in ELIMINATIONS and self.plan.edition > 1:
                # The later of the two had gone through by then, and other sets rest on that.
                winner = max(players, key=self.withdrawn.__getitem__)
            wins, matches = (latest.wins, latest.matches) if latest else ((0, 0), ())
            return SetResult(key, players, wins, winner, matches, forfeit=True)
        if latest:
            self._interrupted.append(latest)
        return None
