"""What players and the organiser are told when storage fails them. No sentence names a path."""

from typing import Final, NamedTuple

from tetris_core.translation import Phrase, phrase
from tetris_server.match.archive import StorageProblem

NOTHING_CHANGED: Final = {
    StorageProblem.DISK_FULL: phrase(
        "unchanged_disk_full", "Nothing was changed: the server's disk is full."
    ),
    StorageProblem.DISK_UNWRITABLE: phrase(
        "unchanged_disk_unwritable", "Nothing was changed: the server cannot write to its disk."
    ),
    StorageProblem.DATABASE_DAMAGED: phrase(
        "unchanged_database_damaged", "Nothing was changed: the server's database is damaged."
    ),
    StorageProblem.DATABASE_UNUSABLE: phrase(
        "unchanged_database_unusable", "Nothing was changed: the server cannot use its database."
    ),
}

WHAT_TO_DO: Final = {
    StorageProblem.DISK_FULL: phrase(
        "warning_disk_full",
        "The server's disk is full, so results are not being saved. Delete some files on the"
        " computer that runs the server. Leave the server running: it then saves them by itself.",
    ),
    StorageProblem.DISK_UNWRITABLE: phrase(
        "warning_disk_unwritable",
        "The server cannot write to its disk, so results are not being saved. Check that the disk"
        " is plugged in, has room and is not locked. Leave the server running: it then saves them"
        " by itself.",
    ),
    StorageProblem.DATABASE_DAMAGED: phrase(
        "warning_database_damaged",
        "The server's database is damaged, so results are not being saved. Stop the server and"
        " restore a backup. The server's log says where the last one is.",
    ),
    StorageProblem.DATABASE_UNUSABLE: phrase(
        "warning_database_unusable",
        "The server cannot use its database, so results are not being saved. Close any other"
        " program that has it open. If this warning stays, the server's log says what to do.",
    ),
}
NEARLY_FULL: Final = phrase(
    "warning_disk_nearly_full",
    "The server's disk is nearly full. Delete some files on the computer that runs the server,"
    " or results will soon not be saved.",
)
DISK_SLOW: Final = phrase(
    "warning_disk_slow",
    "The server's disk is not answering, so the latest results are not saved yet. Check that the"
    " disk is plugged in, and leave the server running.",
)


def no_such_result(match: str) -> Phrase:
    return phrase("no_such_result", "There is no result for the match {match}.", match=repr(match))


class Unwritten(NamedTuple):
    reason: str
    """In the system's own words."""
    waits: bool
    """Whether the write will be tried again."""


def what_went_wrong(result: Unwritten | None, replay: Unwritten | None) -> Phrase | None:
    reasons = {name: it.reason for name, it in (("result", result), ("replay", replay)) if it}
    match result and result.waits, replay and replay.waits:
        case None, True:
            return phrase(
                "replay_waits",
                "Not saved: the server could not save the replay yet ({replay}).",
                **reasons,
            )
        case None, False:
            return phrase(
                "replay_lost",
                "Not saved: the server could not save the replay ({replay}).",
                **reasons,
            )
        case True, None:
            return phrase(
                "result_waits",
                "The replay was saved, but the server could not store the result yet ({result}).",
                **reasons,
            )
        case True, True:
            return phrase(
                "result_waits_replay_waits",
                "Not saved: the server could not store the result yet ({result})"
                " and the server could not save the replay yet ({replay}).",
                **reasons,
            )
        case True, False:
            return phrase(
                "result_waits_replay_lost",
                "Not saved: the server could not store the result yet ({result})"
                " and the server could not save the replay ({replay}).",
                **reasons,
            )
        case False, None:
            return phrase(
                "result_lost",
                "The replay was saved, but the server could not store the result ({result}).",
                **reasons,
            )
        case False, True:
            return phrase(
                "result_lost_replay_waits",
                "Not saved: the server could not store the result ({result})"
                " and the server could not save the replay yet ({replay}).",
                **reasons,
            )
        case False, False:
            return phrase(
                "result_lost_replay_lost",
                "Not saved: the server could not store the result ({result})"
                " and the server could not save the replay ({replay}).",
                **reasons,
            )
    return None
