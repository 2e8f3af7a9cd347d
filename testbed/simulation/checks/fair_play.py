"""Limits hold, nobody plays on terms that they did not agree to, and ratings are earned.

These go by what each client did and by what the database then holds. They never ask the server
whether it thought a match fair.
"""

from collections import Counter

from testbed.simulation.club import HALL
from tetris_core.replay.records import Paused
from tetris_core.replay.verify import verify

MOST_PAUSES = 2


def terms_of(room):
    settings = room.settings
    return settings.rules, settings.speed, settings.first_to, settings.teams, settings.ranked


class FairPlay:
    def __init__(self, club):
        self._club, self._model = club, club.model
        self._begun = set()
        self._checked = 0

    def check(self):
        club = self._club
        lobby, archive = club.hub.lobby, club.network.archive
        assert len(lobby.players) <= club.most_players, "too many players"
        assert all(it.players or it.name == HALL or it.tournament for it in lobby.rooms.values())
        recent = [room.live.id for room in lobby.rooms.values() if room.live]
        recent += [match.id for match in archive.finished[self._checked :]]
        for room in lobby.rooms.values():
            self._check_room(room, recent)
        self._note_absences(recent)
        for number in range(self._checked, len(archive.finished)):
            self._check_rating(archive.finished[number])
            self._check_replay(archive.replay(number))
            club.happened["tournament matches"] += bool(archive.finished[number].tournament)
        self._checked = len(archive.finished)

    def _note_absences(self, matches):
        """Whoever has no tab awake forfeits, if they do not come back in time."""
        club = self._club
        here = {tab.player for tab in club.awake}
        for match in matches:
            players = [seat.player for seat in club.seats[match].values()]
            club.gave_up |= {(match, id) for id in players if self._model.whole(id) not in here}

    def _check_room(self, room, matches):
        model = self._model
        assert len(room.members.seated) <= room.settings.seats, "too many are seated"
        removed = model.removed.get(HALL if room.name == HALL else room, ())
        for player in room.players:
            is_finishing = any((it, player.person.id) in self._club.finishing for it in matches)
            if player.owns_name and player.person.id in removed and not is_finishing:
                is_excused = room.members.is_owner(player) or not model.is_plain(player.person.id)
                assert is_excused, "a removed player is back"
        if room.live and room.members.host and room.live.id not in self._begun:
            self._begun.add(room.live.id)
            # A party mode takes in whoever comes, ready or not.
            for player in () if room.settings.party else room.runner.competing:
                agreed = [self._club.agreed.get((id, room)) for id in model.kin(player.person.id)]
                is_willing = player.bot or terms_of(room) in agreed
                assert is_willing, "someone plays on terms that they never agreed to"

    def _check_replay(self, replay):
        assert verify(replay).status == "ok"
        # Seat 0 is also given the pauses of a host who watches.
        pauses = Counter(e.seat for e in replay.entries if e.seat and isinstance(e.action, Paused))
        assert max(pauses.values(), default=0) <= MOST_PAUSES, "too many pauses"
        self._club.happened["matches"] += 1

    def _check_rating(self, match):
        """A rating moves only for someone who played, and who left only by their own doing."""
        club, seats = self._club, self._club.seats[match.id]
        query = "SELECT coalesce(played_as, player) FROM rated_seats WHERE match = ?"
        rated = [
            id for (id,) in club.network.archive.database.connection.execute(query, [match.id])
        ]
        if not rated:
            return
        club.happened["rated matches"] += 1
        tokens = [seat.token for seat in seats.values()]
        assert all(tokens), "a guest was rated"
        assert len(set(tokens)) == len(tokens), "someone was rated against themselves"
        assert not match.header.setup.handicaps, "a handicap was rated"
        for id in rated:
            doings = {(match.id, it) for it in self._model.kin(id)}
            assert doings & club.pressed, "rated without pressing a key"
            if match.result.standings[match.players.index(id)].outcome == "left":
                assert doings & club.gave_up, "rated for leaving, which they did not do"
