"""What a test does when a program that it needs is missing."""

import os

import pytest


def skip_outside_ci(reason):
    """In CI it fails instead, since a skipped test there would never run anywhere."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{reason}: `make test` says more")
