"""Write the files that follow from the source: `python -m tools.generate`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Final

from tetris_core.protocol.player_page import PlayerPage
from tools.ambience import ambience_tables, landscape_styles, tune
from tools.extraction import ROOT, TEMPLATE, template
from tools.readers import event_readers
from tools.request_types import request_types
from tools.tables import colours, constants, ladder_tables, party_tables, practice_tables, tables
from tools.wording import word_files

GENERATED: Final = ROOT / "tetris_client" / "web" / "shared" / "generated"
_AMBIENCE: Final = ROOT / "tetris_client" / "web" / "play" / "ambience" / "generated"
_FIRST_LINE: Final = "/* Generated from the Python by `make generate`. Do not edit. */\n\n"


def generated_files() -> Iterator[tuple[Path, str]]:
    """Each path and its text. The template comes last, since it reads the others."""
    sources = {
        "events.js": event_readers(),
        "player-page.js": event_readers([PlayerPage]),
        "requests.js": request_types(),
        "constants.js": constants(),
        "tables.js": tables(),
        "party.js": party_tables(),
        "ladder.js": ladder_tables(),
        "practice.js": practice_tables(),
        "colours.css": colours(),
    }
    for name, source in sources.items():
        yield GENERATED / name, _FIRST_LINE + source
    yield _AMBIENCE / "tune.js", _FIRST_LINE + tune()
    yield _AMBIENCE / "tables.js", _FIRST_LINE + ambience_tables()
    yield _AMBIENCE / "landscapes.css", _FIRST_LINE + landscape_styles()
    for path, source in word_files():
        yield path, _FIRST_LINE + source
    yield TEMPLATE, template()


if __name__ == "__main__":
    for path, text in generated_files():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
