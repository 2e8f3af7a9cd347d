"""Nobody has edited what a release left."""

import hashlib

import pytest

from tests.released.releases import RELEASES

DIGESTS = {"5847268": "55d532d8beb0acfc", "df07d39": "7b32a3c3384d34ea"}


def digest_of(folder):
    files = {it.relative_to(folder).as_posix(): it for it in folder.rglob("*") if it.is_file()}
    listing = [(name, hashlib.sha256(files[name].read_bytes()).digest()) for name in sorted(files)]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:16]


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_files_are_as_they_were_recorded(release):
    assert digest_of(release.folder) == DIGESTS[release.commit], "restore the folder from git"
