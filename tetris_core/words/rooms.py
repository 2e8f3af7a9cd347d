"""How rooms, teams and handicaps are put into words."""

import math
from collections.abc import Sequence
from typing import Final

from tetris_core.engine.result import Result
from tetris_core.engine.setup import Handicap, Setup
from tetris_core.protocol.events import ORGANISER, Listing, RoomState
from tetris_core.protocol.names import printable
from tetris_core.protocol.unknown_rules import lacking_for_room
from tetris_core.translation import LazyText, say, tr, tr_context
from tetris_core.words.games import mode_title, rules_title
from tetris_core.words.party import BOSS_BEATEN, BOSS_GOT_AWAY, BOSS_NAMES, METRES

TAKE_SEAT: Final = LazyText("Take a seat")
NO_FREE_SEAT: Final = LazyText("No seat is free")
ROOM_HAS_CLOSED: Final = LazyText("That room has closed.")
ARE_YOU_SURE: Final = LazyText("Are you sure?")
GO_AHEAD: Final = LazyText("Go ahead")
MATCH_IS_ON: Final = LazyText("A match is on")
YOU_PLAY_NEXT: Final = LazyText("You play in the next match")
PLAY_WHILE_WAITING: Final = LazyText("Play while you wait")
CALLED_BACK: Final = LazyText("You will be called back for the next match")
STILL_IN: Final = LazyText("Still in: {count}")
SUGGEST_HANDICAPS: Final = LazyText("Suggest handicaps")
CLEAR_HANDICAPS: Final = LazyText("No handicaps")
WAITING_FOR_NAMES: Final = LazyText("Waiting for {names}")
WAITING_FOR_NAMES_NOTE: Final = LazyText("waiting for {names}")
WAITING_FOR_OPPONENT: Final = LazyText("Waiting for an opponent…")
WAITING_FOR_PLAYERS: Final = LazyText("Waiting for players…")
WAITING_FOR_RECONNECTION: Final = LazyText("Waiting for a player to reconnect…")
ALL_ON_ONE_TEAM: Final = LazyText("Everyone is on one team")
READY_COUNT: Final = LazyText("{ready} of {total} ready")
READY_BUT_HOST_HOLDS: Final = LazyText(
    "{ready} of {total} ready, and the host is holding the start"
)
READY_BUT_ORGANISER_HOLDS: Final = LazyText(
    "{ready} of {total} ready, and the organiser is holding the start"
)
STARTING_IN: Final = LazyText("Starting in {seconds}")
NEXT_ROUND_IN: Final = LazyText("Next round in {seconds}")
# Translators: How many wins take a set.
FIRST_TO_NOTE: Final = LazyText("first to {wins}")
WIN_BY_TWO_NOTE: Final = LazyText("win by two")
# Translators: How many rows a piece falls in a second.
SPEED_A_SECOND: Final = LazyText("{speed} a second")
# Translators: A handicap, under which pieces fall more slowly.
SLOWED: Final = LazyText("gravity {percent}%")
WINS_SET: Final = LazyText("{name} wins the set")
TEAM_WINS: Final = LazyText("{team} team wins")

# Translators: The teams. Each is also put into "{team} team" and "{team} team wins".
TEAM_NAMES: Final = (LazyText("Red"), LazyText("Blue"), LazyText("Green"), LazyText("Gold"))
AIM_NAMES: Final = {
    "random": LazyText("Random"),
    "in_turn": LazyText("In turn"),
    "attacker": LazyText("Attacker"),
    "weakest": LazyText("Weakest"),
}


def dotted(*labels: str) -> str:
    """Independent labels in one line. Empty ones are left out."""
    return "  ·  ".join(filter(None, labels))


def team_title(team: int) -> str:
    return tr("{team} team", team=TEAM_NAMES[team]())


def describe_game(rules: str, mode: str) -> str:
    """A room's rule set, and its mode unless that is the usual one."""
    if mode == "race":
        return dotted(rules_title(rules), tr("race"))
    return dotted(rules_title(rules), "" if mode == "endless" else mode_title(mode))


def describe_listing(room: Listing) -> str:
    if why := lacking_for_room(room):
        return say(why)
    game, password = describe_game(room.rules, room.mode), tr("password") * room.locked
    if room.tournament:
        return dotted(tr("Tournament"), game, password)
    host = tr("the organiser") if room.host == ORGANISER else printable(room.host)
    return dotted(game, tr("host {name}", name=host) * (room.host != room.name), password)


def handicap_labels(handicap: Handicap | None) -> list[str]:
    labels = []
    if handicap and handicap.sent != 100:
        labels.append(tr("sends {percent}%", percent=handicap.sent))
    if handicap and handicap.received != 100:
        labels.append(tr("gets {percent}%", percent=handicap.received))
    if handicap and handicap.speed is not None:
        labels.append(tr("speed {speed}", speed=handicap.speed))
    if handicap and handicap.gravity != 100:
        labels.append(SLOWED(percent=handicap.gravity))
    return labels


def describe_handicap(handicap: Handicap | None) -> str:
    """Empty if there is none."""
    return " · ".join(handicap_labels(handicap))


def describe_speed(speed: int) -> str:
    return SPEED_A_SECOND(speed=speed)


def describe_set(room: RoomState) -> str:
    """Empty for single matches."""
    if room.first_to == 1:
        return WIN_BY_TWO_NOTE() if room.win_by_two else ""
    if room.win_by_two:
        return tr("first to {wins}, win by two", wins=room.first_to)
    return FIRST_TO_NOTE(wins=room.first_to)


def describe_count(room: RoomState, server_time: float) -> str:
    """The count to a set's next round or to the automatic start. Empty if there is none."""
    if room.next_round is not None:
        if (seconds := math.ceil(room.next_round - server_time)) > 0:
            return NEXT_ROUND_IN(seconds=seconds)
        return WAITING_FOR_RECONNECTION()
    if room.starts_at is not None:
        return STARTING_IN(seconds=max(1, math.ceil(room.starts_at - server_time)))
    return ""


def describe_champions(room: RoomState) -> str:
    """Who has just won the set, and the score if their rival left. Empty if nobody has."""
    everyone = (*room.members, *room.departed)
    champion = next((member for member in everyone if member.name in room.champions), None)
    if champion is None:
        return ""
    if champion.team is not None:
        return WINS_SET(name=team_title(champion.team))
    name = printable(champion.name)
    if len(room.departed) == 1 and (left := room.departed[0]) is not champion:
        return tr(
            "{name} wins the set: {rival} left at {wins}–{losses}",
            name=name, rival=printable(left.name), wins=champion.wins, losses=left.wins,
        )  # fmt: skip
    return WINS_SET(name=name)


def verdict(setup: Setup, result: Result, names: Sequence[str]) -> str:
    """Who won a versus match."""
    if setup.party and setup.party.boss and not result.stopped:
        return (BOSS_BEATEN if result.winners else BOSS_GOT_AWAY)(boss=BOSS_NAMES[setup.boss]())
    if setup.party and setup.seats == 1 and not result.stopped:
        return METRES(height=result.standings[0].height)
    for seat in range(setup.seats):
        if seat in result.winners:
            if setup.teams:
                return TEAM_WINS(team=TEAM_NAMES[setup.teams[seat]]())
            return tr("{name} wins", name=names[seat])
    return tr("Stopped") if result.stopped else tr_context("a tied match", "Draw")
