"""Tests and benchmarks share only the testbed. Import-linter covers the packages that ship."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def packages_imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [("tests", {"testbed"}), ("benchmarks", {"testbed"}), ("testbed", set())],
)
def test_tests_and_benchmarks_import_only_the_testbed_which_imports_neither(folder, allowed):
    importers = {
        package: path.relative_to(ROOT).as_posix()
        for path in (ROOT / folder).rglob("*.py")
        for package in packages_imported(path)
    }
    assert importers.keys() & {"tests", "benchmarks", "testbed"} - {folder} == allowed, importers
