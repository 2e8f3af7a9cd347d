"""The commands' way of printing with rich."""

import sys

from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    TaskProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)


def plain_console(*, stderr: bool = False, soft_wrap: bool = False) -> Console:
    """One that finds no markup, emoji codes or numbers to colour in players' text."""
    return Console(stderr=stderr, soft_wrap=soft_wrap, markup=False, emoji=False, highlight=False)


def progress_bar(*, wanted: bool = True) -> Progress:
    """On standard error, and only if that is a terminal. It leaves nothing behind."""
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=plain_console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not (wanted and sys.stderr.isatty()),
    )
