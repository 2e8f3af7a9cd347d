"""Falls, late joins, the garbage cap and the climb."""

import pytest

from testbed.bot_class import BotClass
from tests.core.positions import ALL_RULES
from tetris_core import Game, Match
from tetris_core.engine.awards import Award, awards
from tetris_core.engine.garbage_cap import GarbageCap
from tetris_core.engine.setup import Handicap, Setup
from tetris_core.engine.well import Well
from tetris_core.replay import Replay, records
from tetris_core.replay.recording import compress
from tetris_core.replay.renaming import names_in, renamed
from tetris_core.replay.seek_index import SeekIndex
from tetris_core.replay.statistics import statistics
from tetris_core.replay.take_over import TakeOver
from tetris_core.replay.verify import verify
from tetris_core.review.decisions import decisions


def climb(seats=2, rules="classic", **options):
    return Match(rules, seed=7, seats=seats, mode="climb", options=options)


def clear(match, seat, rows):
    """A `classic` I, which appears upright, clears so many rows and sends 0, 1, 2 or 4."""
    game = match.games[seat]
    game.rearrange(game.arrangement()._replace(well=Well.parse(["XXXX.XXXXX"] * rows), queue="I"))
    match.press(seat, "drop")
    assert game.last_lock.rows == rows


def fall(match, seat):
    while match.games[seat].active:
        match.press(seat, "drop")


@pytest.mark.parametrize("rules", ALL_RULES)
def test_a_top_out_is_a_fall_of_two_seconds(rules):
    match = climb(1, rules)
    game = match.games[0]
    match.advance(5)
    fall(match, 0)
    score, pieces = game.score, game.pieces
    match.advance(119)
    assert (game.over, game.active, game.falls, match.press(0, "drop")) == (False, False, 1, False)
    assert game.well.height >= 18
    match.advance(1)
    assert (game.active, game.well.height, game.tick) == (True, 0, 125)
    assert (game.score, game.pieces) == (score, pieces)
    assert match.seats[0].stats.counts().judged <= pieces


def test_a_fall_keeps_the_height_drops_waiting_garbage_and_resets_gravity():
    match = climb(1)
    game = match.games[0]
    for _ in range(6):
        clear(match, 0, 4)
    assert (game.height, game.level, game.score) == (48, 2, pytest.approx(9600, abs=300))
    game.receive(3, 0)
    fall(match, 0)
    match.advance(120)
    assert (game.height, game.level, game.pending) == (48, 0, 0)


@pytest.mark.parametrize(("options", "ticks"), [({}, 10800), ({"time_limit": 600}, 36000)])
def test_it_lasts_its_time_even_if_nobody_plays(options, ticks):
    match = climb(3, "modern", **options)
    match.advance(10**6)
    assert (match.result.ticks, match.result.winners) == (ticks, ())
    assert {(it.place, it.outcome, it.height) for it in match.result.standings} == {
        (1, "finished", 0)
    }
    assert all(it.falls for it in match.result.standings)


def test_time_runs_out_during_a_fall():
    match = climb(1, time_limit=30)
    match.advance(1750)
    fall(match, 0)
    match.advance(500)
    assert (match.result.ticks, match.result.standings[0].outcome) == (1800, "finished")


def test_each_seat_has_its_own_pieces():
    assert len({game.previews for game in climb(5, "modern").games}) == 5


def test_the_highest_wins_even_after_leaving_and_the_rest_play_on():
    match = climb(3, time_limit=30)
    clear(match, 1, 4)
    clear(match, 2, 1)
    match.forfeit(1)
    match.forfeit(0)
    match.advance(10**4)
    assert (match.result.ticks, match.result.winners) == (1800, (1,))
    assert [(it.place, it.height) for it in match.result.standings] == [(3, 0), (1, 8), (2, 1)]


def test_teams_take_their_mean():
    match = Match(Setup.newest("classic", "climb", seats=3, teams=(0, 0, 1)))
    for seat, rows in enumerate([3, 1, 2]):  # Heights of 5 and 1, against 3.
        clear(match, seat, rows)
    twin = match.copy()
    clear(twin, 2, 1)
    for each in (match, twin):
        each.advance(10**5)
    assert (match.result.winners, twin.result.winners) == ((), (2,))


def test_someone_who_clears_nothing_is_never_attacked():
    match = climb()
    clear(match, 0, 4)
    match.advance(1)
    assert (match.games[1].pending, match.games[0].height) == (0, 8)


def test_garbage_is_capped_at_half_of_the_last_thirty_seconds_rows():
    cap = GarbageCap().after_clear(4, 100).after_clear(3, 200)
    assert [cap.room(tick) for tick in (200, 1899, 1900, 2000)] == [3, 3, 1, 0]
    assert cap.after_garbage(2, 300).room(400) == 1
    match = climb()
    for _ in range(5):
        clear(match, 1, 1)
    for _ in range(2):
        clear(match, 0, 4)
        match.advance(1)
        assert match.games[1].pending == 2


def test_an_attack_goes_to_one_of_the_four_nearest():
    match, targets = climb(8), set()
    for game, lines in zip(match.games, [50, 0, 49, 90, 52, 47, 10, 55], strict=True):
        game.lines = game.lines_at_fall = lines
    for match.seats[0].attacks_sent in range(40):
        targets.add(match.target_of(0))
    assert targets == {2, 4, 5, 7}


