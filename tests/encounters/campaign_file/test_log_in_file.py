import gzip
import json

import pytest

from encounters.campaign_file.whole import import_campaign
from rules.engine.core.refusal import Unreadable
from rules.engine.fight.turns import Finish
from tests.encounters.campaign_file.test_round_trip import moved
from tests.encounters.campaign_log.table import AtTable
from tests.encounters.tracker.desk import Desk
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import MembershipFactory


@pytest.fixture
def morgan(saga, gm, player):
    """The log is the fight's start, a line in Arc Lamp's voice, a secret, a removed line, and the end."""
    morgan, desk = AtTable(saga.campaign, gm), Desk(saga.table.encounter, gm)
    AtTable(saga.campaign, player).say("Talk!", **{"as": saga.hero.pk})
    morgan.say("He lies", secret="on")
    morgan.do("remove", morgan.say("Oops"))
    desk.post("say", say="Give up")
    desk.post("say", say="He bluffs", **{"say-secret": "on"})
    desk.play(Finish())
    return morgan


def test_both_logs_arrive_whole_and_keep_their_secrets(morgan, gm, stranger, player):
    new = moved(morgan.campaign, gm, stranger)
    assert AtTable(new, stranger).get("table_export").text == morgan.get("table_export").text
    MembershipFactory(campaign=new, user=player)
    priya = AtTable(new, player)
    seen = priya.text + Desk(new.encounters.get(), player).get().text
    told = ["Talk!", "Give up", "The fight is over", "He lies", "Oops", "He bluffs"]
    assert [each for each in told if each in seen] == told[:3]
    (line,) = (each for each in priya.get().context["entries"] if each.data.kind == "said")
    assert line.face.is_portrait
    assert not line.mine


def test_a_file_with_no_log_opens_and_a_bad_entry_is_named(morgan, gm):
    file = json.loads(gzip.decompress(export_campaign(morgan.campaign, gm)))
    start, line, *_ = file.pop("log")
    assert not import_campaign(json.dumps(file).encode(), gm).campaign.log_entries.exists()
    for bad, cause in [
        (line | {"kind": "poem"}, 'no entry of the kind "poem"'),
        (line | {"data": {"text": "a" * 1001}}, "1000"),
        (line | {"data": {"text": "Hi", "voice": {"name": "Al", "emblem": "nope"}}}, "unknown emblem"),
        (start | {"encounter": 1}, "a fight that is not in the file"),
    ]:
        with pytest.raises(Unreadable, match=f"(?i)entry 2 of the log.*{cause}"):
            import_campaign(json.dumps(file | {"log": [line, bad]}).encode(), gm)
