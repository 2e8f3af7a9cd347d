"""What the organiser's actions in a room would lose, in sentences for the console to ask with."""

from collections.abc import Collection, Iterator

from tetris_core.protocol import requests
from tetris_core.translation import Phrase, phrase
from tetris_server.organiser.rooms import (
    Rooms,
    closable,
    configurable,
    is_in_play,
    match_in_play,
    round_to_replay,
)
from tetris_server.players.player import Player
from tetris_server.rooms import losses
from tetris_server.rooms.room import Room


class RoomLosses:
    """What each of the actions of `Rooms` would lose. Each raises the Refusal that it would."""

    def __init__(self, rooms: Rooms) -> None:
        self._named = rooms.named

    def close(self, name: str) -> Iterator[Phrase]:
        room = closable(self._named(name))
        if is_in_play(room):
            yield _stopping(room)
        yield from _any(losses.of_score(room.schedule))

    def configure(self, name: str, change: requests.Configure) -> list[Phrase]:
        return _any(configurable(self._named(name), change).commands.loss_from(change, None))

    def assign(self, name: str, command: requests.Assign | requests.SetHandicaps) -> list[Phrase]:
        return _any(self._named(name).commands.loss_from(command, None))

    def start(self, name: str, *, everyone: bool = True) -> list[Phrase]:
        return _any(self._named(name).commands.loss_from(requests.Begin(), None, everyone=everyone))

    def end_match(self, name: str) -> list[Phrase]:
        match_in_play(room := self._named(name))
        return [_stopping(room)]

    def replay_round(self, name: str, match: str | None = None) -> list[Phrase]:
        room = self._named(name)
        round_to_replay(room, match)
        schedule, number = room.schedule, len(room.schedule.rounds)
        if is_in_play(room) or not number:
            return [
                phrase(
                    "would_void_live_round",
                    "Round {number}, which is being played by {names}, will stop and be voided.",
                    number=number + 1,
                    names=_competing(room),
                )
            ]
        if room.settings.party:
            return [phrase("would_void_last_round", "The last round will be voided.")]
        winners = [m for m in schedule.series.wins if m.entered_as in schedule.rounds[-1].winners]
        if not schedule.rounds[-1].winners:
            return [
                phrase(
                    "would_void_drawn_round",
                    "Round {number}, which nobody won, will be voided. The score stays as it is.",
                    number=number,
                )
            ]
        (trial := losses.trial_of(schedule)).take_back_round(0.0)
        return [
            phrase(
                "would_void_round",
                "Round {number}, won by {names}, will be voided. The score goes back to {score}.",
                number=number,
                names=losses.names_of(winners),
                score=losses.score_of(trial),
            )
        ]

    def remove(self, name: str, player: str) -> Iterator[Phrase]:
        room = self._named(name)
        return removal_losses(room, [room.members.named(player).player])


def removal_losses(room: Room, players: Collection[Player]) -> Iterator[Phrase]:
    """For the organiser's removal of some of a room's members, or a ban."""
    if is_in_play(room) and any(player in room.runner.competing for player in players):
        yield phrase(
            "would_forfeit_match",
            "Taking {names} out of the match that is being played can leave it unranked.",
            names=losses.listed(it.name for it in players if it in room.runner.competing),
        )
    leaving = [room.members.by_player[player] for player in players]
    yield from _any(losses.of_removal(room.schedule, leaving, room.settings, by_host=False))


def _any(loss: Phrase | None) -> list[Phrase]:
    return [loss] if loss else []


def _competing(room: Room) -> str:
    return losses.listed(player.name for player in room.runner.competing)


def _stopping(room: Room) -> Phrase:
    return phrase(
        "would_stop_match",
        "The match that is being played by {names} will stop with no winner.",
        names=_competing(room),
    )
