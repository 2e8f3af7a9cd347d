"""The rule, on results that are made to order. Each figure is worked out from its wording."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from msgspec import structs

from testbed.memory_archive import MemoryArchive
from tests.server.results import solo, versus
from tetris_core.replay.records import Participant
from tetris_server.players.audit import AuditLog
from tetris_server.players.documents import Documents
from tetris_server.players.person import guest_id
from tetris_server.players.refusal import Refusal
from tetris_server.season.placings import Placed, Placings
from tetris_server.season.seasons import Seasons
from tetris_server.storage.rankings.corrections import set_hidden, set_voided
from tetris_server.storage.rankings.merges import Whole, refile
from tetris_server.storage.reports import evenings
from tetris_server.storage.reports.points import Wanted
from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.season_store import SeasonStore


class Club:
    """A name is a letter, and a small letter is a bot."""

    def __init__(self):
        self.now = datetime(2030, 1, 4, 19, tzinfo=UTC)
        self.archive = MemoryArchive()
        self.write = self.archive.database.write
        self.seasons = Seasons(Documents(), AuditLog(lambda: self.now), lambda: self.now)
        self.places = SimpleNamespace(by_id={}, feeding=frozenset(), is_behind=False)
        self.restart()

    def restart(self):
        self.store = SeasonStore(self.archive, self.seasons, self.places)

    def wait(self, **time):
        self.now += timedelta(**time)

    def play(self, names, room="Club", **fields):
        match = versus(*names, room=room, ranked=False, **fields)
        players = tuple(Participant(name, name.islower()) for name in names)
        header = structs.replace(match.header, date=self.now.isoformat(), players=players)
        self.archive.database.add(replace(match, header=header))
        self.wait(minutes=5)
        return match.id

    def cup(self, names, places=None, name="Cup", qualifier=None, finished=True):
        id, seats = f"t{len(self.places.by_id)}", zip(names, places or range(1, 99), strict=False)
        placed = tuple(Placed(guest_id(it), it, place, it.islower()) for it, place in seats)
        self.places.by_id[id] = Placings(
            id, (name,), self.now, qualifier, placed if finished else None
        )
        self.play(names[:2], f"{name} #1", tournament=name)
        return id

    async def table(self, season=None, **query):
        table = await self.store.table(Wanted(Selection.parse(**query), season))
        return [table.row(it, it.name) for it in table.totals.values()]

    async def points(self, season=None, **query):
        return {it.name: it.points for it in await self.table(season, **query)}


@pytest.fixture
def club(monkeypatch):
    monkeypatch.setattr(evenings, "MATCHES_A_PAGE", 3)
    return Club()


async def test_a_cups_winner_is_top_after_coming_last_in_a_warm_up_of_28(club):
    names = [f"P{number}" for number in range(1, 29)]
    club.play(names)
    club.cup([names[-1], *names[:7]], [1, 2, 3, 3, 5, 5, 5, 5])
    assert [(it.name, it.points) for it in await club.table()][:10] == [
        ("P28", 31), ("P1", 30), ("P2", 24), ("P3", 23), ("P4", 17), ("P5", 16), ("P6", 15),
        ("P7", 14), ("P8", 3), ("P9", 2),
    ]  # fmt: skip


async def test_everyone_who_played_in_a_tournament_gets_something(club):
    club.cup("ABCDEFGHIJ")
    assert list((await club.points()).values()) == [30, 20, 15, 12, 10, 8, 6, 4, 3, 3]


async def test_a_rooms_places_go_by_rivals_beaten_and_then_by_wins(club):
    club.play("ABCD")
    club.play("CBDA", places=(1, 1, 2, 2), teams=(0, 0, 1, 1))
    club.play("EF", places=(1, 1))
    club.play("DCB")
    club.archive.database.add(solo("G"))
    rows = [(it.place, it.name, it.points, it.matches, it.wins) for it in await club.table()]
    assert sorted(rows) == [
        (1, "B", 6, 3, 1), (1, "C", 6, 3, 1), (3, "A", 4, 2, 1), (4, "D", 3, 3, 1),
        (5, "E", 2, 1, 0), (5, "F", 2, 1, 0),
    ]  # fmt: skip


async def test_bots_get_nothing_and_give_nothing(club):
    club.play("Axyz", "one")
    club.play("xy", "two")
    club.play("ABxy", "three", places=(1, 1, 2, 2), teams=(0, 0, 1, 1))
    club.cup("Axy")
    assert await club.points() == {}
    club.play("xCyDzE", "four")
    assert await club.points() == {"C": 3, "D": 2, "E": 1}


async def test_two_friends_cannot_farm_their_duels(club):
    for day in range(40):
        for room in range(3):
            club.play("AB", f"ours {room}")
        club.wait(days=day % 2, hours=5)
    club.cup("CDEFGHIJK")
    points = await club.points()
    assert (points["A"], points["B"], points["K"]) == (2, 1, 3)


async def test_only_the_best_room_of_an_evening_counts(club):
    club.play("ABC", "one")
    club.play("CDAB", "two")
    club.play("BE", "three")
    assert await club.points() == {"C": 4, "A": 3, "D": 3, "B": 2, "E": 1}
    club.wait(days=1)
    club.play("BAC", "one")
    assert await club.points() == {"C": 5, "A": 5, "D": 3, "B": 5, "E": 1}


async def test_an_evening_that_passes_midnight_is_one_evening(club):
    club.wait(hours=4, minutes=55)
    for order in "ABC", "CBA", "CAB":
        club.play(order)
    club.cup("DE")
    friday = {"first": "2030-01-04", "last": "2030-01-04"}
    assert await club.points(**friday) == {"C": 3, "A": 2, "B": 1}
    assert await club.points(first="2030-01-05") == {"D": 30, "E": 20}


async def test_a_room_that_never_rests_has_an_evening_every_18_hours(club):
    for _ in range(20):
        club.play("ABC")
        club.wait(minutes=115)
    assert await club.points() == {"A": 9, "B": 6, "C": 3}


async def test_a_qualifier_and_its_later_stages_are_one_event(club):
    groups = club.cup("ABCDEFG", [1, 1, 3, 3, 5, 5, 7], "Groups")
    club.places.feeding = frozenset([groups])
    assert await club.points() == {}
    club.places.feeding = frozenset()
    semis = club.cup("DCA", name="Top 4", qualifier=groups)  # B did not come.
    club.cup("CD", name="Final", qualifier=semis)
    expected = {"C": 30, "D": 20, "A": 15, "B": 12, "E": 10, "F": 10, "G": 6}
    assert await club.points() == await club.points(tournament="groups") == expected
    assert [(it.events, it.matches) for it in await club.table()][:3] == [(1, 2), (1, 2), (1, 1)]


async def test_tournaments_of_one_name_are_told_apart(club):
    club.play("EFG", "Cup #1", tournament="Cup")  # The second release deleted this one.
    club.cup("AB")
    club.cup("CD", finished=False)
    club.cup("BA")
    assert {it.name: (it.points, it.matches) for it in await club.table(tournament="CUP")} == {
        "A": (50, 2), "B": (50, 2), "E": (3, 1), "F": (2, 1), "G": (1, 1),
    }  # fmt: skip
    assert await club.points(room="Cup") == {}


async def test_a_tournament_that_is_finished_next_week_counts_then(club):
    club.cup("AB")
    club.wait(days=7)
    club.seasons.start()
    club.wait(minutes=1)
    club.play("AB", "Cup #2", tournament="Cup")
    assert await club.points(1) == await club.points(last="2030-01-10") == {}
    assert await club.points(2) == await club.points(first="2030-01-11") == {"A": 30, "B": 20}


async def test_a_new_season_cuts_an_evening_and_its_undo_is_exact(club):
    club.play("ABC")
    club.seasons.start()
    club.wait(seconds=1)
    club.play("CAB")
    assert await club.points(1) == {"A": 3, "B": 2, "C": 1}
    assert await club.points(2) == {"C": 3, "A": 2, "B": 1}
    club.seasons.undo_start(2)
    assert await club.points(1) == {"A": 3, "C": 2, "B": 1}
    for number in 1, 2:
        with pytest.raises(Refusal):
            club.seasons.undo_start(number)


async def test_a_hidden_name_leaves_the_table_and_changes_nobodys_points(club):
    club.play("ABC")
    club.cup("ABC")
    club.write(lambda db: set_hidden(db, guest_id("A"), True))
    assert [(it.place, it.name, it.points) for it in await club.table()] == [
        (1, "B", 22),
        (2, "C", 16),
    ]


async def test_two_who_are_merged_have_one_place_in_each_event(club):
    club.cup("ABCD")
    before = await club.points()
    club.write(lambda db: refile(db, {guest_id("A"): Whole(guest_id("C"), "")}))
    assert [(it.player, it.points) for it in await club.table()] == [
        (guest_id("C"), 30), (guest_id("B"), 20), (guest_id("D"), 12),
    ]  # fmt: skip
    club.write(lambda db: refile(db, {}))
    assert await club.points() == before


@pytest.mark.parametrize("seed", range(4))
async def test_a_table_that_is_kept_up_is_the_one_that_a_restart_works_out(club, seed):
    chance, matches = random.Random(seed), [club.play("AB")]

    def names():
        return chance.sample("ABCDEFx", chance.randint(2, 5))

    def void():
        club.write(lambda db: set_voided(db, chance.choice(matches), chance.random() < 0.7))

    def merge():
        merges = {guest_id(it): Whole(guest_id("A"), "") for it in chance.choice(["", "E", "EF"])}
        club.write(lambda db: refile(db, merges))

    def change_season():
        number = club.seasons.current.number
        club.seasons.undo_start(number) if number > 2 else club.seasons.start()

    steps = [
        *[lambda: matches.append(club.play(names(), chance.choice("xyz")))] * 6,
        lambda: club.cup(names(), finished=chance.random() < 0.7),
        lambda: club.wait(hours=chance.choice([3, 5, 24])),
        lambda: club.seasons.set_left_out(chance.choice(matches), "", chance.random() < 0.5),
        void, merge, change_season,
    ]  # fmt: skip
    kept = club.store
    for _ in range(40):
        chance.choice(steps)()
        club.restart()
        wanted = Wanted(Selection(), chance.choice([None, club.seasons.current.number]))
        assert await kept.table(wanted) == await club.store.table(wanted)
