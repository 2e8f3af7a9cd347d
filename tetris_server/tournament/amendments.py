"""The organiser's changes to a running tournament, each as entries to add to its log or take out.

Making one changes nothing, so the console can be shown what would follow before it is applied. Each
function raises Refusal if the change cannot be made.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.refusal import Refusal
from tetris_server.tournament.log import (
    AboutSet,
    Interruption,
    LateEntry,
    LogEntry,
    Paired,
    Ruling,
    SetResult,
    Try,
    VoidTry,
    Withdrawal,
    withdrawals,
)
from tetris_server.tournament.results import Pairing, Progress, Slot


class Amendment(NamedTuple):
    add: tuple[LogEntry, ...] = ()
    erase: tuple[int, ...] = ()
    """By their numbers in the log."""

    def ends(self, pairing: Pairing) -> bool:
        """Whether a set that is being played is over at once."""
        return any(
            (isinstance(entry, Withdrawal) and entry.entrant in pairing.players)
            or (isinstance(entry, Ruling) and entry.key == pairing.key)
            for entry in self.add
        )


class History(NamedTuple):
    log: Mapping[int, LogEntry]
    progress: Progress | None
    under_way: Collection[Pairing]
    """The sets in play in which a round has begun."""
    is_swiss: bool

    def ruling(self, key: str, wins: tuple[int, int] | None) -> Amendment:
        """Give a set this score, or with None have it played again."""
        slot, players = self.set_of(key)
        if wins and wins[0] == wins[1]:
            why = phrase("set_drawn", "A set cannot be drawn: have it played again.")
            raise Refusal(ErrorCode.BAD_SETTING, why)
        if not wins and not slot.result:
            why = phrase("set_not_over", "That set is not over: replay its round instead.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        if not wins and not withdrawals(self.log).keys().isdisjoint(players):
            why = phrase(
                "replay_withdrawn", "One of its players has withdrawn: reinstate them first."
            )
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        return Amendment((Ruling(key, players, wins),))

    def unruling(self, key: str) -> Amendment:
        """Undo the organiser's latest ruling on a set, unless the set has been played since."""
        _, players = self.set_of(key)
        number = self._latest_about(key, players)
        is_ruled = number is not None and isinstance(self.log[number], Ruling)
        if number is None or not is_ruled or any(it.key == key for it in self.under_way):
            why = phrase(
                "no_ruling", "That set has not been corrected, or has been played again since."
            )
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        return Amendment(erase=(number, *self._rounds_caused_by(number)))

    def reinstatement(self, entrant: int) -> Amendment:
        """The sets that they forfeited by withdrawing are to be played, from the score they had."""
        if (number := withdrawals(self.log).get(entrant)) is None:
            why = phrase("not_withdrawn", "That entrant has not withdrawn.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)
        # Database version 2 logged the set that a withdrawal ended as a forfeit of its own.
        ended = self.log.get(number + 1)
        if (
            isinstance(ended, SetResult)
            and ended.forfeit
            and entrant in ended.players
            and self._latest_about(ended.key, ended.players) == number + 1
        ):
            rounds = tuple((match, None) for match in ended.matches)
            resumed = Interruption(ended.key, ended.players, ended.wins, rounds)
            return Amendment((resumed,), (number, number + 1))
        return Amendment(erase=(number, *self._rounds_caused_by(number)))

    @property
    def tried(self) -> list[str]:
        """The ids of a sprint's matches."""
        return [entry.match for entry in self.log.values() if isinstance(entry, Try)]

    def voiding(self, matches: Mapping[str, bool]) -> Amendment | None:
        """Have a sprint's tries count, or not, as the stored results do."""
        ours = [match for match in self.tried if match in matches]
        void = {it.match: number for number, it in self.log.items() if isinstance(it, VoidTry)}
        add = tuple(VoidTry(it) for it in ours if matches[it] and it not in void)
        erase = tuple(void[it] for it in ours if not matches[it] and it in void)
        return Amendment(add, erase) if add or erase else None

    def let_through(self, entrant: int) -> set[int | None]:
        """Those who won a set by this entrant's forfeit."""
        decided = self.progress.decided if self.progress else ()
        return {it.winner for it in decided if it.forfeit and entrant in it.players} - {entrant}

    def has_gone_on_without(self, entrant: int) -> bool:
        """Whether anyone whom their withdrawal let through has begun another set."""
        rivals = self.let_through(entrant)
        number = withdrawals(self.log)[entrant]
        since = [it for its, it in self.log.items() if its > number and isinstance(it, AboutSet)]
        players = [it.players for it in since] + [it.players for it in self.under_way]
        return any(not rivals.isdisjoint(pair) for pair in players)

    def _latest_about(self, key: str, players: tuple[int, int]) -> int | None:
        """The number of the latest entry about a set."""
        about = (
            number
            for number, it in reversed(list(self.log.items()))
            if isinstance(it, AboutSet) and it.key == key and {*it.players} == {*players}
        )
        return next(about, None)

    def set_of(self, key: str) -> tuple[Slot, tuple[int, int]]:
        for slot in self.progress.bracket if self.progress else ():
            first, second = slot.players
            if slot.key == key and first is not None and second is not None:
                return slot, (first, second)
        why = phrase("no_such_set", "The tournament has no such set, or not yet.")
        raise Refusal(ErrorCode.NO_ROOM, why)

    def _rounds_caused_by(self, number: int) -> list[int]:
        """The Swiss rounds paired after this entry, which are undone with it if none has begun."""
        later = {its: entry for its, entry in self.log.items() if its > number}
        rounds = {its: entry for its, entry in later.items() if isinstance(entry, Paired)}
        is_untouched = not any(isinstance(it, AboutSet | LateEntry) for it in later.values())
        stages = {pairing.stage.number for pairing in self.under_way}
        is_unbegun = stages.isdisjoint(entry.round for entry in rounds.values())
        return list(rounds) if self.is_swiss and is_untouched and is_unbegun else []
