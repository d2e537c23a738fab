import gc

import pytest
from django.core.cache import cache
from hypothesis import settings

from tests.factories.accounts import UserFactory
from tests.factories.campaigns import CampaignFactory
from weghero_site.memory import collect_less_often

collect_less_often()
pytest.register_assert_rewrite("tests.durability.players", "tests.frozen.evening", "tests.frozen.scene")
settings.register_profile("quick", max_examples=50, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    # A default -m in addopts would not do, since any other -m replaces it.
    if "integration" not in config.option.markexpr:
        config.hook.pytest_deselected(
            items=[item for item in items if item.get_closest_marker("integration")]
        )
        items[:] = [item for item in items if not item.get_closest_marker("integration")]
    for item in items:
        if item.get_closest_marker("django_db") or "django_db_setup" in item.fixturenames:
            item.add_marker(pytest.mark.database)


def pytest_collection_finish():
    gc.freeze()  # or each full collection looks through every module and test


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def gm(db):
    return UserFactory(username="Morgan")


@pytest.fixture
def player(db):
    return UserFactory(username="Priya")


@pytest.fixture
def stranger(db):
    return UserFactory(username="Sam")


@pytest.fixture
def campaign(gm, player):
    return CampaignFactory(name="Harbor Watch", gm=gm, players=[player])


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each worker has its own database already. With a suffix, a journey's server would open another file."""
