"""The example in docs/rules.md."""

import doctest
from pathlib import Path


def test_the_example_runs_as_shown():
    page = Path(__file__).parents[3] / "docs" / "rules.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)
