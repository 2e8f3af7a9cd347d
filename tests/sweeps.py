"""Long lists of cases, of which `make test` runs a few."""

import pytest


def sweep(cases, quick):
    """For `parametrize`: all the cases, with those that are not in `quick` marked as slow."""
    cases = list(cases)
    assert all(case in cases for case in quick), "a quick case is not one of the cases"
    return [case if case in quick else pytest.param(case, marks=pytest.mark.slow) for case in cases]
