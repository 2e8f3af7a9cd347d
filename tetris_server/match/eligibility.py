"""Whether a game counts, and if not, why. Nothing else decides that.

A solo game that counts can be a best, and a versus match that counts moves ratings.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Final

from tetris_core.engine.modes import Mode
from tetris_core.engine.result import Result
from tetris_core.engine.setup import Setup
from tetris_core.protocol.events import Eligibility
from tetris_core.translation import Phrase, phrase
from tetris_server.match.archive import Fate, StorageProblem
from tetris_server.match.context import MatchContext
from tetris_server.match.messages import ChallengeTry, Competitor

LEFT_OUT: Final = Eligibility.of(
    False, phrase("unranked_you_idle", "Not ranked: you pressed no key")
)
"""For an idle seat of a match that counts for the others."""

_RANKED: Final = Eligibility(True)
_RANKED_BY_SEED: Final = Eligibility.of(
    True, phrase("ranked_fixed_seed", "Ranked: only among games with this server's fixed seed")
)
_UNSTORABLE: Final = {
    StorageProblem.DISK_FULL: phrase(
        "unranked_disk_full",
        "Not ranked: the server cannot store results, as the server's disk is full",
    ),
    StorageProblem.DISK_UNWRITABLE: phrase(
        "unranked_disk_unwritable",
        "Not ranked: the server cannot store results, as the server cannot write to its disk",
    ),
    StorageProblem.DATABASE_DAMAGED: phrase(
        "unranked_database_damaged",
        "Not ranked: the server cannot store results, as the server's database is damaged",
    ),
    StorageProblem.DATABASE_UNUSABLE: phrase(
        "unranked_database_unusable",
        "Not ranked: the server cannot store results, as the server cannot use its database",
    ),
}
_UNSTORED: Final[dict[Fate, Phrase]] = {
    "waiting": phrase("unranked_yet", "Not ranked yet: the server has still to store the result"),
    "lost": phrase("unranked_lost", "Not ranked: the server could not store the result"),
}


@dataclass(frozen=True, slots=True)
class Conduct:
    """What has happened in a match so far."""

    paused: bool
    removal: Phrase | None
    """Who was removed, if a player was put out while they were still in the game."""
    idle: Collection[int]
    """The seats whose game is over, and in which no key was ever pressed."""
    result: Result | None
    for_tournament: bool
    """A solo game is then a try, whose rows count even if it sets no time."""


def judge_terms(
    context: MatchContext,
    mode: Mode,
    players: Sequence[Competitor],
    *,
    versus: bool,
    ranked: bool = True,
    handicaps: bool = False,
    options: bool = False,
) -> Eligibility:
    """What can be known before a match starts."""
    fixed_seed = context.fixed_seed is not None
    why: Phrase | None
    if not ranked:
        why = phrase("unranked_by_host", "Not ranked: the host has turned ranking off")
    elif versus and fixed_seed:
        why = phrase("unranked_fixed_seed", "Not ranked: the server has a fixed seed")
    elif mode.party:
        why = phrase("unranked_party", "Not ranked: this game has no rating")
    elif versus and not mode.attacks:
        why = phrase("unranked_no_rating", "Not ranked: a race has no rating")
    elif mode.ranked_by is None:
        why = phrase("unranked_no_ranking", "Not ranked: zen has no ranking")
    elif options:
        why = phrase("unranked_options", "Not ranked: the room has changed options")
    elif handicaps:
        why = phrase("unranked_handicaps", "Not ranked: there are handicaps")
    else:
        why = _about_players(players)
    if why:
        return Eligibility.of(False, why)
    return _RANKED_BY_SEED if fixed_seed else _RANKED


def judge_challenge(challenge: ChallengeTry) -> Eligibility:
    """Nothing in the game changes this, since a player has only one first try."""
    if challenge.is_first:
        return Eligibility.of(
            True, phrase("ranked_first_try", "Ranked: your first try counts in today's table")
        )
    return Eligibility.of(
        False, phrase("unranked_later_try", "Just for fun: only your first try counts")
    )


def removal(name: str) -> Phrase:
    """Why a match does not count once the organiser has put a player out of it."""
    return phrase(
        "unranked_organiser_removed", "Not ranked: the organiser removed {name}", name=name
    )


def judge_play(terms: Eligibility, setup: Setup, conduct: Conduct) -> Eligibility:
    """How a match stands, given what `judge_terms` said of it."""
    if not terms.ranked:
        return terms
    why = _about_versus(setup, conduct) if setup.versus else _about_solo(setup, conduct)
    return Eligibility.of(False, why) if why else terms


def judge_storage(otherwise: Eligibility, context: MatchContext) -> Eligibility:
    """This check, unlike the earlier ones, can turn back to ranked."""
    if otherwise.ranked and (problem := context.archive.problem):
        return Eligibility.of(False, _UNSTORABLE[problem])
    return otherwise


def judge_fate(otherwise: Eligibility, fate: Fate) -> Eligibility:
    """A game that has ended counts only once its result is stored."""
    if otherwise.ranked and fate != "stored":
        return Eligibility.of(False, _UNSTORED[fate])
    return otherwise


def _about_players(players: Sequence[Competitor]) -> Phrase | None:
    names: dict[str, str] = {}
    for player in players:
        if player.bot:
            return phrase("unranked_bot", "Not ranked: a bot is playing")
        if player.device is None:
            return phrase(
                "unranked_no_token",
                "Not ranked: the client of {name} has no token",
                name=player.name,
            )
        if not player.owns_name:
            return phrase(
                "unranked_name_unregistered",
                "Not ranked: the server could not register the name {name}",
                name=player.name,
            )
        if (other := names.setdefault(player.device, player.name)) != player.name:
            return phrase(
                "unranked_same_device",
                "Not ranked: {other} and {name} are on the same device",
                other=other,
                name=player.name,
            )
    return None


def _about_versus(setup: Setup, conduct: Conduct) -> Phrase | None:
    if conduct.removal:
        return conduct.removal
    if conduct.result and conduct.result.stopped:
        return phrase("unranked_stopped", "Not ranked: the match was stopped")
    sides = {setup.side_of(seat) for seat in range(setup.seats) if seat not in conduct.idle}
    if len(sides) > 1:
        return None
    return phrase("unranked_side_idle", "Not ranked: both sides must press a key")


def _about_solo(setup: Setup, conduct: Conduct) -> Phrase | None:
    mode = setup.game_mode
    rows_count = conduct.for_tournament and not conduct.idle
    if conduct.paused and mode.timed:
        if rows_count:
            return phrase("try_paused", "Only your rows count: this try was paused")
        return phrase("unranked_paused", "Not ranked: a timed game was paused")
    if not conduct.result:
        return None
    outcome = conduct.result.standings[0].outcome
    if conduct.idle and outcome in ("left", "restarted"):
        return phrase("unranked_idle", "Not ranked: no key was pressed")
    if not mode.can_rank(outcome):
        if rows_count:
            return phrase("try_unfinished", "Your rows count: finish a try to set a time too")
        return phrase(
            "unranked_unfinished", "Not ranked: a time counts only if the game is finished"
        )
    return None
