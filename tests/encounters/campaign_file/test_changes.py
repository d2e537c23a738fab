"""A campaign file carries each entry's changes, and none that a Strike out could not bear."""

import gzip
import json

import pytest

from encounters.campaign_file.whole import import_campaign
from encounters.storage.reading import entries_of
from rules.engine.core.refusal import Unreadable
from rules.engine.fight.seat import GM
from tests.factories.campaign_files import export_campaign


def changes_in(campaign):
    return {
        each.name: [entry.changes for entry in entries_of(each, GM)] for each in campaign.encounters.all()
    }


def test_the_changes_come_through(saga, gm, stranger):
    changes = changes_in(saga.campaign)
    assert any(map(any, changes.values()))
    assert changes_in(import_campaign(export_campaign(saga.campaign, gm), stranger).campaign) == changes


def test_an_unfit_change_is_named(saga, gm, stranger):
    file = json.loads(gzip.decompress(export_campaign(saga.campaign, gm)))
    encounter = file["encounters"][0]
    story = encounter["journal"][3]["story"]
    who = next(event["who"] for event in story["events"] if event.get("who"))
    for change, cause in [
        ({"type": "Counted", "who": "ghost", "field": "lost", "by": 1}, "a stranger"),
        ({"type": "Counted", "field": "luck", "by": 1}, "nobody can undergo"),
        ({"type": "Counted", "field": "form", "by": 1}, "nobody can undergo"),
        ({"type": "Counted", "field": "daunted", "by": -(10**6)}, "far too large"),
        ({"type": "Replaced", "field": "split", "before": "lots"}, "nobody can undergo"),
        ({"type": "EffectEnded", "effect": {"kind": "shaken", "label": "Shaken"}}, "no penalty"),
        (
            {"type": "EffectEnded", "effect": {"kind": "held", "label": "Held", "source": "ghost"}},
            "a stranger",
        ),
    ]:
        story["changes"] = [{"who": who, **change}]
        with pytest.raises(Unreadable, match=cause):
            import_campaign(json.dumps(file).encode(), stranger)
