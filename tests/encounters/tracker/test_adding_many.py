"""How much can join a fight in one request."""

import pytest

from characters.heroes.sizes import MAX_ITEMS_AT_ONCE
from tests.characters.weghero.test_linked_size import of_size, summons
from tests.encounters.tracker.desk import words
from tests.factories.heroes import HeroFactory, hero_file

HALF = MAX_ITEMS_AT_ONCE // 2


@pytest.fixture
def foe(gm, campaign):
    return lambda document: HeroFactory(owner=gm, campaign=campaign, gms_own=True, document=document)


def test_sheets_that_are_too_large_together_join_in_turn(empty, foe):
    one, other, linked = foe(of_size(HALF)), foe(of_size(HALF)), foe(of_size(HALF - 6))
    summoner = foe(hero_file(powers=summons(linked.reference)))  # with its stats and its power, one too many
    refusal = empty.post("add", 409, **{f"hero-{one.pk}": 1, f"hero-{summoner.pk}": 2})
    assert ("Add fewer" in words(refusal), empty.fight.combatants) == (True, {})
    empty.post("add", **{f"hero-{one.pk}": 1, f"hero-{other.pk}": 2})
    empty.post("add", **{f"hero-{summoner.pk}": 1})
    assert len(empty.fight.combatants) == 4


def test_one_sheet_alone_is_never_too_large(empty, foe):
    linked = foe(of_size(HALF))
    summoner = foe(hero_file(powers=summons(linked.reference, linked.reference)))
    empty.post("add", **{f"hero-{summoner.pk}": 3})
    assert len(empty.fight.combatants) == 3
