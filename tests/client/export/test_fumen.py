"""Boards to and from fumen."""

import random
from urllib.parse import quote

import py_fumen_py as fumen
import pytest

from tests.core.positions import ALL_RULES
from tests.core.replay.samples import SETUPS, sample, scripted
from tetris_client.export.clip import Clip
from tetris_client.export.formats import export
from tetris_client.export.fumen import game_from_fumen
from tetris_core.engine.game_state import Arrangement
from tetris_core.engine.setup import Setup
from tetris_core.engine.well import Well
from tetris_core.practice.fumen import FumenError, fumen_of, left_out_of, read_fumen
from tetris_core.replay import Replay

ROWS = ["LL....ZZ.S", "XXXXX.XXXX"]


def page(rows=ROWS, piece=None, comment=None, **flags):
    field = fumen.Field([row.replace(".", "_") for row in rows])
    operation = piece and fumen.Operation(fumen.Mino[piece], fumen.Rotation.SPAWN, 4, 10)
    return fumen.Page(field, operation, comment, fumen.Flags(**flags))


def rows_of(field):
    return field.string(with_garbage=False).replace("_", ".").split()


def exported(clip, tmp_path):
    export(clip, tmp_path / "out.fumen")
    return (tmp_path / "out.fumen").read_text()


@pytest.mark.parametrize("kind", SETUPS)
def test_a_page_for_each_piece(kind, tmp_path):
    replay, seat = sample(kind).replay, SETUPS[kind].seats // 2
    views = [views[seat] for views in sample(kind).views]
    pages = fumen.decode(exported(Clip(replay, 0, replay.ticks, seat), tmp_path))
    assert len(pages) == views[-1].status.pieces > 10
    for number, it in enumerate(pages):
        before = next(view for view in views if view.status.pieces == number)
        lock = next(view for view in views if view.status.pieces > number).status.last_lock
        assert rows_of(it.field) == list(before.well.stack)
        assert it.operation.mino.name == lock.kind
        assert sorted((19 - y, x) for x, y in it.operation.shape()) == list(lock.cells)


@pytest.mark.parametrize("rules", ALL_RULES)
def test_every_piece_in_every_state_has_its_page(rules, tmp_path):
    for turns in range(4):
        walls = ["left_wall", "", "right_wall"] * 5
        script = " ".join(f"down down {'cw ' * turns} {wall} drop" for wall in walls)
        replay = Replay.from_bytes(scripted(script, Setup.newest(rules)))
        pages = fumen.decode(exported(Clip(replay, 0, 0), tmp_path))
        assert len(pages) > 9
        assert all(it.operation for it in pages)


def test_an_export_starts_practice_where_it_begins(tmp_path):
    replay = Replay.from_bytes(scripted("hold drop 10 left drop 10 drop"))
    game = game_from_fumen(exported(Clip(replay, 15, 20), tmp_path), "modern")
    played = replay.header.new_match().games[0]
    for key in ("hold", "drop", "left", "drop"):
        played.press(key)
    assert (game.rows(), game.hold) == (played.rows(), played.hold)
    assert (game.piece.kind, game.previews) == (played.piece.kind, played.previews)


def test_a_clip_with_no_lock_is_one_page_of_its_board(tmp_path):
    replay = Replay.from_bytes(scripted("drop 20"))
    (only,) = fumen.decode(exported(Clip(replay, 10, 20), tmp_path))
    assert only.operation is None
    assert sum(cell != "." for row in rows_of(only.field) for cell in row) == 4


def test_a_fumen_from_another_program():
    game = game_from_fumen("v115@9gF8DeF8DeF8DeF8NeAgH", "modern")
    assert game.well.stack == ("XXXXXX....",) * 4


@pytest.mark.parametrize(
    "wrap",
    [
        str,
        " {}\n".format,
        "`{}`".format,
        "```\n{}\n```".format,
        "Try <{}>, it is good".format,
        "this one {} is a good one".format,
        lambda text: text.replace("?", "\r\n"),
        "https://example.com/?{}#english.js".format,
        "https://example.com/#?d={}&screen=list".format,
        lambda text: "https://example.com/?" + quote(text.replace("v115", "m115"), safe=""),
    ],
)
def test_a_string_or_a_link(wrap):
    text = fumen.encode([page(comment="#Q=[L](T)IO;a Sly Joke")])
    game = game_from_fumen(wrap(text), "modern")
    assert (list(game.well.stack), game.hold) == (ROWS, "L")
    assert game.piece.kind + game.previews[:2] == "TIO"


def test_without_a_quiz_the_pieces_are_the_pages():
    game = game_from_fumen(fumen.encode([page(piece="S"), page(), page(piece="J")]), "classic")
    assert (game.piece.kind, game.previews, game.hold) == ("S", "J", None)


