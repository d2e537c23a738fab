import pytest
from hypothesis import settings

from tests.factories import UserFactory

settings.register_profile("quick", max_examples=50, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture
def user(db):
    return UserFactory()
