"""The other programs that integration tests use."""

import shutil

import pytest


def program(name, path=None):
    """Where it is. A missing one fails the test, since a skip would let CI pass without it."""
    return shutil.which(name, path=path) or pytest.fail(f"{name} is not installed; .ci/run names its package")