def test_a_latecomer_plays_two_seconds_later_and_is_timed_from_then():
    match = climb(1, time_limit=30)
    match.advance(600)
    match.join(seat := match.add_seat())
    match.advance(120)
    assert (seat, match.games[1].active, match.games[1].tick) == (1, True, 720)
    clear(match, 1, 1)
    match.advance(80)
    match.forfeit(1)
    match.advance(400)
    match.join(1)
    match.advance(10**4)
    late = match.result.standings[1]
    assert (late.place, late.height, late.falls, late.ticks) == (1, 1, 0, 201 + 600)


def test_joining_is_no_way_out_of_a_full_well_or_into_a_battle():
    match, battle = climb(), Match("classic")
    match.press(0, "drop")
    match.join(0)
    battle.forfeit(0)
    battle.join(0)
    assert match.games[0].active and match.games[0].well.height and battle.games[0].over
    with pytest.raises(ValueError, match="only a climb or a boss takes latecomers"):
        battle.add_seat()


@pytest.mark.parametrize(
    ("mode", "fields", "why"),
    [
        ("boss", {"teams": (0, 1)}, "teams need"),
        ("climb", {"handicaps": (Handicap(50), Handicap())}, "no handicaps"),
        ("climb", {"boss": 1}, "only the boss mode"),
        ("boss", {"boss": 4}, "from 0 to 3"),
    ],
)
def test_what_a_mode_does_not_take(mode, fields, why):
    with pytest.raises(ValueError, match=why):
        Setup.newest("modern", mode, seats=2, **fields)


def test_a_handicap_slows_gravity_even_at_the_slider():
    handicaps = Handicap(gravity=25), Handicap()
    match = Match(Setup.newest("modern", speed=8, seats=2, handicaps=handicaps))
    assert [game.rows_per_second for game in match.games] == [2, 8]
    slow = match.games[0]
    assert Game("modern").restored(slow.well, slow.status(), slow.private()).rows_per_second == 2
    with pytest.raises(ValueError, match="between 10 and 100"):
        Handicap(gravity=0)


def test_a_climbs_awards_go_to_different_players():
    match = climb(5, time_limit=30)
    for seat, rows in [(0, 4), (0, 4), (1, 3), (2, 1), (2, 1), (2, 1)]:
        clear(match, seat, rows)
    fall(match, 3)
    match.advance(10**4)
    assert awards(match, {0: 20, 1: 2}) == (
        Award("improved", 1, 3),
        Award("big_clear", 0, 4),
        Award("combo", 2, 3),
        Award("came_back", 3, match.games[3].falls),
    )


@pytest.fixture(scope="module", params=["climb", "boss"])
def played(request):
    """Seat 0 falls, seat 1 leaves and comes back, and seats 2 and 3 come late."""
    setup = Setup.newest("modern", request.param, 20, seats=2, options={"time_limit": 60})
    bots = BotClass(setup, [0, 2], seed=1)
    bots.join(1)
    bots.play(700)
    bots.recording.act(1, records.Forfeited("left"))
    bots.play(1300)
    bots.recording.act(1, records.Joined())
    bots.join(3)
    bots.play()
    assert bots.match.games[0].falls
    return bots.match, compress(bots.recording.stream())


def test_its_replay_verifies_and_names_latecomers_only_in_the_header(played):
    match, file = played
    replay = Replay.from_bytes(file)
    assert (replay.header.version, replay.header.setup.latecomers) == (3, 2)
    assert (verify(replay).status, verify(replay).match.result) == ("ok", match.result)
    assert names_in(file)[3] == "Level 3 #4"
    assert verify(Replay.from_bytes(renamed(file, "ABCD"))).status == "ok"


def test_its_history_has_each_fall_and_the_piece_after_it(played):
    match, file = played
    index = SeekIndex(Replay.from_bytes(file))
    figures = statistics(index)
    assert [(it.height, it.falls, it.ticks) for it in figures] == [
        (it.height, it.falls, it.ticks) for it in match.result.standings
    ]
    fallen, left, _, late = index.histories
    after = next(n for n, it in enumerate(fallen.placements) if it.tick > fallen.falls[0])
    spawn = fallen.placements[after].spawn
    assert (spawn.tick, spawn.well.height) == (fallen.falls[0] + 120, 0)
    assert (left.knocked_out, late.placements[0].spawn.tick) == (None, 1420)
    assert TakeOver.at_piece(index, 0, after).seat.game.well.height == 0
    assert TakeOver(index, fallen.falls[0] + 9, 0).seat.game.tick == spawn.tick
    assert TakeOver(index, 5, 3).seat.game.tick == 1420


def test_the_coach_sees_every_piece_on_the_well_that_it_was_played_on(played):
    match, file = played
    found = list(decisions(Replay.from_bytes(file), [0, 1, 3]))
    assert len(found) == sum(match.games[seat].pieces for seat in (0, 1, 3))
    for it in found:
        assert it.game.active and not any(it.game.well.is_solid(*cell) for cell in it.played.cells)
