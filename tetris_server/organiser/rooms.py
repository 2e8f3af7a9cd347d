"""What the organiser does in rooms, their own or a player's. Each is logged, or raises Refusal."""

from collections.abc import Mapping

from tetris_core.protocol import events, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key, quoted
from tetris_core.translation import Phrase, phrase, plural_phrase
from tetris_server.match.handle import MatchHandle
from tetris_server.organiser.changes import changes_in
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.lobby import NO_SUCH_ROOM
from tetris_server.rooms.room import Room
from tetris_server.rooms.room_events import Amended
from tetris_server.rooms.settings import RoomSettings, given_in
from tetris_server.session.hub import Hub


class Rooms:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def named(self, name: str) -> Room:
        if room := self._hub.lobby.rooms.get(name_key(name)):
            return room
        raise Refusal(ErrorCode.NO_ROOM, NO_SUCH_ROOM)

    def open(self, name: str, change: requests.Configure, *, is_class: bool = False) -> Room:
        settings = RoomSettings.usual().changed(change)
        name = self._hub.lobby.free_name(name)
        room = self._hub.standing_rooms.open(name, settings, is_class=is_class)
        self._done(room, phrase("you_opened_room", "You opened the room"))
        return room

    def close(self, name: str, now: float) -> None:
        room = closable(self.named(name))
        why = events.Error.of(
            ErrorCode.ROOM_CLOSED,
            phrase("room_closed_by_organiser", "The organiser closed the room."),
        )
        if room in self._hub.standing_rooms.rooms:
            self._hub.standing_rooms.close(room, why, now)
        else:
            self._hub.lobby.shut(room, why, now)
        self._hub.audit.action(phrase("you_closed_room", "You closed the room"), room.name)

    def configure(self, name: str, change: requests.Configure, now: float) -> None:
        room = configurable(self.named(name), change)
        room.commands.configure(change, now)
        self._done(room, *changes_in(given_in(change)))

    def assign(self, name: str, command: requests.Assign) -> None:
        room = self.named(name)
        room.commands.assign(command)
        self._done(
            room,
            phrase(
                "you_assigned",
                "You set the team or handicap of {name}",
                name=quoted(command.player),
            ),
        )

    def set_handicaps(self, name: str, command: requests.SetHandicaps) -> None:
        room = self.named(name)
        room.commands.set_handicaps(command)
        if command.suggested:
            self._done(room, phrase("you_set_handicaps", "You gave the suggested handicaps"))
        else:
            self._done(room, phrase("you_cleared_handicaps", "You took away all handicaps"))

    def add_bot(self, name: str, level: int, now: float) -> None:
        room = self.named(name)
        self._hub.lobby.check_bot_load(level)
        added = room.commands.add_bot(level, now)
        self._done(room, phrase("you_added_bot", "You added {name}", name=quoted(added)))

    def start(self, name: str, now: float, *, everyone: bool = True) -> None:
        """With `everyone`, all who are seated and not away play. Otherwise only the ready do."""
        room = self.named(name)
        room.commands.begin(None, now, everyone=everyone)
        self._done(room, phrase("you_started_match", "You started a match"))

    def pause(self, name: str, now: float) -> None:
        room = self.named(name)
        match_in_play(room).hold(now)
        self._done(room, phrase("you_paused", "You paused the match"))

    def resume(self, name: str, now: float) -> None:
        room = self.named(name)
        match_in_play(room).release(now)
        self._done(room, phrase("you_resumed", "You resumed the match"))

    def end_match(self, name: str, now: float) -> None:
        """The match has no winner. A set is then held, or it would simply play the round again."""
        room = self.named(name)
        match_in_play(room)
        room.runner.stop(now)
        if room.schedule.series.undecided:
            room.commands.configure(requests.Configure(hold_start=True), now)
        self._done(room, phrase("you_ended_match", "You ended the match"))

    def replay_round(self, name: str, now: float, match: str | None = None) -> None:
        """Stop the round in play, or take the last one back. Either way it is voided.

        With `match`, it must be that one, so that a request that comes twice voids nothing else.
        """
        room = self.named(name)
        match = round_to_replay(room, match)
        self._hub.voidings.add([match], "round")
        room.runner.stop(now)
        rounds, is_open = (
            room.schedule.rounds,
            room.schedule.series.undecided or not room.tournament,
        )
        if rounds and rounds[-1].match == match and is_open:
            room.commands.take_back_round(now)
        self._done(room, phrase("you_replayed_round", "You had a round played again"))

    def correct_score(self, name: str, wins: Mapping[str, int], now: float) -> None:
        """Players who are left out keep their wins."""
        room = self.named(name)
        room.commands.check_idle()
        _check_open_set(room)
        members = {it.player.key: it for it in (*room.members.seated, *room.schedule.lineup)}
        if unknown := [player for player in wins if name_key(player) not in members]:
            name = quoted(unknown[0][:50])
            raise Refusal(
                ErrorCode.NO_PLAYER,
                phrase("not_playing_there", "{name} does not play in that room.", name=name),
            )
        corrected = {members[name_key(player)]: count for player, count in wins.items()}
        room.commands.correct_score(corrected, now)
        if not room.tournament:
            self._hub.seasons.corrected_sets.note(room.schedule)
        self._done(room, *(_wins_set(it.player.name, count) for it, count in corrected.items()))

    def remove(self, name: str, player: str, now: float) -> None:
        room = self.named(name)
        room.removals.remove(None, player, now)
        self._done(room, phrase("you_removed", "You removed {name}", name=quoted(player)))

    def let_back(self, name: str, player: str) -> None:
        room = self.named(name)
        room.admission.unban(player, self._hub.registry)
        self._done(room, phrase("you_let_back", "You let {name} come back", name=quoted(player)))

    def _done(self, room: Room, *actions: Phrase) -> None:
        room.report(Amended())
        for action in actions:
            self._hub.audit.action(action, room.name)


