"""Results are their players': one row each in points, ratings and bests, under the present name."""

from collections import Counter

import trio

from testbed.simulation.checks.rows import assert_once_each
from testbed.simulation.club import Seat
from tetris_core.protocol import events
from tetris_core.protocol.requests import FetchRankings
from tetris_server.storage.reports.points import Wanted
from tetris_server.storage.reports.result_pages import read_page
from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.season_store import SeasonStore


def _is_on_board(setup):
    """People play only this alone, though a tournament may have them play something else."""
    return not setup.versus and (setup.rules, setup.mode) == ("modern", "endless")


class Results:
    def __init__(self, club):
        self._club, self._model = club, club.model
        self._finished = club.network.archive.finished
        self._database = club.network.archive.database
        self._changes = 0
        self._grounds = self._points_of = self._points = None

    def hear(self, tab, start):
        """Whoever is told that a seat is theirs must be the one who began in it."""
        if not isinstance(start, events.Start) or start.seat is None:
            return
        seats = self._club.seats[start.match]
        if start.seat not in seats:
            seats[start.seat] = Seat(tab.player, tab.token)
            if _is_on_board(start.setup):
                self._check_bests(tab, start)
        elif all(match.id != start.match for match in self._finished):
            first = self._model.whole(seats[start.seat].player)
            assert first == tab.player, f"{tab} has another's seat"

    def check(self):
        if self._changes == self._database.connection.total_changes:
            return
        self._changes = self._database.connection.total_changes
        for match in self._finished:
            for number, seat in self._club.seats[match.id].items():
                assert match.players[number] == seat.player, "a result went to another player"
        hub = self._club.hub
        grounds = (
            len(self._finished),
            list(hub.registry.merged),
            list(hub.final_places.by_id.values()),
        )
        if grounds != self._grounds and not hub.final_places.is_behind:
            self._grounds = grounds
            self._check_points()
        self._check_pages()
        self._check_leaderboard()
        for rules in ("classic", "modern"):
            self._check_ratings(rules)

    def _compare(self, shown, expected, where):
        """`shown` holds names with figures, and `expected` has the figure for each id."""
        owners, name_of = self._model.accounts, self._club.name_of
        named = [(name_of(id) if id in owners else None, it) for id, it in expected.items()]
        assert len(shown) == len(named), f"{where} has not one row each: {shown}, not {named}"
        # A guest owns no name, so their row keeps the one that they played under.
        lacking = Counter(row for row in named if row[0]) - Counter(shown)
        assert not lacking, f"{where} is wrong: {shown} lacks {list(lacking)}"

    def _wholes(self, match, left_out=()):
        players = [id for seat, id in enumerate(match.players) if seat not in left_out]
        return {self._model.whole(id) for id in players}

    def _check_pages(self):
        for result in read_page(self._database.connection, Selection(), None, 1000).results:
            for row in result.players:
                is_present = row.name == self._club.name_of(row.player)
                assert is_present or row.player not in self._model.accounts, (
                    f"the results have an old name: {row.name}"
                )

    def _check_points(self):
        """The store lasts as long as its server, since what it keeps must follow each merge."""
        hub, model = self._club.hub, self._model
        if self._points_of is not hub:
            archive = self._club.network.archive
            self._points_of, self._points = hub, SeasonStore(archive, hub.seasons, hub.final_places)
        totals = trio.run(self._points.table, Wanted(Selection(), None)).totals
        played = Counter()
        for match in self._finished:
            bots = [seat for seat, it in enumerate(match.header.players) if it.bot]
            places = {
                it.place for seat, it in enumerate(match.result.standings) if seat not in bots
            }
            is_stopped = any(it.outcome == "stopped" for it in match.result.standings)
            people = self._wholes(match, bots)
            is_boss = match.header.setup.mode == "boss"
            if not (match.tournament or is_stopped or is_boss or len(people) < 2):
                if bots and len(people) < match.header.setup.seats - len(bots):
                    return  # Whether merged rivals beat anyone but bots is a finer point.
                played.update(people if len(places) > 1 or not bots else ())
        shown = Counter()
        for id, total in totals.items():
            assert id == model.whole(id), f"someone has two rows in the points table: {total.name}"
            shown[id] = sum(it.finish.matches for it in total.awards if it.event.room_key)
        assert +shown == played, f"the points table is wrong: {shown}, not {played}"

    def _check_ratings(self, rules):
        shown = self._database.rankings(FetchRankings("ratings", rules))
        assert_once_each([it.name for it in shown], "the ratings")
        games, in_doubt = Counter(), False
        for match in self._finished:
            setup = match.header.setup
            if match.ranked and setup.versus and setup.rules == rules:
                wholes = self._wholes(match, match.unrated_seats)
                games.update(wholes if len(wholes) > 1 else ())
                # Whether a match still has two teams, once rivals are merged, is a finer point.
                in_doubt |= bool(setup.teams) and len(self._wholes(match)) < setup.seats
        if not in_doubt:
            self._compare([(it.name, it.games) for it in shown], games, "the list of ratings")

    def _bests(self):
        bests = {}
        for match in self._finished:
            if match.ranked and _is_on_board(match.header.setup):
                (id,), score = self._wholes(match), match.result.standings[0].score
                bests[id] = max(score, bests.get(id, 0))
        return bests

    def _check_leaderboard(self):
        shown = self._database.rankings(FetchRankings("scores", "modern"))
        self._compare([(it.name, it.score) for it in shown], self._bests(), "the leaderboard")

    def _check_bests(self, tab, start):
        bests = self._bests()
        best = start.best and start.best.score
        assert best == bests.get(tab.player), f"{tab} is shown another's best, or none"
        top = max(bests.values(), default=None)
        holders = [(self._club.name_of(id), top) for id, score in bests.items() if score == top]
        record = start.record and (start.record.name, start.record.score)
        assert record in (holders or [None]), f"the record is {holders}, not {record}"
