"""Importing a TETR.IO settings file, and showing handling in frames."""

from typing import Final

from tetris_core.translation import LazyText

IMPORT_TTC: Final = LazyText("Import from TETR.IO")
TTC_TAKEN: Final = LazyText("Taken from the file")
TTC_LEFT_OUT: Final = LazyText("Not taken")
TTC_KEYS_ARE_FOR: Final = LazyText("The keys are for the Modern and League rules.")
TTC_UNREADABLE: Final = LazyText("That file is not there, or cannot be opened.")
HANDLING_LABELS: Final = {
    "das": LazyText("DAS"),
    "arr": LazyText("ARR"),
    "soft_drop": LazyText("Soft drop"),
    "das_cut": LazyText("DAS cut"),
    "drop_guard": LazyText("Drop guard"),
}
