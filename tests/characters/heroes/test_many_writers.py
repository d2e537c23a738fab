from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection


@pytest.mark.django_db(transaction=True)
def test_steps_from_many_tabs_at_once_all_count(open_sheet, tab_on, player):
    first = open_sheet()
    tabs = [tab_on(player, first.hero) for _ in range(6)]

    def click_five_times(tab):
        try:
            return {tab.post("set/hero.combat_levels/", step=1).status_code for _ in range(5)}
        finally:
            connection.close()

    with ThreadPoolExecutor(len(tabs)) as pool:
        assert set().union(*pool.map(click_five_times, tabs)) == {200}
    assert (first.sheet.combat_levels.value, first.hero.revisions.count()) == (30, 31)
