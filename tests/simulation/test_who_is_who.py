"""Proof that each of an evening's checks of who is who can fail: a bug is planted for each."""

from contextlib import nullcontext
from dataclasses import replace

import pytest
from msgspec.structs import astuple

from testbed.memory_archive import MemoryArchive
from testbed.simulation.steps.devices import (
    come_with_no_token,
    move_by_seat_code,
    second_tab,
    take_turn_at_tablet,
)
from testbed.simulation.steps.merges import merge
from testbed.simulation.steps.naming import change_policy, rename
from testbed.simulation.steps.order import ban
from testbed.simulation.steps.organised import crash, open_hall, run_cup
from testbed.simulation.steps.play import play_alone
from tests.simulation.planted import assert_found
from tetris_server.match.live_match import LiveMatch
from tetris_server.organiser import merges, overview
from tetris_server.players.name_index import NameIndex
from tetris_server.players.registry import Registry
from tetris_server.rooms.members import Member
from tetris_server.rooms.room import Room
from tetris_server.rooms.schedule import Schedule
from tetris_server.rooms.series import Series
from tetris_server.session.greeting import Greeter
from tetris_server.session.hub import Hub
from tetris_server.session.labels import Labels
from tetris_server.session.moderation import Moderation
from tetris_server.session.sessions import Sessions
from tetris_server.storage.rankings import merges as filing
from tetris_server.storage.reports import result_pages
from tetris_server.storage.result_store import ResultStore
from tetris_server.tournament.entrants import Entrants

BUGS = []


def found_as(complaint, *needs, quick=False):
    def add(bug):
        marks = () if quick else pytest.mark.slow
        BUGS.append(pytest.param(bug, complaint, needs, id=bug.__name__, marks=marks))

    return add


def skip(patch, owner, name):
    patch.setattr(owner, name, lambda *_, **__: None)


def wrap(patch, owner, name, wrapper):
    """The wrapper is given the real function first."""
    real = getattr(owner, name)
    patch.setattr(owner, name, lambda *arguments, **more: wrapper(real, *arguments, **more))


# Connections and welcomes


@found_as("two connections", second_tab, quick=True)
def leave_the_older_tab_open(patch):
    wrap(patch, Greeter, "greet", lambda real, *arguments: real(*arguments) and None)


@found_as("became a second player", second_tab, quick=True)
def make_a_player_of_each_tab(patch):
    skip(patch, Greeter, "_recognise")
    patch.setattr(Greeter, "_is_unclaimed", lambda *_: False)


@found_as("took the player back", second_tab)
def keep_the_resume_through_a_move(patch):
    wrap(
        patch, Sessions, "change_resume", lambda real, it, player: player.resume or real(it, player)
    )


@found_as("another's player", take_turn_at_tablet, quick=True)
def trust_a_name(patch):
    patch.setattr(Registry, "asked_for", lambda it, device, name, typed: it.named(name))


@found_as("a guest was given a player", come_with_no_token)
def let_a_guest_be_an_absent_player(patch):
    def is_unclaimed(real, it, person, client, owner):
        return real(it, person, client, owner) or not (client.device or it._sessions.of(person))

    wrap(patch, Greeter, "_is_unclaimed", is_unclaimed)


@found_as("worked when it should not", move_by_seat_code)
def let_a_code_work_twice(patch):
    skip(patch, Registry, "spend_code")


@found_as("plays on a removed device", move_by_seat_code)
def leave_a_removed_device_connected(patch):
    patch.setattr(Hub, "remove_device", lambda hub, *which: hub.registry.remove_device(*which[:2]))


@found_as("has other devices", move_by_seat_code, merge)
def give_a_parts_new_device_to_the_whole(patch):
    wrap(patch, Registry, "add_device", lambda real, it, to, *more: real(it, it.whole(to), *more))


@found_as("was made another player", merge)
def hand_over_a_connection_as_the_others(patch):
    def hand_over(real, it, peer, old, new, now):
        old.came_as = new.came_as
        return real(it, peer, old, new, now)

    wrap(patch, Sessions, "hand_over", hand_over)


@found_as("banned came in", ban)
def forget_a_ban_at_the_door(patch):
    skip(patch, Moderation, "check_ban")


@found_as("through the closed door", ban)
def leave_the_door_ajar(patch):
    skip(patch, Moderation, "check_door")


@found_as("kept from their own player", ban, move_by_seat_code)
def stop_a_code_at_the_door(patch):
    skip(patch, Moderation, "admit")


@found_as("a mute lost its player", ban)
def let_the_muted_speak(patch):
    skip(patch, Moderation, "check_chat")


# One row each, under the present name


@found_as("two rows in the room", open_hall, play_alone)
def come_back_as_a_new_member(patch):
    patch.setattr(Schedule, "member_for", lambda it, members, player: Member(player))


