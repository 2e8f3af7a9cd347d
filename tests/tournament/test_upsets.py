"""Every format under random upsets, with real clients and sets that are really in play."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from tests.sweeps import sweep
from tests.tournament.test_running import actions, cup, enter, play_out
from tetris_core.protocol.requests import Configure, Join, Leave, Press, Rest, Solo
from tetris_server.organiser.people import People
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.players.refusal import Refusal
from tetris_server.tournament.log import Interruption, SetResult
from tetris_server.tournament.results import ELIMINATIONS

FORMATS = ["knockout", "double", "round_robin", "swiss", "arena"]


class Upsets:
    def __init__(self, network, format, seed):
        self.network, self.chance = network, random.Random(f"{format} {seed}")
        self.clients = enter(network, "ABCDE"[: self.chance.randint(3, 5)], format, first_to=2)
        self.change(late_entry=True, minutes=3 if format == "arena" else None)
        network.job_seconds = self.chance.choice([0.03, 0.03, 1.5])
        self.ruled = []

    def run(self):
        upsets = [self.restart, self.correct, self.undo, self.withdraw, self.ban, self.come_late]
        for _ in range(30):
            before = self.played()
            with suppress(Refusal):
                self.chance.choice([*upsets, self.hold, self.wander, *[self.play] * 8])()
            self.network.run(self.chance.choice([0.2, 1, 4, 9]))
            self.check(before)
        self.change(held=False)

    def change(self, **terms):
        actions(self.network).configure("Cup", Configure(), Terms(**terms))

    def settled(self):
        self.network.run_until(lambda: cup(self.network).settled, most=30)
        return cup(self.network).progress

    def play(self):
        for client in self.chance.sample(self.clients, 2):
            for _ in range(30):
                client.send(Press("drop"))

    def restart(self):
        self.settled()
        scores = {it.pairing: it.wins for it in cup(self.network).seating.in_play if any(it.wins)}
        self.network.crash(self.clients)
        self.settled()
        seating = cup(self.network).seating
        now = {it.pairing: it.wins for it in seating.in_play}
        for pairing, wins in scores.items():
            assert sum(now.get(pairing) or seating.score_of(pairing)) >= sum(wins)

    def correct(self):
        progress = self.settled()
        if sets := (*progress.decided, *progress.pairings):
            self.ruled.append(self.chance.choice(sets).key)
            wins = self.chance.choice([(2, 0), (0, 2), None])
            actions(self.network).correct("Cup", self.ruled[-1], wins, self.network.now)

    def undo(self):
        if self.settled() and self.ruled:
            actions(self.network).undo_correction("Cup", self.ruled[-1], self.network.now)

    def withdraw(self):
        self.settled()
        tournament, organiser = cup(self.network), actions(self.network)
        number = min(tournament.withdrawn, default=self.chance.randrange(3))
        act = organiser.reinstate if tournament.withdrawn else organiser.withdraw
        act("Cup", tournament.record.entrants[number].name, self.network.now)

    def ban(self):
        client, people = self.chance.choice(self.clients[:3]), People(self.network.hub)
        people.ban(name := client.session.name, self.network.now)
        self.network.run(self.chance.choice([0, 8]))
        people.unban(name, self.network.now)
        self.clients[self.clients.index(client)] = self.network.join(name, token=client.token)

    def come_late(self):
        if len(self.clients) < 6:
            self.clients.append(self.network.join(f"Late {len(self.clients)}"))
            self.clients[-1].ask(Join("Cup"))

    def hold(self):
        self.change(held=not cup(self.network).record.held)

    def wander(self):
        asks = [Leave(), Solo(), Join("Cup"), Join("Cup", watch=True), Rest("Cup")]
        self.chance.choice(self.clients).send(self.chance.choice(asks))

    def played(self):
        progress = cup(self.network).progress
        return {it.key: it for it in (progress.decided if progress else ()) if not it.forfeit}

    def check(self, before):
        tournament, after = cup(self.network), self.played()
        seated = Counter(it for pair in tournament.seating.pairs for it in pair.pairing.players)
        assert max(seated.values(), default=0) <= 1, "someone is in two sets"
        playing = {it for pair in tournament.seating.in_play for it in pair.pairing.players}
        assert playing.isdisjoint(tournament.withdrawn), "someone who withdrew is playing"
        if tournament.record.format not in ELIMINATIONS:
            assert all(after.get(key) == it for key, it in before.items() if key not in self.ruled)

    def check_matches(self):
        """Each match that was played out is in the log, and either counts once or is void."""
        tournament = cup(self.network)
        counted = [match for it in tournament.progress.decided for match in it.matches]
        void = tournament.record.obsolete_matches
        assert len(counted) == len(set(counted)) and void.isdisjoint(counted)
        log = tournament.store.log.values()
        logged = {m for it in log if isinstance(it, SetResult | Interruption) for m in it.matches}
        played = {it.id for it in self.network.archive.finished if it.tournament}
        played -= {it.id for it in self.network.archive.finished if it.result.stopped}
        assert played <= logged == {*counted, *void}


@pytest.mark.slow
@pytest.mark.parametrize("seed", sweep(range(4), quick=[0]))
@pytest.mark.parametrize("format", FORMATS)
def test_whatever_is_done_to_sets_in_play_it_ends_and_no_match_is_lost(network, format, seed):
    upsets = Upsets(network, format, seed)
    upsets.run()
    upsets.settled()
    play_out(network, upsets.clients)
    upsets.check_matches()
    assert len(cup(network).progress.standings) == cup(network).entrant_count
    assert not cup(network).seating.busy and "set" not in network.stored_kinds
