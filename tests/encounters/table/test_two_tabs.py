"""A page left open takes back nothing that the GM did in another."""

import json

from rules.engine.fight.state import TableSettings
from tests.encounters.table.browsing import Browser
from tests.encounters.tracker.desk import Desk


def test_each_table_setting_is_saved_alone(table):
    desk = Desk(table.gm.encounter, table.gm.user)
    desk.post("table", changed="always_ask", always_ask="on")
    assert desk.fight.table == TableSettings(players_act=True, always_ask=True)


def test_two_renames_are_both_kept(table):
    browser, opened_with = Browser(table.gm.user), json.dumps({"name": "Pier 9"})
    for name in ("Pier 9 at night", "Old Pier 9"):
        browser.post("rename", table.gm.pk, name=name, opened_with=opened_with)
    assert table.gm.encounter.name == "Old Pier 9 at night"
