"""Entries from 0.1.0 recorded no changes, and can still be struck out."""

from pathlib import Path

import pytest

from encounters.campaign_file.whole import import_campaign
from tests.factories.encounters import Sitting


@pytest.mark.parametrize("system", ["weghero", "megs"])
def test_an_old_attack_is_struck_out(system, gm):
    file = Path(__file__).parent / "0.1.0" / f"campaign-{system}.json.gz"
    table = Sitting(import_campaign(file.read_bytes(), gm).campaign.encounters.get(), gm)

    def hurt():
        return [each.name for each in table.fight.present if each.condition.lost or each.effects]

    assert len(hurt()) == 1
    table.write(lambda held: held.strike(4))
    assert hurt() == []
