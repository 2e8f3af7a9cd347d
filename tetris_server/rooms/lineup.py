"""Who plays a match, and on which team."""

from collections.abc import Sequence

from tetris_server.match.messages import Competitor
from tetris_server.players.player import Player
from tetris_server.rooms.members import Member

Lineup = dict[Member, int | None]
"""In the order of their seats. The team is None where the room has none."""


def line_up(members: Sequence[Member], teams: int) -> Lineup:
    """The teams are evened out by moving the latest to arrive, unless the host set any by hand."""
    lineup = {member: member.team for member in members}
    if teams and not any(member.team_by_hand for member in members):
        sides = [[member for member in members if member.team == team] for team in range(teams)]
        while len(largest := max(sides, key=len)) > len(smallest := min(sides, key=len)) + 1:
            smallest.append(largest.pop())
        lineup |= {member: team for team, side in enumerate(sides) for member in side}
    return lineup


def can_play(lineup: Lineup) -> bool:
    """Whether the lineup has two sides or more."""
    return len({member if team is None else team for member, team in lineup.items()}) > 1


def competitor(player: Player) -> Competitor:
    person = player.person
    return Competitor(
        player.ticket, person.id, person.name, person.badge, player.bot, player.client.device,
        player.owns_name, person.origin, player.level,
    )  # fmt: skip
