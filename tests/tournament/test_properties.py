"""Every format at every size, under random results, late entries, corrections, undos and restarts.

The tournament is held, so that no room opens, and each result is handed in as a room would hand it.
"""

import csv
import io
import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest
from msgspec.structs import replace

from testbed.network import Network
from tests.server.results import versus
from tests.sweeps import sweep
from tests.tournament.test_running import actions, cup
from tests.tournament.test_voiding import results_of, worker_of
from tetris_core.protocol.requests import Configure
from tetris_server.organiser.tournament_losses import losses
from tetris_server.organiser.tournament_terms import Terms
from tetris_server.players.refusal import Refusal
from tetris_server.season.rule import tournament_points
from tetris_server.storage.reports.points import Wanted
from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.season_store import SeasonStore
from tetris_server.tournament import amendments
from tetris_server.tournament.formats.swiss import swiss
from tetris_server.tournament.log import Paired, SetResult, TimeUp
from tetris_server.tournament.results import ELIMINATIONS

FORMATS = ["knockout", "double", "round_robin", "swiss", "arena"]


class Event:
    def __init__(self, format, entrants, seed):
        self.chance, self.format = random.Random(f"{format} {entrants} {seed}"), format
        self.network, self.happened, self.upsets = Network(), Counter(), 12
        pick = self.chance.choice
        terms = {
            "knockout": {"third_place": pick([True, False])},
            "double": {"single_final": pick([True, False])},
            "round_robin": {"groups": min(entrants // 2, pick([1, 2, 4]) if entrants < 20 else 8)},
            "swiss": {"rounds": pick([None, min(entrants - 1, 3)])},
        }
        actions(self.network).create(
            "Cup", Configure(first_to=2), Terms(format, held=True, **terms.get(format, {}))
        )
        for _ in range(entrants):
            self.enter()
        actions(self.network).start_in_order("Cup", [])
        self.settle()

    @property
    def progress(self):
        return cup(self.network).progress

    def settle(self):
        self.network.run_until(lambda: cup(self.network).settled, most=5)

    def state(self):
        """All that an action and its undo must leave as it was."""
        record = cup(self.network).record
        return replace(self.progress, paired=()), record.state, record.obsolete_matches

    def run(self):
        upsets = [self.correct, self.replay, self.withdraw, self.come_late, self.restart]
        for turn in range(500):
            if self.upsets and self.chance.random() < 0.6:
                self.upsets -= 1
                upset = self.chance.choice(upsets)
                with suppress(Refusal):
                    upset()
                    self.happened[upset.__name__] += 1
            elif self.progress.finished:
                return
            else:
                self.play(turn)
            self.check_pairings()
        raise AssertionError("it never ended")

    # What happens

    def enter(self):
        person = self.network.hub.registry.make(f"P{cup(self.network).entrant_count}")
        actions(self.network).enter("Cup", person.name, self.network.now)

    def play(self, turn):
        tournament, due = cup(self.network), self.progress.pairings
        if self.format == "arena" and not due:
            free = [it.entrant for it in self.progress.standings if not it.out]
            self.chance.shuffle(free)
            pairs = tuple(zip(free[::2], free[1::2], strict=False))
            tournament.scorekeeper.write(
                Paired(turn + 1, pairs) if pairs and turn < 20 else TimeUp()
            )
        played = self.chance.sample(due, self.chance.randint((len(due) + 1) // 2, len(due)))
        for pairing in played:
            tournament.scorekeeper.write(self.result_of(pairing))
        self.changing(lambda: None, others_may_change=False)

    def result_of(self, pairing):
        key, players = pairing.key, pairing.players
        if self.chance.random() < 0.05:
            winner = self.chance.choice([None, *players])
            return SetResult(key, players, (0, 0), winner, forfeit=True)
        order = self.chance.sample(players, 2)
        entrants = [cup(self.network).record.entrants[it] for it in order]
        match = versus(
            *(it.name for it in entrants),
            players=tuple(it.person for it in entrants), tournament="Cup", ranked=False,
        )  # fmt: skip
        self.network.archive.database.add(match)
        wins = tuple(2 if it == order[0] else self.chance.randrange(2) for it in players)
        return SetResult(key, players, wins, order[0], (match.id,))

    def correct(self):
        if sets := [it.key for it in (*self.progress.decided, *self.progress.pairings)]:
            self.rule(self.chance.choice(sets), self.chance.choice([(2, 0), (1, 2)]))

    def replay(self):
        if self.progress.decided:
            self.rule(self.chance.choice(self.progress.decided).key, None)

    def rule(self, key, wins):
        organiser, network = actions(self.network), self.network
        self.with_undo(
            organiser.ruling(cup(network), key, wins),
            lambda: actions(network).correct("Cup", key, wins, network.now),
            lambda: actions(network).undo_correction("Cup", key, network.now),
            key,
        )

    def withdraw(self):
        organiser, network, tournament = actions(self.network), self.network, cup(self.network)
        number = self.chance.randrange(tournament.entrant_count)
        name = tournament.record.entrants[number].name
        if number in tournament.withdrawn:
            self.changing(lambda: actions(network).reinstate("Cup", name, network.now))
        else:
            self.with_undo(
                organiser.withdrawal(tournament, name),
                lambda: actions(network).withdraw("Cup", name, network.now),
                lambda: actions(network).reinstate("Cup", name, network.now),
            )

    def come_late(self):
        due = set(self.progress.pairings)
        self.changing(self.enter, others_may_change=False)
        assert self.format == "round_robin" or due <= set(self.progress.pairings)

    def restart(self):
        before = self.state()
        self.network.crash([])
        self.settle()
        assert self.state() == before, "a restart changed it"

    # What must hold

    def with_undo(self, amendment, act, undo, key=None):
        before, tried = self.state(), []
        cup(self.network).scorekeeper.try_out(
            amendment, lambda progress, now: tried.append(progress)
        )
        self.network.run_until(lambda: tried, most=5)
        warnings = losses(cup(self.network), tried[0])
        assert self.state() == before, "a preview changed it"
        lost = self.changing(act, key)
        assert replace(tried[0], paired=()) == self.state()[0], "the preview was not what happened"
        assert len(warnings) == min(31, len(lost)), "a set was lost with no warning"
        if self.chance.random() < 0.5:
            if self.chance.random() < 0.3:
                self.restart()
            undo()
            self.settle()
            assert self.state() == before, "an undo left a change"
            self.happened["undo"] += 1

    def changing(self, act, key=None, *, others_may_change=True):
        """Returns the sets that were played, and no longer count."""
        before = self.progress
        act()
        self.settle()
        after = {slot.key: slot for slot in self.progress.bracket}
        lost = []
        for old in (it for it in before.decided if it.matches or not it.forfeit):
            slot = after.get(old.key)
            is_same_pair = slot is not None and slot.players == old.players
            if not (is_same_pair and slot.result):
                lost.append(old)
            if old.key != key and not (is_same_pair and slot.result == old):
                may_change = others_may_change and self.format in ELIMINATIONS and not is_same_pair
                assert may_change, "a set between other people changed"
        return lost

    def check_pairings(self):
        progress, withdrawn = self.progress, cup(self.network).withdrawn
        busy = [player for pairing in progress.pairings for player in pairing.players]
        assert len(busy) == len(set(busy)) and withdrawn.keys().isdisjoint(busy)
        assert {rank.entrant for rank in progress.standings if rank.out}.isdisjoint(busy)

    def check_standings(self):
        """They are worked out here again, from the sets alone."""
        progress, record = self.progress, cup(self.network).record
        sets, ranks = progress.decided, {rank.entrant: rank for rank in progress.standings}
        won = Counter(it.winner for it in sets)
        lost = Counter(player for it in sets for player in it.players if player != it.winner)
        if self.format == "swiss":
            won += Counter(slot.players[0] for slot in progress.bracket if slot.bye)
        assert sorted(ranks) == list(range(len(record.entrants)))
        assert all(
            it.out and (it.sets_won, it.sets_lost) == (won[e], lost[e]) for e, it in ranks.items()
        )
        assert [it.place for it in ranks.values()] == sorted(it.place for it in ranks.values())
        came = [it for it in ranks.values() if it.came]
        if self.format in ELIMINATIONS:
            lives = 2 if self.format == "double" or record.third_place else 1
            champions = [entrant for entrant, it in ranks.items() if it.place == 1]
            assert max(lost.values(), default=0) <= lives and len(champions) <= 1
            assert all(won[it] and lost[it] <= (self.format == "double") for it in champions)
        elif self.format == "round_robin":
            rivals = [
                (a, b)
                for a, b in combinations(sorted(ranks), 2)
                if ranks[a].group == ranks[b].group
            ]
            assert sorted(tuple(sorted(it.players)) for it in sets) == rivals
        if self.format == "swiss" or (self.format == "round_robin" and record.groups == 1):
            assert [it.sets_won for it in came] == sorted(
                (it.sets_won for it in came), reverse=True
            )

    async def check_points_and_csv(self):
        hub, progress = self.network.hub, self.progress
        await worker_of(self.network).catch_up()
        text = b"".join([piece async for piece in results_of(self.network).csv()])
        rows = list(csv.DictReader(io.StringIO(text.decode("utf-8-sig"))))
        counted = {row["match"] for row in rows if row["voided"] == "0"}
        assert counted == {match for it in progress.decided for match in it.matches}
        store = SeasonStore(self.network.archive, hub.seasons, hub.final_places)
        table, entrants = (
            await store.table(Wanted(Selection(), None)),
            cup(self.network).record.entrants,
        )
        came = [it for it in progress.standings if it.came]
        expected = {entrants[it.entrant].person: tournament_points(it.place) for it in came}
        assert {id: it.points for id, it in table.totals.items()} == (
            expected if len(came) > 1 else {}
        )


@pytest.mark.parametrize("entrants", sweep(range(2, 65), quick=[2, 3, 5, 8, 11]))
@pytest.mark.parametrize("format", FORMATS)
async def test_what_happened_stays(format, entrants):
    event = Event(format, entrants, 0)
    event.run()
    event.check_standings()
    await event.check_points_and_csv()


def test_every_kind_of_upset_happens():
    events = [Event(format, 7, seed) for format in FORMATS[:4] for seed in range(2)]
    for event in events:
        event.run()
    happened = sum((event.happened for event in events), Counter())
    assert set(happened) == {"correct", "replay", "withdraw", "come_late", "restart", "undo"}


def forget_pairings(patch):
    def paired_afresh(outcomes):
        outcomes.paired = []
        return replace(swiss(outcomes), paired=())

    patch.setattr("tetris_server.tournament.formats._FORMATS", {"swiss": paired_afresh})


def keep_the_next_round(patch):
    patch.setattr(amendments.History, "_rounds_caused_by", lambda *_: [])


@pytest.mark.parametrize(
    ("bug", "complaint"),
    [(forget_pairings, "between other people"), (keep_the_next_round, "an undo left a change")],
)
def test_a_planted_bug_is_found(bug, complaint, monkeypatch):
    bug(monkeypatch)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(40):
            Event("swiss", 6, seed).run()
