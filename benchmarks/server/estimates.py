"""How often a tournament takes as long as its estimate said.

    python -m benchmarks.server.estimates [TIMES]

Each tournament is played on the real hub, on a virtual clock, after those before it have left
their duels in the results. Rounds are drawn from a gamma distribution, which the estimate does not
assume. The better player tends to win, and each player gets ready early half of the time.
The exit status is 1 if fewer than three in four were within their range.
"""

import random
import sys
from functools import partial
from typing import Any

from testbed.network import Network
from tetris_core.protocol.requests import Configure, Join, Press, Ready
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.organiser.tournaments import TournamentActions
from tetris_server.storage.reports.duel_lengths import duel_lengths
from tetris_server.tournament.estimate import MOST_DUELS, estimate

ROUND_SECONDS = 50
PLANS = (
    (Terms("knockout"), 5, 1),
    (Terms("knockout", third_place=True), 8, 2),
    (Terms("knockout", final_first_to=3), 16, 1),
    (Terms("knockout"), 27, 1),
    (Terms("double"), 6, 2),
    (Terms("double"), 12, 1),
    (Terms("swiss"), 9, 2),
    (Terms("swiss", rounds=5), 16, 1),
    (Terms("round_robin"), 4, 2),
    (Terms("round_robin"), 7, 1),
    (Terms("round_robin", groups=4), 16, 1),
    (Terms("arena", minutes=4), 8, 1),
)


class Club:
    def __init__(self, seed: int) -> None:
        self.network: Any = Network(seed)
        self.actions = TournamentActions(self.network.hub)
        self.chance = random.Random(seed)
        self.seen: set[object] = set()

    def play(self, terms: Terms, size: int, first_to: int) -> tuple[int, float, int]:
        """The low end of the estimate, the minutes that it took, and the high end."""
        network = self.network
        cup = self.actions.create("Cup", Configure(first_to=first_to), terms)
        clients = {f"P{n:02}": network.join(f"P{n:02}", boards="own") for n in range(size)}
        for client in clients.values():
            client.ask(Join("Cup"))
        read = partial(duel_lengths, rules="classic", mode="endless", bots=False, most=MOST_DUELS)
        duels = network.archive.database.read(read)
        guess, began = estimate(cup.record, size, duels, network.hub.lobby.timings), network.now
        assert guess
        self.actions.start_at_random("Cup")
        while cup.status != "finished":
            for pair in cup.seating.in_play:
                self._attend(pair, [clients[it.player.name] for it in pair.members])
            network.run(0.5)
        assert not any(result.forfeit for result in (cup.progress.decided if cup.progress else ()))
        minutes = (network.now - began) / 60
        self.actions.delete("Cup", network.now)
        for client in clients.values():
            client.pings = False
            client.wire.hang_up()
        network.run(1)
        return guess.low, minutes, guess.high

    def _attend(self, pair: Any, clients: list[Any]) -> None:
        network, live = self.network, pair.room.live
        if (moment := live or (pair, len(pair.schedule.rounds))) in self.seen:
            return
        self.seen.add(moment)
        if not live:
            for client in (it for it in clients if self.chance.random() < 0.5):
                network.at(network.now + 1, partial(client.send, Ready()))
            return
        better, worse = sorted(clients, key=lambda it: str(it.session.name))
        loser = worse if self.chance.random() < 0.7 else better

        def lose() -> None:
            for _ in range(30 * (pair.room.live is live)):
                loser.send(Press("drop"))

        def spread(key: Any) -> None:
            """Two who left every piece in the middle would top out together, as no-shows."""
            for client in clients * 4 * (pair.room.live is live):
                client.send(Press(key))

        start = network.now + network.hub.lobby.timings.countdown
        seconds = self.chance.gammavariate(4, ROUND_SECONDS / 4)
        for step in range(int(seconds / 7) + 1):
            network.at(start + 7 * step, partial(spread, ("left", "right")[step % 2]))
        network.at(start + seconds, lose)


def measure(times: int) -> bool:
    within = 0
    for seed in range(times):
        club = Club(seed)
        club.play(Terms("swiss", rounds=3), 10, 1)
        for terms, size, first_to in PLANS:
            low, minutes, high = club.play(terms, size, first_to)
            within += low <= minutes <= high
            plan = f"{terms.format:12}{size:3} entrants, first to {first_to}"
            print(f"{plan}: {minutes:5.1f} minutes, for {low} to {high}", flush=True)
    print(f"{within} of {times * len(PLANS)} were within their range")
    return 4 * within >= 3 * times * len(PLANS)


if __name__ == "__main__":
    sys.exit(0 if measure(int(sys.argv[1]) if sys.argv[1:] else 3) else 1)
