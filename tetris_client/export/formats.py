"""Exporting to a file, in the format that its name ends in."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, Final

from tetris_client.export.clip import Clip, ExportError, Progress
from tetris_client.export.fumen import write_fumen
from tetris_client.export.gif import write_gif
from tetris_client.export.inputs import write_inputs
from tetris_client.export.page import write_page
from tetris_client.export.picture import write_png
from tetris_client.files.folders import replacing
from tetris_core.translation import tr

WRITERS: Final[dict[str, Callable[[Clip, BinaryIO, Progress], str | None]]] = {
    ".html": write_page,
    ".gif": write_gif,
    ".png": write_png,
    ".json": write_inputs,
    ".fumen": write_fumen,
}


def export(clip: Clip, path: Path, progress: Progress = lambda tick: None) -> str | None:
    """Whatever happens, the file holds either what it did or the whole export.

    The export streams to a temporary file beside it, so its size is not bounded by memory.
    Returns a sentence if the format could not hold everything.
    """
    write = WRITERS[path.suffix.lower()]
    try:
        with replacing(path) as file:
            return write(clip, file, progress)
    except OSError as error:
        reason = (error.strerror or str(error)).lower()
        message = tr("Cannot write {path}: {reason}.", path=str(path), reason=reason)
        raise ExportError(message) from None
