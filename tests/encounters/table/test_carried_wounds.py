"""A carried wound belongs to the end of the fight that gave it."""

import pytest
from django.test import Client
from django.urls import reverse

from encounters.campaign_file.whole import import_campaign
from encounters.models import Carried
from rules.engine.fight.rulings import SetMeter
from rules.engine.fight.turns import Finish, Start
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.overruling import SetWound
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.megs import BlockFactory


class Saga:
    def __init__(self, hero, gm):
        self.hero, self.gm, self.client = hero, gm, Client()
        self.client.force_login(gm)

    def prepare(self):
        fight = Sitting(EncounterFactory(campaign=self.hero.campaign), self.gm)
        fight.add(self.hero)
        return fight

    def fight(self, wound, choice="carry"):
        fight = self.prepare()
        fight.play(Start())
        fight.play(SetWound(fight[self.hero.name], wound))
        return self.end(fight, choice)

    def end(self, fight, choice="carry"):
        fight.play(Finish())
        self.client.post(reverse("encounters:carry_wounds", args=[fight.pk]), {choice: ""})
        return fight

    def heal(self):
        self.client.post(reverse("encounters:heal", args=[self.hero.campaign_id, self.hero.pk]))

    def condition(self, fight):
        return fight.combatant(self.hero.name).condition

    def brings(self, *prepared):
        """To a new fight, and to each of these."""
        return {self.condition(each).wound for each in (self.prepare(), *prepared)}


@pytest.fixture
def saga(cast, gm):
    return Saga(cast.bulwark, gm)


def test_undoing_the_end_takes_back_its_wound_and_leaves_the_one_before(saga, campaign):
    waiting = saga.prepare()
    saga.fight(Wound.WOUNDED)
    last = saga.fight(Wound.DEAD)
    assert saga.brings(waiting) == {Wound.DEAD}
    last.undo(), last.undo()
    assert saga.brings(waiting) == {Wound.WOUNDED}
    assert "Dead" not in saga.client.get(campaign.get_absolute_url()).text
    last.redo(), last.redo()
    assert saga.brings(waiting) == {Wound.DEAD}


def test_a_fight_that_ends_another_way_carries_that(saga):
    waiting, fight = saga.prepare(), saga.fight(Wound.DEAD)
    fight.undo(), fight.undo()
    fight.play(Finish())
    assert saga.brings(waiting) == {Wound.UNHURT}


def test_healing_at_a_summary_is_undone_with_its_fight_but_healing_between_fights_is_not(saga):
    first = saga.fight(Wound.WOUNDED)
    second = saga.fight(Wound.WOUNDED_TWICE, "heal")
    assert saga.brings() == {Wound.UNHURT}
    second.undo()
    assert saga.brings() == {Wound.WOUNDED}
    saga.heal()
    first.undo(), first.redo()
    assert saga.brings() == {Wound.UNHURT}


def test_it_is_still_that_fights_in_a_campaign_file(saga, campaign, gm):
    saga.fight(Wound.WOUNDED)
    saga.fight(Wound.DEAD)
    last = saga.fight(Wound.DEAD, "heal")
    new = import_campaign(export_campaign(campaign, gm), gm).campaign
    there = Saga(new.heroes.get(name="Bulwark"), gm)
    assert there.brings() == {Wound.UNHURT}
    Sitting(new.encounters.get(name=last.encounter.name), gm).undo()
    assert there.brings() == {Wound.DEAD}


def test_one_that_names_no_fight_goes_with_the_fight_that_gave_it(saga):
    gave = saga.fight(Wound.WOUNDED)
    later = saga.prepare()
    later.play(Start()), later.play(Finish())
    Carried.objects.update(encounter=None)
    later.undo()
    assert saga.brings() == {Wound.WOUNDED}
    gave.undo()
    assert saga.brings() == {Wound.UNHURT}


@pytest.mark.parametrize(
    ("set_there", "carried", "starts"),
    [
        (Wound.UNHURT, Wound.WOUNDED, Wound.WOUNDED),
        (Wound.WOUNDED, Wound.WOUNDED, Wound.WOUNDED),
        (Wound.WOUNDED, Wound.WOUNDED_TWICE, Wound.WOUNDED_TWICE),
        (Wound.WOUNDED_TWICE, Wound.WOUNDED, Wound.WOUNDED_TWICE),
    ],
)
def test_carrying_and_healing_leave_what_the_gm_has_prepared(saga, set_there, carried, starts):
    waiting = saga.prepare()
    waiting.play(SetMeter(waiting["Bulwark"], "stun", 5))
    waiting.play(SetWound(waiting["Bulwark"], set_there))
    prepared = saga.condition(waiting)
    saga.fight(carried)
    assert (saga.condition(waiting).lost, saga.condition(waiting).wound) == (18 - 5, starts)
    saga.heal()
    assert saga.condition(waiting) == prepared


def test_megs_injuries_add_to_those_that_the_gm_has_prepared(gm):
    saga = Saga(BlockFactory(owner=gm, campaign=CampaignFactory(gm=gm, system="megs")), gm)
    waiting, fight = saga.prepare(), saga.prepare()
    waiting.play(SetMeter(waiting["Kite"], "body", 4))
    fight.play(Start())
    fight.play(SetMeter(fight["Kite"], "body", 3))
    saga.end(fight)
    assert saga.condition(waiting).lost == {"body": (5 - 4) + (5 - 3)}
    assert "BODY down to 3 of 5" in saga.client.get(reverse("encounters:summary", args=[fight.pk])).text
    fight.undo()
    assert saga.condition(waiting).lost == {"body": 5 - 4}
