"""Points tables, for tests that are about something else."""

from tetris_core.protocol.events import SeasonEvent, SeasonRow, SeasonTable
from tetris_server.season.rule import RULE
from tetris_server.storage.reports.evenings import Evenings
from tetris_server.storage.reports.points import Totals
from tetris_server.storage.reports.season_events import Events

_DATE, _LONG = "2030-01-02T19:00:00+00:00", "Ŵ" * 24
EMPTY_SEASON = SeasonTable(RULE, 1, ())
FULL_SEASON = SeasonTable(
    RULE, 12, tuple(SeasonRow(place, _LONG, 2000 - place, 80) for place in range(1, 51)),
    SeasonRow(1234, _LONG, 31, 10),
    tuple(SeasonEvent(_LONG * (n != 2), _DATE, 101, 256, 30 * (n % 2)) for n in range(10)),
    (_LONG, _LONG), _DATE,
)  # fmt: skip


def room_totals(database):
    """The table of a database with no tournament and nobody hidden."""
    evenings = Evenings()
    while database.read(evenings.read_more):
        pass
    return list(Totals().table(Events(evenings).all((), (), {}), (), ()).totals.values())