def is_in_play(room: Room) -> bool:
    return room.live is not None and room.live.phase != "over"


def closable(room: Room) -> Room:
    if room.tournament:
        raise Refusal(
            ErrorCode.NOT_ALLOWED,
            phrase("tournament_room_stays", "A tournament's room closes when its set is over."),
        )
    return room


def configurable(room: Room, change: requests.Configure) -> Room:
    if room.tournament and (change.teams or change.seats):
        raise Refusal(
            ErrorCode.BAD_SETTING,
            phrase("tournament_room_for_two", "A tournament's room is for its two players."),
        )
    if room.tournament:
        check_tournament_mode(room.settings.changed(change))
    return room


def check_tournament_mode(settings: RoomSettings) -> None:
    if settings.party:
        why = phrase("no_party_tournament", "A tournament is played as battles or races.")
        raise Refusal(ErrorCode.BAD_SETTING, why)


def round_to_replay(room: Room, named: str | None) -> str:
    if named not in (None, match := room.runner.latest_round):
        why = phrase("not_latest_round", "That is no longer the latest round, so nothing changed.")
        raise Refusal(ErrorCode.NOT_ALLOWED, why)
    if match is None:
        raise Refusal(
            ErrorCode.NOT_ALLOWED, phrase("no_round_played", "No round has been played there.")
        )
    if not is_in_play(room):
        _check_open_set(room)
    return match


def match_in_play(room: Room) -> MatchHandle:
    if room.live is None or room.live.phase == "over":
        raise Refusal(
            ErrorCode.NOT_ALLOWED, phrase("no_match_in_play", "No match is being played there.")
        )
    return room.live


def _check_open_set(room: Room) -> None:
    if room.tournament and not room.schedule.series.undecided:
        raise Refusal(
            ErrorCode.NOT_ALLOWED,
            phrase("correct_set_in_tournament", "That set is over: correct it in its tournament."),
        )


def _wins_set(name: str, wins: int) -> Phrase:
    return plural_phrase(
        "you_corrected_score",
        "You corrected the score of {name} to {count} win",
        "You corrected the score of {name} to {count} wins",
        wins,
        name=quoted(name),
    )
