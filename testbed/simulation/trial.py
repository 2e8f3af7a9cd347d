"""One match on a rough network, made entirely from a seed, and all that must hold of it.

It has three parts. In the storm, faults come at random while the players play well enough to
attack. In the calm that follows, nobody presses a key, and every client must come to agree with
the server. Then they all press keys at random until the match is over.
"""

import random
from collections import Counter
from functools import partial

from testbed.memory_archive import history_of
from testbed.network import Network
from testbed.simulation.ledger import Ledger
from testbed.simulation.links import RoughClient
from tetris_core.engine.keys import KEYS
from tetris_core.engine.options import OPTIONS
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.targeting import AIMS
from tetris_core.engine.view import BoardView
from tetris_core.protocol import events, requests
from tetris_core.replay.verify import verify
from tetris_core.search.beam import Skill, best_target
from tetris_core.search.evaluation import STACKING
from tetris_core.search.placements import route

CALM_SECONDS = 2
_SKILL = Skill(STACKING, noise=100)


class Trial:
    ledger = Ledger

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.network = Network(seed)
        self.happened = Counter()
        self.part = "storm"
        self._healed_at = 0.0
        self._slow_the_disk()

    def run(self):
        network, chance = self.network, self.chance
        self._gather()
        for client in self.players:
            self._play(client, [])
        for _ in range(chance.randrange(8)):
            network.at(network.now + chance.uniform(0, 9), self._fault)
        network.run(chance.uniform(5, 10))
        self.part = "calm"
        while self._healed_at > network.now:
            network.run(self._healed_at - network.now + 1e-9)
        network.run_until(self._all_connected, most=30)
        network.run(0.5)
        # Keystrokes that were stamped past a pause wait for it to end.
        network.run_until(lambda: self.match.over or self._all_running(), most=45)
        network.run(CALM_SECONDS)
        self._check_predictions()
        self.part = "scramble"
        network.run_until(lambda: self.match.over, most=120)
        network.run(1)
        self._check_result()
        assert not network.hub.bugs, "the server logged a bug"
        return self.happened

    # Setting up

    def _slow_the_disk(self):
        network, finish = self.network, self.network.archive.finish

        def later(*call):
            network.at(network.now + self.chance.uniform(0, 0.3), partial(finish, *call), True)

        network.archive.finish = later

    def _client(self, name):
        chance = self.chance
        return RoughClient(
            self.network,
            name,
            splitting=chance.choice([0, 0, 0.3]),
            drift=chance.choice([0, chance.uniform(-0.005, 0.005)]),
            delay=chance.choice([0, 0.025, 0.075, 0.15]),
            jitter=chance.choice([0, 0.01, 0.04]),
        )

    def _gather(self):
        network, chance = self.network, self.chance
        seats, rules = chance.choice([1, 2, 2, 2, 2, 3, 4]), chance.choice([*RULE_SETS, "modern"])
        speed = chance.choice([1, 1, 5, 20])
        self.players = [self._client(f"player {seat}") for seat in range(seats)]
        self.clients = list(self.players)
        network.run_until(self._all_connected, most=5)
        self._begin(rules, speed)
        network.run_until(lambda: all(client.match for client in self.players), most=5)
        host = self.players[0]
        self.match, self.id = network.live_match(host), host.match.start.match
        self._has_room = host.session.room is not None

    def _begin(self, rules, speed):
        chance, host = self.chance, self.players[0]
        if len(self.players) == 1:
            host.send(requests.Solo(rules, chance.choice(["endless", "sprint", "zen"]), speed))
        else:
            for client in self.players:
                client.ask(requests.Join("club", rules, speed))
            host.ask(chance.choice([requests.Configure(teams=2), requests.Configure(mode="race"),
                                    *[requests.Configure()] * 6]))  # fmt: skip
            if chance.random() < 0.3:
                host.ask(requests.Configure(options=self._options(RULE_SETS[rules])))
            for client in self.players:
                client.send(requests.Ready())

    def _options(self, rules):
        # The ledger counts rows one for one, and the scramble is too short for a time limit.
        names = sorted(OPTIONS.keys() - {"garbage_percent", "time_limit"})
        chosen = [name for name in self.chance.sample(names, 4) if OPTIONS[name].applies_to(rules)]
        self.happened["options"] += 1
        return {name: self.chance.choice(OPTIONS[name].menu_values) for name in chosen}

    def _all_connected(self):
        return all(c.gone or (c.online and not c.wire.cut) for c in self.clients)

    def _all_running(self):
        return all(client.gone or client.running for client in self.players)

    # Playing

    def _play(self, client, plan):
        chance, match = self.chance, client.match
        if client.gone or self.match.over:
            return
        if match and self.part != "storm" and match.paused_by == match.seat:
            match.resume(client.now)
        if match and self.part == "scramble":
            key = chance.choice([*KEYS, *["drop"] * 20])
            match.press(key, client.now, repeat=key != "drop" and chance.random() < 0.3)
        elif match and self.part == "storm" and client.running and match.game and match.game.active:
            plan = plan or list(route(match.game, best_target(match.game, _SKILL, match.seat)).keys)
            for _ in range(chance.randint(1, len(plan))):
                match.press(plan.pop(0), client.now)
        wait = chance.uniform(0.01, 0.12) if self.part != "calm" else 0.5
        self.network.at(self.network.now + wait, partial(self._play, client, plan))

    # Faults

    def _fault(self):
        network, chance = self.network, self.chance
        client = chance.choice(self.clients)
        # A client gives up on a server that has never welcomed it, so its first link is spared.
        if self.part != "storm" or client.gone or not client.session.name:
            return
        seconds = chance.choice([0.05, 0.35, 0.35, 1.2, 4])
        fault = chance.choice(self._faults())
        self.happened[fault.__name__.strip("_")] += 1
        self._healed_at = max(self._healed_at, network.now + seconds)
        fault(client, seconds)

    def _faults(self):
        return [
            self._stall_uplink, self._stall_downlink, self._stall_server, self._fill_buffer,
            self._drop, self._cut, self._pause, self._pause, self._adjust, self._watch, self._pry,
            self._quit if self.chance.random() < 0.3 else self._adjust,
        ]  # fmt: skip

    def _stall_uplink(self, client, seconds):
        client.wire.stall_uplink(seconds)

    def _stall_downlink(self, client, seconds):
        client.wire.stall_downlink(seconds)

    def _stall_server(self, client, seconds):
        self.network.stall_server(seconds)

    def _fill_buffer(self, client, seconds):
        client.wire.backlog = 1
        self.network.at(self.network.now + seconds, partial(setattr, client.wire, "backlog", 0))

    def _drop(self, client, seconds):
        client.drop(seconds)

    def _cut(self, client, seconds):
        client.wire.cut = True

    def _quit(self, client, seconds):
        if client.online and not client.wire.cut:
            client.quit()

    def _pause(self, client, seconds):
        def resume():
            if client.match:
                client.match.resume(client.now)

        if client.match:
            client.match.pause(client.now)
            self.network.at(self.network.now + seconds, resume)

    def _adjust(self, client, seconds):
        if client.match:
            client.match.set_speed(self.chance.randint(1, 20), client.now)
            client.match.set_aim(self.chance.choice(AIMS), client.now)

    def _watch(self, client, seconds):
        if self._has_room:
            self.clients.append(spectator := self._client(f"spectator {len(self.clients)}"))
            join = partial(spectator.session.send, requests.Join("club", watch=True))
            self.network.at(self.network.now + 1, join)
            self._healed_at = max(self._healed_at, self.network.now + 1)

    def _pry(self, client, seconds):
        def check():
            assert self.match.over or not client.received(events.ReplayChunk), "the seed got out"

        client.session.send(requests.FetchReplay(self.id))
        self.network.at(self.network.now + 0.5, check)

    # What must hold

    def _check_predictions(self):
        for client in self.players:
            match = None if client.gone or self.match.over else client.match
            if match and not (game := self.match.games[match.seat].copy()).over:
                # The server closes idle ticks in batches, so either may be ahead.
                seen = match.game.copy()
                game.advance(max(0, seen.tick - game.tick))
                seen.advance(max(0, game.tick - seen.tick))
                assert (str(seen), seen.score) == (str(game), game.score), "a prediction is off"
                self.happened["predictions checked"] += 1

    def _check_result(self):
        archive, result = self.network.archive, self.match.result
        assert not archive.parts, "a match was left unfinished"
        for client in self.clients:
            ends = client.received(events.End)
            assert {(end.match, end.result) for end in ends} <= {(self.id, result)}, "two results"
            if not client.gone and (client in self.players or client.match):
                assert client.match.end.result == result
                views = [BoardView.of(seat) for seat in self.match.seats]
                assert client.match.views() == views, "a client's last boards are not the server's"
        if not archive.finished:
            assert "left" in [standing.outcome for standing in result.standings]
            assert not any(seat.stats.counts().presses for seat in self.match.seats)
            return
        assert [(done.id, done.result) for done in archive.finished] == [(self.id, result)]
        for seat, player in enumerate(archive.finished[0].header.players):
            if player.bot:
                continue
            (row,) = history_of(archive.database, player.name)
            standing = result.standings[seat]
            assert (row.place, row.score) == (standing.place, standing.score)
        self._check_replay(archive.replay())

    def _check_replay(self, replay):
        verdict = verify(replay)
        assert verdict.status == "ok", verdict.reason
        for played, live in zip(verdict.match.seats, self.match.seats, strict=True):
            assert BoardView.of(played) == BoardView.of(live), "the replay is not the live match"
        ledger = self.ledger(replay)
        ledger.run_to(replay.ticks)
        seed = replay.header.seed
        for client in self.clients:
            leaked = seed in client.bytes or seed.hex().encode() in client.bytes
            assert not leaked, "the seed got out"
        self.happened["garbage rows"] += ledger.delivered
        self.happened["pieces"] += sum(game.pieces for game in self.match.games)
