"""Pricing a character in play with the help of another version of it."""

import pytest
from msgspec.structs import replace

from rules.data.megs import built_in_catalogue
from rules.engine.megs.sheet.block import new_block
from rules.engine.megs.sheet.purchases import Stage, at_stage, purchases_of


def begun_with(dex):
    block = replace(new_block("Wren"), budget=450, stats={"dex": dex})
    return at_stage(purchases_of(block, built_in_catalogue()), Stage.IN_PLAY, None)


@pytest.mark.parametrize("dex_of_the_other", [2, 3])
def test_growth_is_from_its_own_start(dex_of_the_other):
    earlier = purchases_of(begun_with(dex_of_the_other), built_in_catalogue())
    grown = replace(begun_with(2), stats={"dex": 4})
    # Two APs, at Factor Cost 7 × 10.
    assert purchases_of(grown, built_in_catalogue(), earlier=earlier).growth_cost == 140
