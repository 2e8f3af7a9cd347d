"""Recent results, and the CSV."""

import csv
import io
from dataclasses import replace
from datetime import datetime

import pytest
from msgspec import structs

from testbed.memory_archive import (
    MemoryArchive,
    empty_registry,
)
from tests.season.tables import room_totals
from tests.server.results import solo, versus
from tetris_server.match.bests import Bests
from tetris_server.organiser.rooms import Rooms
from tetris_server.players.audit import AuditLog
from tetris_server.players.refusal import Refusal
from tetris_server.storage.reports import result_pages
from tetris_server.storage.reports.selection import Selection
from tetris_server.storage.reports.spreadsheet import as_text
from tetris_server.storage.result_store import ResultStore

NOT_TEXT = [
    "=1+1", "+1", "-1", "@x", "007", "1/2", "\uff1d1+1", "1e5", "1.5E-3", "50%", "$5", "(1)",
    "TRUE", "false", "#N/A", "#DIV/0!", "May 5", "1-Jan", "SEPT2", "3 pm", "1 1/2", "\u0660\u0667",
    "2030-01-02T03:04", "1月2日", "12:30", "'=1",
]  # fmt: skip
ORDINARY = [
    "Ada", "Ada 2", "Zoë", "李雷", "مريم", "O'Neil", "'Tis", "May", "R2D2", "E1", "T1000", "a, b",
    'say "hi"', "Ann-Marie", "x=1", ":)", "Ada ;-)", "#1 fan", "🙂", "",
]  # fmt: skip


def store_of(*matches):
    archive = MemoryArchive()
    for match in matches:
        archive.database.add(match)
    return ResultStore(archive, Bests(), empty_registry(), AuditLog(datetime.now))


def on(date, match):
    return replace(match, header=structs.replace(match.header, date=f"{date}:00+00:00"))


def parse(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


async def rows_of(store, **query):
    return parse(b"".join([piece async for piece in store.csv(Selection.parse(**query))]))


def test_only_what_a_spreadsheet_would_change_gets_an_apostrophe():
    assert [as_text(name) for name in NOT_TEXT] == ["'" + name for name in NOT_TEXT]
    assert [as_text(name) for name in ORDINARY] == ORDINARY
    assert as_text("a;=1+1") == "a;'=1+1"


async def test_there_is_a_row_for_each_player_and_match():
    duel = versus('李, "雷"', "=1+1", room="007", tournament="@cup")
    store = store_of(duel, game := solo("Ada", 120))
    await store.set_voided(game.id, True)
    rows = await rows_of(store)
    assert list(rows[0])[:6] == ["match", "date", "room", "name", "place", "score"]
    assert [list(row.values())[:7] for row in rows] == [
        [duel.id, "2030-01-02 03:04:05", "'007", '李, "雷"', "1", "0", "'@cup"],
        [duel.id, "2030-01-02 03:04:05", "'007", "'=1+1", "2", "0", "'@cup"],
        [game.id, "2030-01-02 03:04:05", "", "Ada", "1", "120", ""],
    ]
    assert [row["voided"] for row in rows] == ["0", "0", "1"]
    assert (await anext(store_of().csv())).startswith(b"\xef\xbb\xbfmatch,date,")


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"room": "CLUB"}, "AC"),
        ({"tournament": "cup"}, "BC"),
        ({"room": "club", "tournament": "Cup"}, "C"),
        ({"room": "' OR 1 --\ud800"}, ""),
        ({"first": "2030-01-02"}, "BCD"),
        ({"last": "2030-01-01"}, "A"),
        ({"first": "2030-01-01", "last": "2030-01-01", "utc_offset": "-300"}, "ABC"),
        ({"first": "2030-01-02", "utc_offset": "-300"}, "D"),
    ],
)
async def test_a_selection(query, names):
    store = store_of(
        on("2030-01-01T23:30", solo("A", room="Club")),
        on("2030-01-02T00:00", solo("B", room="Cup 1", tournament="Cup")),
        on("2030-01-02T04:59", solo("C", room="club", tournament="Cup")),
        on("2030-01-02T05:00", solo("D")),
    )
    assert "".join(row["name"] for row in await rows_of(store, **query)) == names


async def test_dates_are_in_the_organisers_time():
    (row,) = await rows_of(store_of(solo("A")), utc_offset="-330")
    assert row["date"] == "2030-01-01 21:34:05"


@pytest.mark.parametrize(
    "query",
    [
        {"first": "Friday"},
        {"last": "9999-12-31"},
        {"first": "0001-01-01"},
        {"first": "2030-01-02", "last": "2030-01-01"},
        {"utc_offset": "841"},
        {"utc_offset": "+01:00"},
    ],
)
def test_a_bad_selection_is_refused(query):
    with pytest.raises(Refusal):
        Selection.parse(**query)


async def test_pages_miss_and_repeat_nothing_when_dates_tie(monkeypatch):
    monkeypatch.setattr(result_pages, "ROWS_A_PAGE", 4)
    matches = [on(f"2030-01-0{1 + n // 4}T20:00", versus("A", "B")) for n in range(10)]
    store, ids, seen = store_of(*matches), [match.id for match in matches], []
    assert len([piece async for piece in store.csv()]) == 5
    assert [row["match"] for row in await rows_of(store)][::2] == ids
    page = await store.recent(size=1)
    while page.next:
        seen += page.results
        page = await store.recent(before=page.next)
    assert [result.match for result in (*seen, *page.results)] == ids[::-1]
    with pytest.raises(Refusal, match="no result"):
        await store.recent(before="nothing")


async def test_a_stopped_match_has_no_places_and_is_not_in_the_points_table(network):
    _, _, cy = network.contested("Ada", "Bob", "Cy")
    cy.top_out()
    Rooms(network.hub).end_match("club", network.now)
    store = store_of(*network.archive.finished, solo("Di", outcome="stopped"))
    assert [(row["name"], row["place"], row["outcome"]) for row in await rows_of(store)] == [
        ("Ada", "", "stopped"),
        ("Bob", "", "stopped"),
        ("Cy", "", "topped_out"),
        ("Di", "", "stopped"),
    ]
    assert room_totals(network.archive.database) == []


async def test_a_zone_has_its_own_offset_on_each_day():
    def on(date):
        game = solo("Ada")
        return replace(game, header=structs.replace(game.header, date=f"{date}+00:00"))

    archive = MemoryArchive()
    for date in ("2029-12-31T22:30:00", "2030-01-31T22:30:00", "2030-04-30T21:30:00"):
        archive.database.add(on(date))
    store = ResultStore(archive, Bests(), empty_registry(), AuditLog(datetime.now))
    wanted = Selection.parse(first="2030-01-01", last="2030-04-30", zone="Europe/Berlin")
    rows = parse(b"".join([piece async for piece in store.csv(wanted)]))
    assert [row["date"] for row in rows] == ["2030-01-31 23:30:00", "2030-04-30 23:30:00"]
