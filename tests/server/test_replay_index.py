"""The cap on replays, and how its table follows the folder without listing it."""

import os
import shutil

import pytest

from tests.server.results import solo, versus
from tetris_core.engine.setup import Setup
from tetris_core.replay.recording import Recording, compress
from tetris_core.replay.records import Header, Participant
from tetris_server.storage.folder import open_folder
from tetris_server.storage.replays import replay_index

STREAM = bytes(1000)
SIZE = len(compress(STREAM))


def settle(folder):
    while folder.index.step():
        pass


def store(folder, *matches):
    for match in matches:
        folder.database.add(match)
        folder.replays.finish(match.id, STREAM)
        folder.index.add(match.id)
        settle(folder)
    return [match.id for match in matches]


def unranked(count):
    return [solo("Ada", ranked=False) for _ in range(count)]


def kept(folder):
    return sorted(path.stem for path in folder.replays.folder.glob("2*.replay"))


def as_the_host(folder, change):
    """A folder's time has a grain of some milliseconds, and no host is quicker than that."""
    before = folder.stat().st_mtime_ns
    change()
    os.utime(folder, ns=(before + 10**9, before + 10**9))


@pytest.fixture
def listings(monkeypatch):
    calls, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: calls.append(path) or scandir(path))
    return calls


def test_the_cap_removes_the_oldest_but_none_on_a_board_and_nothing_of_anyone_elses(tmp_path):
    (tmp_path / "replays").mkdir()
    (tmp_path / "replays" / "my favourite.replay").write_bytes(bytes(1000))
    with open_folder(tmp_path, 4 * SIZE) as folder:
        best, _, _, latest = store(
            folder, solo("Cy", 9), solo("Cy", 5), versus("Ada", "Bob"), versus("Ada", "Bob")
        )
        later = store(folder, *unranked(3))
        assert kept(folder) == [best, latest, *later[1:]]
    with open_folder(tmp_path, 1) as folder:
        assert kept(folder) == [best, latest]
    assert (tmp_path / "replays" / "my favourite.replay").exists()


def test_a_replay_that_was_spared_goes_once_it_has_left_its_board(tmp_path):
    with open_folder(tmp_path, 1) as folder:
        board = store(folder, *(solo(f"P{n}", 100 + n) for n in range(50)))
        (duel,) = store(folder, versus("Ada", "Bob"))
        later = store(folder, versus("Ada", "Cy"), solo("P7", 900))
        assert kept(folder) == sorted({*board, duel, *later} - {board[7]})
        later += store(folder, solo("Newcomer", 500), versus("Bob", "Dee"), *unranked(1))
        assert kept(folder) == sorted({*board[1:], *later} - {board[7]})


def test_the_folder_is_not_listed_while_only_the_server_changes_it(tmp_path, listings):
    with open_folder(tmp_path) as folder:
        store(folder, *unranked(3))
    listings.clear()
    with open_folder(tmp_path, 2 * SIZE) as folder:
        (match,) = unranked(1)
        folder.replays.append(match.id, b"a part")
        store(folder, match)
        assert not listings and folder.index.size == 2 * SIZE


@pytest.mark.parametrize("while_running", [False, True])
def test_files_that_the_host_deletes_make_room_and_those_added_count(tmp_path, while_running):
    replays = tmp_path / "replays"
    added = ["20200101-000000-classic-00000000", "20990101-000000-classic-00000000"]

    def delete():
        for match in ids[2:]:
            (replays / f"{match}.replay").unlink()

    def add():
        for match in added:
            (replays / f"{match}.replay").write_bytes(bytes(SIZE))

    def change_and_store(change):
        if not while_running:
            as_the_host(replays, change)
        with open_folder(tmp_path, 4 * SIZE) as folder:
            if while_running:
                as_the_host(replays, change)
            return store(folder, *unranked(1)), kept(folder)

    with open_folder(tmp_path) as folder:
        ids = store(folder, *unranked(4))
    first, left = change_and_store(delete)
    assert left == [*ids[:2], *first]
    second, left = change_and_store(add)
    assert left == [ids[1], *first, *second, added[1]]


def test_a_change_that_the_folders_time_hides_is_found_within_the_hour(tmp_path, monkeypatch):
    with open_folder(tmp_path, 10**6) as folder:
        (match,) = store(folder, *unranked(1))
        folder.replays.path_of(match).write_bytes(bytes(5))
        settle(folder)
        assert folder.index.size == SIZE
        monkeypatch.setattr(replay_index, "RESCAN_SECONDS", -1)
        settle(folder)
        assert folder.index.size == 5


def test_a_folder_that_never_stops_changing_keeps_its_cap(tmp_path):
    with open_folder(tmp_path) as folder:
        ids = store(folder, *unranked(3))
    with open_folder(tmp_path, 3 * SIZE) as folder:
        folder.replays.stamp = lambda: None
        ids += store(folder, *unranked(1))
        assert kept(folder) == ids[1:]


def test_a_large_folder_is_put_right_after_the_start_and_live_parts_are_left_alone(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(replay_index, "FILES_A_STEP", 10)
    recording = Recording(Header.of(Setup.newest("classic"), 1, (Participant("Ada"),), ""))
    recording.advance_to(100)
    *crashed, live = (match.id for match in unranked(101))
    (tmp_path / "replays").mkdir()
    for match in crashed:
        (tmp_path / "replays" / f"{match}.replay.part").write_bytes(compress(recording.stream()))
    with open_folder(tmp_path) as folder:
        assert len(kept(folder)) < 100
    with open_folder(tmp_path) as folder:  # The first run stopped in the middle of its scan.
        folder.replays.append(live, recording.stream())
        folder.index.distrust()
        settle(folder)
        assert kept(folder) == crashed
        assert folder.index.size == sum(folder.replays.path_of(m).stat().st_size for m in crashed)
        assert [path.name for path in tmp_path.glob("*/*.part")] == [f"{live}.replay.part"]


def test_a_replay_that_cannot_be_removed_is_passed_over(tmp_path, caplog):
    with open_folder(tmp_path, 2 * SIZE) as folder:
        stuck, _ = store(folder, *unranked(2))
        remove = folder.replays.remove

        def refuse(name):
            if name == f"{stuck}.replay":
                raise PermissionError(13, "Permission denied")
            remove(name)

        folder.replays.remove = refuse
        later = store(folder, *unranked(3))
        assert kept(folder) == [stuck, later[-1]]
    assert caplog.text.count("could not remove") == 1


def test_a_deleted_folder_is_made_again_and_counts_as_empty(tmp_path):
    with open_folder(tmp_path) as folder:
        store(folder, *unranked(2))
        shutil.rmtree(folder.replays.folder)
        settle(folder)
        assert folder.replays.folder.is_dir() and folder.index.size == 0
