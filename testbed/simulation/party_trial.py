"""A `Trial` of a climb or a boss, in which players also fall, come late, and leave and return."""

from functools import partial

from testbed.simulation.ledger import CapLedger
from testbed.simulation.trial import Trial
from tetris_core.protocol import requests

_SECONDS = 45


class PartyTrial(Trial):
    ledger = CapLedger

    def _begin(self, rules, speed):
        chance, host = self.chance, self.players[0]
        mode = chance.choice(["climb", "boss"])
        teams = 2 * (mode == "climb" and len(self.players) > 1 and chance.random() < 0.3)
        for client in self.players:
            client.ask(requests.Join("club", rules, speed))
        host.ask(requests.Configure(mode=mode, teams=teams, options={"time_limit": _SECONDS}))
        for client in self.players:
            client.send(requests.Ready())
        self.happened[mode] += 1

    def _faults(self):
        return [*super()._faults(), *[self._come_late, self._leave_and_return, self._fall] * 3]

    def _come_late(self, client, seconds):
        late = self._client(f"latecomer {len(self.clients)}")
        self.clients.append(late)
        self.players.append(late)
        self._join_when_able(late)
        self._play(late, [])

    def _leave_and_return(self, client, seconds):
        """The last to leave would close the room."""
        host = self.players[0]
        if client in self.players[1:] and client.session.room and not host.gone:
            client.session.leave()
            self.network.at(self.network.now + seconds, partial(self._join_when_able, client))

    def _join_when_able(self, client):
        """A request can be lost with its link, so it is sent until it is answered."""
        if not (client.gone or client.session.room or self.match.over):
            if client.session.in_lobby:
                client.session.send(requests.Join("club", create=False))
            self._healed_at = max(self._healed_at, self.network.now + 1)
            self.network.at(self.network.now + 0.5, partial(self._join_when_able, client))

    def _quit(self, client, seconds):
        if client is not self.players[0]:
            super()._quit(client, seconds)

    def _fall(self, client, seconds):
        for _ in range(25 if client.match and client.match.seat is not None else 0):
            client.match.press("drop", client.now)

    def _check_predictions(self):
        for client in self.players:
            if not client.gone:
                assert client.match.seat is not None, "a latecomer has no seat"
                assert not self.match.games[client.match.seat].over, "someone is out"
        super()._check_predictions()

    def _check_result(self):
        super()._check_result()
        assert self.match.tick == _SECONDS * 60 or self.match.boss.beaten, "it ended early"
        self.happened["falls"] += sum(game.falls for game in self.match.games)
