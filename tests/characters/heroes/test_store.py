import dataclasses

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from msgspec.structs import replace

from characters.heroes import placing
from characters.models import Hero
from characters.systems.weghero.campaigns import rulings
from characters.systems.weghero.sheets import PricingContext, sheet_of, sheets_of
from characters.systems.weghero.stored import options_of
from characters.systems.weghero.writing import write_hero
from rules.data import built_in_catalogue
from rules.engine.core.refusal import Refused
from rules.engine.weghero.sheet.catalogue import Catalogue
from rules.engine.weghero.sheet.options import PRESETS
from tests.factories.campaigns import MembershipFactory
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file


def setting(**fields):
    def change(draft):
        draft.document = replace(draft.document, **fields)

    return change


def with_form(other):
    return hero_file(powers=[{"key": "multiform", "sheet": other.reference}])


def test_a_new_hero_has_one_revision_whose_prices_make_its_total(player, campaign):
    revision = HeroFactory(owner=player, campaign=campaign, document=arc_lamp()).revisions.get()
    assert (revision.number, revision.total, sum(revision.content().prices.values())) == (1, 219, 219)


def test_a_retry_applies_once(player):
    hero = HeroFactory(owner=player)

    def one_more(draft):
        draft.document = replace(draft.document, combat_levels=draft.document.combat_levels + 1)

    first, again = (write_hero(hero.pk, player, one_more, request_id="r1") for _ in range(2))
    assert [(change.words, change.points) for change in first.changes] == [("Combat levels: 0 → 1", 4)]
    assert (again.sheet.total, again.hero.revision) == (4, 2)


def test_a_document_that_could_not_be_read_back_is_not_stored(player):
    hero = HeroFactory(owner=player)
    with pytest.raises(Refused):
        write_hero(hero.pk, player, setting(extra_stun=-1))
    assert hero.revisions.count() == 1


def test_only_an_award_changes_experience_in_a_campaign(gm, player, campaign):
    hero = HeroFactory(owner=player, campaign=campaign, document=hero_file(experience=50))
    assert write_hero(hero.pk, player, setting(experience=9)).sheet.budget == 100
    rulings.award(campaign, [hero], 3, "", by=gm, request_id="a")
    assert write_hero(hero.pk, gm, setting(experience=9)).sheet.budget == 103


def test_who_sees_a_hero(gm, player, stranger, campaign):
    mine = HeroFactory(owner=player, campaign=campaign)
    private = HeroFactory(owner=player)
    foe = HeroFactory(owner=gm, campaign=campaign, gms_own=True)
    friends = HeroFactory(owner=MembershipFactory(campaign=campaign).user, campaign=campaign)
    assert set(Hero.objects.visible_to(player)) == {mine, private}
    assert set(Hero.objects.visible_to(gm)) == {mine, foe, friends}
    assert not Hero.objects.visible_to(stranger)


def test_a_link_reaches_only_sheets_that_the_owner_may_see(gm, player, campaign):
    foe = HeroFactory(owner=gm, campaign=campaign, gms_own=True, document=hero_file(extra_stun=100))
    dog = HeroFactory(owner=player, campaign=campaign, document=hero_file(extra_stun=50))

    def level(owner, other):
        hero = HeroFactory(owner=owner, campaign=campaign, document=with_form(other))
        return sheet_of(hero).powers[0].level

    assert (level(player, dog), level(gm, dog), level(player, foe)) == (50, 50, 0)


def test_pricing_more_heroes_takes_no_more_queries(player, campaign):
    def queries_after_adding(count):
        for _ in range(count):
            HeroFactory(owner=player, campaign=campaign, document=with_form(HeroFactory(owner=player)))
        with CaptureQueriesContext(connection) as queries:
            sheets = sheets_of(Hero.objects.filter(campaign=campaign))
        return len(sheets), len(queries)

    (few, first), (many, second) = queries_after_adding(2), queries_after_adding(6)
    assert (few, many, first) == (2, 8, second)


def test_a_hero_keeps_its_campaigns_options_on_leaving(player, campaign):
    campaign.set_options(PRESETS[400])
    campaign.save()
    hero = HeroFactory(owner=player)
    assert placing.bring_in(hero, campaign, player).sheet.budget == 250
    left = placing.take_out(hero, player).hero
    left.refresh_from_db()
    assert (left.campaign, options_of(left)) == (None, PRESETS[400])


def test_a_kept_sheet_is_given_only_for_the_same_hero_on_the_same_terms():
    document = hero_file(stats={"str": "2d6"})
    pricing = PricingContext(built_in_catalogue(), PRESETS[250], {}, gms_own=False, payer=None)
    sheet = pricing.appraise(document)

    assert pricing.appraise(hero_file(stats={"str": "2d6"})) is sheet
    assert pricing.appraise(hero_file(stats={"str": "3d6"})).total > sheet.total
    for other in (
        {"catalogue": Catalogue(pricing.catalogue)},
        {"options": PRESETS[400]},
        {"linked": {"twin": document}},
        {"gms_own": True},
    ):
        assert dataclasses.replace(pricing, **other).appraise(document) is not sheet
