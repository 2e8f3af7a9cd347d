"""Write the files that follow from the source: `python -m tools.generate`."""

from collections.abc import Iterator
from pathlib import Path

from tools.extraction import TEMPLATE, template


def generated_files() -> Iterator[tuple[Path, str]]:
    """Each path and its text. The template comes last, since it reads the others."""
    yield TEMPLATE, template()


if __name__ == "__main__":
    for path, text in generated_files():
        path.write_text(text, encoding="utf-8", newline="\n")
