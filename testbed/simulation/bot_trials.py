"""`Trial`s in which the server plays a seat: a duel of the ladder, or a bot in the room."""

from testbed.simulation.party_trial import PartyTrial
from testbed.simulation.trial import Trial
from tetris_core.protocol import requests

_LEVELS = (3, 4, 5)
"""These are quick enough to finish a race by themselves."""


class BotTrial(Trial):
    def _begin(self, rules, speed):
        host, level = self.players[0], self.chance.choice(_LEVELS)
        if len(self.players) == 1:
            host.send(requests.PlayBot(level, rules))
            self.happened["duels with a bot"] += 1
        else:
            host.ask(requests.Join("club", rules, speed))
            assert host.ask(requests.AddBot(level)) is None
            super()._begin(rules, speed)

    def _faults(self):
        return [*super()._faults(), *[self._add_bot, self._remove_bot] * 2]

    def _add_bot(self, client, seconds):
        self.players[0].session.send(requests.AddBot(self.chance.choice(_LEVELS)))

    def _remove_bot(self, client, seconds):
        session = self.players[0].session
        if bots := [it.name for it in session.room.members if it.level] if session.room else []:
            session.send(requests.Remove(self.chance.choice(bots)))

    def _check_predictions(self):
        super()._check_predictions()
        if self.match.tick > 8 * 60 and not self.match.over:
            bots = [seat for seat, name in enumerate(self._first_names) if "bot" in name]
            assert all(self.match.seats[it].stats.counts().presses for it in bots), "a bot is idle"

    def _gather(self):
        super()._gather()
        self._first_names = self.players[0].match.names


class BotPartyTrial(BotTrial, PartyTrial):
    def _begin(self, rules, speed):
        host = self.players[0]
        host.ask(requests.Join("club", rules, speed))
        assert host.ask(requests.AddBot(self.chance.choice(_LEVELS))) is None
        PartyTrial._begin(self, rules, speed)
