"""Taking forgotten players out of the logs in the server's folder. This waits for the disk.

What they said goes, and so does every line about them. Others' chat stays, without the name.
"""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Final

from tetris_core.protocol.limits import LOG_FILE
from tetris_server.log import AUDIT_FILE, OLDER_AUDIT_FILE, logs_held
from tetris_server.players.mentions import Mentions
from tetris_server.private_file import open_private
from tetris_server.storage.atomic_file import atomic_file
from tetris_server.storage.pacing import paced

_DATE: Final = r"[0-9-]{10} [0-9:+-]+ "
_QUOTED: Final = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
# untranslated: the audit log's wording
_CHAT: Final = re.compile(rf"({_DATE}chat in )({_QUOTED}): ({_QUOTED}): (.*)", re.DOTALL)
_OPENING: Final = re.compile(rf"(?:{_DATE})?(?:the organiser )?")


def clean_logs(folder: Path, mentions: Mentions) -> None:
    edit = partial(_edited, mentions)
    with logs_held():
        for path in (folder / AUDIT_FILE, folder / OLDER_AUDIT_FILE):
            if (lines := _rewritten(path, edit)) is not None:
                with atomic_file(path) as temporary, open_private(temporary) as file:
                    file.write(lines)
        # This one is open as standard error too, so it must stay the same file.
        if (lines := _rewritten(folder / LOG_FILE, edit)) is not None:
            (folder / LOG_FILE).write_bytes(lines)


def _rewritten(path: Path, edit: Callable[[str], str]) -> bytearray | None:
    """None if there is nothing to change."""
    lines, is_changed = bytearray(), False
    if path.is_file():
        with path.open("rb") as file:
            for line in paced(file):
                new = edit(line.decode(errors="surrogateescape")).encode(errors="surrogateescape")
                lines += new
                is_changed |= new != line
    return lines if is_changed else None


def _edited(mentions: Mentions, line: str) -> str:
    if not (chat := _CHAT.fullmatch(line)):
        return "" if mentions.found_in(_OPENING.sub("", line, count=1)) else line
    opening, room, speaker, text = chat.groups()
    if mentions.is_name(speaker[1:-1]):
        return ""
    return f"{opening}{mentions.redact(room)}: {mentions.redact(speaker)}: {mentions.redact(text)}"