def with_comments(*comments):
    """Pages that lock nothing. The library's writer would fail on some of these quizzes."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("py_fumen_py.quiz.Quiz.parse_comment", lambda _, it: (False, "", "", "", it))
        return fumen.encode([page(comment=comment) for comment in comments])


@pytest.mark.parametrize(
    ("comments", "hold", "queue"),
    [
        (["#Q=[](t)iosz"], None, "TIOSZ"),
        (["#Q=[l](T) I o"], "L", "TIO"),
        (["#Q=[](T)IO;#Q=[](S)ZL"], None, "TIOSZL"),
        (["#Q=[](T)I;#Q=[J](S)Z;so it is"], None, "TIJSZ"),
        (["#Q=[]();#Q=[L](T)I"], "L", "TI"),
        (["#Q=[T]()"], None, "T"),
        (["#Q=[]()IO"], None, "IO"),
        (["#Q=[]()"], None, ""),
        (["a title", "#Q=[](T)IO"], None, "TIO"),
        (["#Q=[](T)IO", "#Q=[S](Z)JL"], None, "TIO"),
    ],
)
def test_quizzes(comments, hold, queue):
    assert read_fumen(with_comments(*comments)).arrangement[1:] == (hold, queue)


@pytest.mark.parametrize(
    ("pages", "queue"), [("ttT", "T"), ("ttTO", "TO"), ("tI", "I"), ("Iss", "IS"), ("t.", "T")]
)
def test_a_piece_that_moves_over_unlocked_pages_is_dealt_once(pages, queue):
    """Here a piece in lower case is on a page that does not lock it."""
    text = fumen.encode(
        [page(piece=it.upper().strip(".") or None, lock=it.isupper()) for it in pages]
    )
    assert read_fumen(text).arrangement.queue == queue


@pytest.mark.parametrize("script", ["drop", "hold drop", "drop hold drop", "left drop hold drop"])
def test_a_whole_export_deals_the_pieces_of_its_game(script, tmp_path):
    walls = "left_wall drop right_wall drop "
    replay = Replay.from_bytes(scripted(f"{script} {walls} " * 3))
    _, hold, queue = read_fumen(exported(Clip(replay, 0, 0), tmp_path)).arrangement
    game = replay.header.new_match().games[0]
    dealt = ""
    for _ in queue:
        dealt += game.piece.kind
        game.rearrange(Arrangement(Well(), None, game.arrangement().queue[1:]))
    assert (hold, queue) == (None, dealt)
    assert len(queue) > 12


def test_only_the_first_pages_of_an_endless_fumen_are_read():
    action = fumen.encode([page([], piece="T", lock=True)])[-3:]
    text, warnings = "v115@" + ("vh/" + action * 64) * 4000, []
    assert read_fumen(text).arrangement.queue == "T" * 1000
    game_from_fumen(text, "modern", warnings.append)
    assert warnings == ["Only the fumen's first 1,000 pages were read."]
    assert read_fumen("v115@" + ("vh/" + action * 64) * 15 + "vhn" + action * 40).left_out is None


def test_a_copy_says_what_it_had_no_room_for():
    wells = [Well.parse(["X........."] * rows) for rows in (23, 24)]
    assert left_out_of(Arrangement(wells[0], None, "T" * 4000)) is None
    assert left_out_of(Arrangement(wells[1], None, "T")).code == "fumen_too_high"
    assert left_out_of(Arrangement(wells[0], None, "T" * 4001)).code == "fumen_queue_too_long"


def test_a_board_and_its_pieces_come_back_from_their_fumen():
    arrangement = Arrangement(Well.parse(ROWS), "S", "TILJ" * 50)
    assert read_fumen(fumen_of(arrangement)).arrangement == arrangement


def test_full_rows_are_cleared_first():
    game = game_from_fumen(fumen.encode([page([*ROWS, "IIIIIIIIII"])]), "modern")
    assert list(game.well.stack) == ROWS


@pytest.mark.parametrize(
    ("first", "failure"),
    [
        (page(piece="T", rise=True), NameError),
        (page(["XXXXX....."] * 11, piece="T"), ValueError),
        (page(piece="T", comment="#Q= \U0001f600"), IndexError),
    ],
    ids=["rising garbage", "cannot lock", "broken quiz"],
)
def test_pages_that_the_library_cannot_play(first, failure, monkeypatch):
    with monkeypatch.context() as patch:  # It cannot write them either.
        patch.setattr(fumen.Field, "apply_action", lambda *_: None)
        patch.setattr("py_fumen_py.quiz.Quiz.parse_comment", lambda _, it: (False, "", "", "", it))
        text = fumen.encode([first, page(piece="O")])
    with pytest.raises(failure):
        fumen.decode(text)
    game = game_from_fumen(text, "modern")
    assert (list(game.well.stack), game.piece.kind) == (rows_of(first.field), "T")
    assert game.previews[0] == "O"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not a fumen"),
        ("https://example.com/abc", "not a fumen"),
        ("v115@", "damaged"),
        ("v115@9gF8De", "damaged"),
        ("v115@9gF8\x1bDeF8", "damaged"),
        ("v115@" + "A" * 10**6, "too long"),
        (fumen.encode([page(["XXXXXXXXX."] * 23)]), "too full"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_fumen_says_why(text, reason):
    with pytest.raises(FumenError, match=reason):
        game_from_fumen(text, "modern")


def test_a_mutated_fumen_gives_a_game_or_a_message():
    text = fumen.encode([page(piece="T", comment="#Q=[](T)IO"), page(piece="I")])
    rng, outcomes = random.Random(3), set()
    for _ in range(300):
        at = rng.randrange(len(text))
        mutated = text[:at] + rng.choice(["", *"A/9z%é"]) + text[at + 1 :]
        try:
            outcomes.add(game_from_fumen(mutated, "modern").active)
        except FumenError as error:
            outcomes.add(str(error)[:4])
    assert outcomes == {True, "That"}
