"""The boss: its attacks, its health and its result."""

import pytest

from tests.core.engine.test_party import clear
from tetris_core import Match
from tetris_core.engine.awards import awards
from tetris_core.engine.boss import luck_of
from tetris_core.engine.bosses import ATTACKS, BOSSES
from tetris_core.engine.seeded_random import SeededRandom

LUCKY, FAIR, UNLUCKY = (
    next(seed for seed in range(9999) if luck_of(SeededRandom(seed)) == luck)
    for luck in (-150, 0, 150)
)


def fight(seats=2, seed=FAIR):
    return Match("classic", seed=seed, seats=seats, mode="boss")


def play(match, gaps, until=10**6):
    """Each seat that is in clears a row every so many ticks: a gap for each third of the match."""
    while not match.over and match.tick < until:
        gap = gaps[match.tick // 3600]
        for seat, game in enumerate(match.games):
            if game.active and gap:
                clear(match, seat, 1)
        match.advance(gap or 60)
    return match


def test_it_announces_an_attack_which_a_clear_blocks_and_the_cap_limits():
    match = fight(3)
    for seat in (0, 1):
        for _ in range(4):
            clear(match, seat, 1)
    match.advance(BOSSES[0].rest - 1)
    assert match.boss.view().attack is None
    match.advance(1)
    warning = match.boss.view()
    assert warning.strikes_at == BOSSES[0].rest + ATTACKS[warning.attack].warning
    clear(match, 0, 1)
    match.advance(warning.strikes_at - match.tick - 1)
    assert (match.boss.view().blockers, match.games[1].pending) == ((0,), 0)
    match.advance(1)
    assert [game.pending for game in match.games] == [0, 2, 0]
    assert [seat.stats.blocks for seat in match.seats] == [1, 0, 0]


def test_it_rests_less_as_it_weakens():
    match, strikes = fight(), {}
    while not match.over:
        play(match, [60] * 3, match.tick + 60)
        if attack := match.boss.attack:
            strikes[match.boss.strikes_at] = match.boss.strikes_at - ATTACKS[attack].warning
    ends, starts = list(strikes), list(strikes.values())
    rests = [start - end for end, start in zip(ends, starts[1:], strict=False)]
    assert rests == sorted(rests, reverse=True) and rests[-1] < 0.7 * rests[0]


@pytest.mark.slow
@pytest.mark.parametrize("seats", [1, 30])
@pytest.mark.parametrize("gap", [60, 180])
def test_a_steady_room_of_any_size_and_pace_has_a_close_finish(seats, gap):
    won, lost = (play(fight(seats, seed), [gap] * 3) for seed in (FAIR, UNLUCKY))
    assert won.result.winners == tuple(range(seats)) and 0.85 < won.tick / 10800 < 0.95
    assert (won.boss.bar, lost.result.winners, lost.tick) == (0, (), 10800)
    assert 0 < lost.boss.bar < 100
    for match in (won, lost):
        assert {(it.place, it.outcome) for it in match.result.standings} == {(1, "finished")}


@pytest.mark.parametrize("gaps", [(0, 60, 60), (180, 180, 60), (0, 0, 20), (60, 60, 0)])
def test_holding_back_loses_a_fight_that_steady_play_wins(gaps):
    assert not play(fight(), gaps).result.winners


def test_doing_nothing_loses_even_with_luck():
    match = fight(seed=LUCKY)
    match.advance(10**5)
    assert (match.result.winners, match.boss.bar) == ((), 1000)


def test_a_burst_at_the_end_does_not_catch_it_unawares():
    match = fight(seed=LUCKY)
    match.advance(10_510)
    for _ in range(20):
        clear(match, 0, 4)
        match.advance(1)
    assert not match.over


def test_its_health_grows_with_a_latecomer_and_shrinks_when_someone_leaves():
    match = play(fight(), [60] * 3, until=3600)
    health, bar = match.boss.health, match.boss.bar
    match.join(match.add_seat())
    assert match.boss.health == pytest.approx(health * 4 / 3, rel=0.02) and match.boss.bar > bar
    match.forfeit(0)
    assert play(match, [60] * 3).result.winners == (0, 1, 2)
    assert match.boss.health == pytest.approx(health, rel=0.08)


def test_a_copy_fights_on_by_itself():
    match = play(fight(), [60] * 3, until=5000)
    twin, view = match.copy(), match.boss.view()
    play(twin, [60] * 3)
    assert match.boss.view() == view and play(match, [60] * 3).result == twin.result


def test_everyone_who_played_is_praised_for_something():
    match = fight(4, UNLUCKY)
    clear(match, 0, 4)
    clear(match, 1, 1)
    match.press(2, "drop")
    match.advance(10**5)
    given = [(it.seat, it.kind) for it in awards(match, {})]
    assert given == [(0, "big_clear"), (1, "rows"), (2, "came_back")]


def test_players_who_did_alike_are_not_all_praised_alike():
    match = fight(4, UNLUCKY)
    for seat in (0, 1, 2, 3) * 2:
        clear(match, seat, 4)
    match.advance(10**5)
    assert [it.kind for it in awards(match, {})] == ["big_clear", "combo"] * 2