@found_as("not in its own room", rename, quick=True)
def keep_an_old_name_in_a_room(patch):
    def note_change(real, room):
        state = room.news._state
        real(room)
        room.news._state = state

    wrap(patch, Room, "note_change", note_change)


@found_as("two rows in a match", merge, play_alone)
def merge_two_seats_of_a_match(patch):
    def obstacle(real, *arguments):
        why = real(*arguments)
        return None if why and why.code == "merge_in_match" else why

    wrap(patch, merges.Merges, "_obstacle", obstacle)


@found_as("a match has an old name", rename)
def keep_an_old_name_in_a_match(patch):
    skip(patch, LiveMatch, "relabel")


@found_as("two rows in the entrants", merge, run_cup)
def keep_both_entries(patch):
    skip(patch, merges, "_has_both")


@found_as("entrants have an old name", rename, run_cup)
def keep_an_old_name_in_a_tournament(patch):
    skip(patch, Entrants, "relabel")


@found_as("the console has an old name", change_policy)
def show_the_console_a_covered_name(patch):
    def row(real, hub, player):
        return overview.PlayerRow(player.person.own_name, *astuple(real(hub, player))[1:])

    wrap(patch, overview, "_player_row", row)


@found_as("two rows in the points table", merge)
def leave_results_unmerged(patch):
    skip(patch, filing, "_move")


@found_as("results have an old name", rename)
def keep_an_old_name_in_the_results(patch):
    patch.setattr(result_pages, "name_now", lambda table: f"{table}.name")


@found_as("list of ratings", merge)
def leave_ratings_unmerged(patch):
    patch.setattr(filing, "moving_seats", lambda *_: nullcontext())


@found_as("the leaderboard", merge, play_alone)
def leave_the_leaderboard_unmerged(patch):
    skip(patch, filing, "choose_best_again")


@found_as("another's best, or none", merge, play_alone)
def leave_bests_in_memory_unmerged(patch):
    async def read_nothing(store, player):
        pass

    patch.setattr(ResultStore, "_read_bests_again", read_nothing)


# Names


@found_as("two have one name", rename)
def allow_a_look_alike(patch):
    patch.setattr(NameIndex, "is_free", lambda it, name, among=(): not it.holder_of(name))


@found_as("two have one name", merge)
def give_a_name_back_that_is_taken(patch):
    skip(patch, Registry, "tell_apart")


@found_as("has lost their name", rename)
def undo_no_rename_of_one_who_is_away(patch):
    def impose(real, it, person, name, now):
        if name or it._sessions.of(person):
            real(it, person, name, now)

    wrap(patch, Labels, "impose", impose)


@found_as("has no nickname", change_policy)
def cover_only_those_who_are_here(patch):
    def settle(real, it, person, now, **more):
        if it._sessions.of(person):
            real(it, person, now, **more)

    wrap(patch, Labels, "settle", settle)


# Seats, scores and results


@found_as("a seat was lost", second_tab, quick=True)
def leave_the_room_on_a_move(patch):
    def readmit(real, it, peer, player, now, **more):
        if it.peer_of.get(player) not in (None, peer):
            it._lobby.leave(player, now)
        return real(it, peer, player, now, **more)

    wrap(patch, Sessions, "readmit", readmit)


@found_as("a seat was lost", crash, open_hall)
def lose_the_score_at_a_restart(patch):
    wrap(
        patch, Schedule, "restore",
        lambda real, it, wins, rounds: real(it, dict.fromkeys(wins, 0), rounds),
    )  # fmt: skip


@found_as("has another's seat", open_hall)
def give_a_kept_seat_to_the_next_who_comes(patch):
    def member_for(real, it, members, player):
        member = real(it, members, player)
        if member not in it.lineup and (kept := it.departed(members)):
            member = kept[0]
            member.player = player
        return member

    wrap(patch, Schedule, "member_for", member_for)


@found_as("wins, and won", open_hall)
def score_a_round_twice(patch):
    wrap(patch, Series, "record", lambda real, it, winners: real(it, [*winners, *winners]))


@found_as("a result went to another player", quick=True)
def file_results_under_the_wrong_seats(patch):
    def finish(real, it, match, *more):
        real(it, replace(match, players=match.players[::-1], ranked=False), *more)

    wrap(patch, MemoryArchive, "finish", finish)


# The server's own state


@found_as("logged a bug", rename, quick=True)
def fail_in_a_rename(patch):
    patch.setattr(Labels, "rename", lambda *_: 1 / 0)


@found_as("a restart would change the registry", rename, quick=True)
def leave_an_old_name_in_the_index(patch):
    def remove(real, it, person):
        real(it, person)
        it._skeletons[person.name] += 1

    wrap(patch, NameIndex, "remove", remove)


@pytest.mark.parametrize(("bug", "complaint", "needs"), BUGS)
def test_a_planted_bug_is_found_and_its_seed_is_told(bug, complaint, needs, monkeypatch):
    assert_found(bug, complaint, monkeypatch, needs)
