"""What a room's host or the organiser can ask for, and what each request would lose."""

from collections.abc import Mapping
from typing import Final, assert_never

from tetris_core.engine.modes import mode_named
from tetris_core.engine.setup import NO_HANDICAP, Handicap
from tetris_core.protocol import requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import Phrase, phrase
from tetris_server.players.player import Player
from tetris_server.players.refusal import Refusal
from tetris_server.rooms import losses
from tetris_server.rooms.lineup import Lineup
from tetris_server.rooms.members import Member
from tetris_server.rooms.place import NOT_HOST
from tetris_server.rooms.removals import Removals
from tetris_server.rooms.room_bots import RoomBots
from tetris_server.rooms.room_events import Scored
from tetris_server.rooms.room_parts import RoomParts
from tetris_server.rooms.round_runner import RoundRunner
from tetris_server.rooms.settings import RoomSettings

MATCH_RUNNING: Final = phrase("match_running", "That has to wait until the match is over.")
_NO_HANDICAPS: Final = phrase("no_handicaps_here", "That is only for a battle.")


class Commands:
    def __init__(
        self, room: RoomParts, runner: RoundRunner, removals: Removals, bots: RoomBots
    ) -> None:
        self._bots = bots
        self.asked: tuple[Player, requests.HostCommand, Phrase] | None = None
        """A host who has been told what a command would lose, and may yet agree to it."""
        self._room, self._runner, self._removals = room, runner, removals

    def obey(
        self, player: Player, command: requests.HostCommand | requests.Agree, now: float
    ) -> None:
        if not self._room.members.is_host(player):
            raise Refusal(ErrorCode.NOT_HOST, NOT_HOST)
        asked, self.asked, accepted = self.asked, None, None
        if isinstance(command, requests.Agree):
            if not asked or asked[0] is not player:
                why = phrase("nothing_to_agree", "Nothing is waiting for your yes. Try again.")
                raise Refusal(ErrorCode.NOT_ALLOWED, why)
            _, command, accepted = asked
        if requests.WOULD_LOSE in player.client.hello.understands:
            # If the score has moved on since the question, the host is asked again.
            loss = self.loss_from(command, player)
            if loss and loss != accepted:
                self.asked = player, command, loss
                raise Refusal(ErrorCode.WOULD_LOSE, loss)
        match command:
            case requests.Configure():
                self.configure(command, now)
            case requests.Assign():
                self.assign(command)
            case requests.SetHandicaps():
                self.set_handicaps(command)
            case requests.Begin():
                self.begin(player, now)
            case requests.Remove():
                self._removals.remove(player, command.player, now)
            case requests.AddBot():
                self.add_bot(command.level, now, is_limited=not player.local)
            case _:
                assert_never(command)

    def loss_from(
        self, command: requests.HostCommand, host: Player | None, *, everyone: bool = False
    ) -> Phrase | None:
        """What a command would lose. Raises the Refusal that the command itself would."""
        schedule, settings = self._room.schedule, self._room.settings
        match command:
            case requests.Configure():
                if (new := settings.changed(command)).terms == settings.terms:
                    return None
                self.check_idle()
                return losses.of_terms(schedule, new, same_game=new.is_same_game(settings))
            case requests.Assign():
                member, team, handicap = self._assignment(command)
                if (team, handicap) == (member.team, member.handicap):
                    return None
                return losses.of_terms(schedule, settings, same_game=self._is_bystander(member))
            case requests.SetHandicaps():
                if not (changed := self._new_handicaps(command)):
                    return None
                same_game = all(map(self._is_bystander, changed))
                return losses.of_terms(schedule, settings, same_game=same_game)
            case requests.AddBot():
                return None
            case requests.Begin():
                return losses.of_start(schedule, self._lineup_by(host, everyone), settings)
            case requests.Remove():
                member = self._removals.removable(host, command.player)
                if host and member.player in self._runner.competing:
                    return losses.of_late_removal(schedule, member)
                return losses.of_removal(schedule, [member], settings, by_host=host is not None)

    def configure(self, change: requests.Configure, now: float) -> None:
        before, settings = self._room.settings, self._room.settings.changed(change)
        if new_terms := settings.terms != before.terms:
            self.check_idle()
            self._change_terms(settings, same_game=settings.is_same_game(before))
        if settings.party:
            for member in self._room.members:
                member.handicap = NO_HANDICAP
        if settings.teams != before.teams:
            for member in self._room.members:
                member.team, member.team_by_hand = None, False
        self._room.settings = settings
        self._room.note_change()
        if new_terms:
            self._room.report(Scored(now))

    def assign(self, command: requests.Assign) -> None:
        member, team, handicap = self._assignment(command)
        if (team, handicap) != (member.team, member.handicap):
            self._change_terms(self._room.settings, same_game=self._is_bystander(member))
        member.team, member.handicap = team, handicap
        member.team_by_hand |= command.team is not None
        self._room.note_change()

    def set_handicaps(self, command: requests.SetHandicaps) -> None:
        if changed := self._new_handicaps(command):
            self._change_terms(self._room.settings, same_game=all(map(self._is_bystander, changed)))
        for member, handicap in changed.items():
            member.handicap = handicap
        self._room.note_change()

    def begin(self, host: Player | None, now: float, *, everyone: bool = False) -> None:
        """With `everyone`, those who are not ready play too, unless they are away."""
        self._runner.start(self._lineup_by(host, everyone), now, by_hand=True)

    def add_bot(self, level: int, now: float, *, is_limited: bool = False) -> str:
        """Returns its name. The caller has checked that the server can play one more."""
        self._bots.check_space(level, is_limited=is_limited)
        member = self._bots.add(level)
        self._room.note_change()
        self._runner.take_in(member, now)
        return member.player.name

    def correct_score(self, wins: Mapping[Member, int], now: float) -> None:
        self._room.schedule.correct(self._room.members, wins, self._room.settings, now)
        self._room.note_change()
        self._room.report(Scored(now))

    def take_back_round(self, now: float) -> None:
        self._room.schedule.take_back_round(now)
        self._room.note_change()
        self._room.report(Scored(now))

    def check_idle(self) -> None:
        if self._runner.live or self._removals.waiting:
            raise Refusal(ErrorCode.MATCH_RUNNING, MATCH_RUNNING)

    def _assignment(self, command: requests.Assign) -> tuple[Member, int | None, Handicap]:
        """The member who is named, and the team and handicap that they would have."""
        self.check_idle()
        member = self._room.members.named(command.player)
        if command.team is not None and command.team >= self._room.settings.teams:
            raise Refusal(
                ErrorCode.BAD_SETTING, phrase("no_such_team", "The room has no such team.")
            )
        if self._room.settings.party and command.handicap not in (None, NO_HANDICAP):
            raise Refusal(ErrorCode.BAD_SETTING, _NO_HANDICAPS)
        team = member.team if command.team is None else command.team
        return member, team, command.handicap or member.handicap

    def _new_handicaps(self, command: requests.SetHandicaps) -> dict[Member, Handicap]:
        """Of the members whose handicap would change."""
        self.check_idle()
        members = self._room.members
        wanted = dict.fromkeys(members, NO_HANDICAP)
        if command.suggested:
            if not mode_named(self._room.settings.mode).attacks:
                raise Refusal(ErrorCode.BAD_SETTING, _NO_HANDICAPS)
            handicaps = self._runner.paces.handicaps([m.player.person.ids for m in members.seated])
            if handicaps is None:
                why = phrase("no_paces", "Play a match first, so that there is something to go by.")
                raise Refusal(ErrorCode.NOT_ALLOWED, why)
            wanted |= zip(members.seated, handicaps, strict=True)
        return {member: new for member, new in wanted.items() if new != member.handicap}

    def _is_bystander(self, member: Member) -> bool:
        return member not in self._room.schedule.lineup

    def _lineup_by(self, host: Player | None, everyone: bool) -> Lineup:
        self.check_idle()
        willing = [
            member
            for member in self._room.members.seated
            if member.ready or member.player is host or (everyone and not member.player.away)
        ]
        lineup = self._room.schedule.by_host(willing, self._room.settings)
        if not lineup and not self._room.schedule.agreed:
            why = phrase("terms_not_agreed", "The set goes on once its players are ready again.")
            raise Refusal(ErrorCode.TOO_FEW, why)
        if not self._room.settings.can_start(lineup):
            raise Refusal(
                ErrorCode.TOO_FEW,
                phrase("too_few_teams", "A match needs two teams who are ready.")
                if self._room.settings.teams
                else phrase("nobody_to_play", "Nobody is here to play yet.")
                if self._room.settings.party
                else phrase("too_few_players", "A match needs two players who are ready."),
            )
        return lineup

    def _change_terms(self, settings: RoomSettings, *, same_game: bool) -> None:
        """People agreed to the old terms, and the score was made under them."""
        self._room.members.unready_guests()
        self._room.schedule.change_terms(settings, same_game=same_game)
