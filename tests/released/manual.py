"""The pages of the second release's manual that show programs, commands or calls."""

import re

from tests.released.releases import SECOND

FOLDER = SECOND.folder / "docs"


def page(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def program(name, containing):
    """The one Python program on a page that holds this text."""
    (found,) = [block for block in blocks(name, "python") if containing in block]
    return found


def shown(name, command):
    """A command, once it is certain that the page shows it."""
    assert command in page(name), f"{name} does not show {command}"
    return command
