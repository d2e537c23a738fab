import pytest
from django.urls import reverse
from msgspec.structs import replace

from characters.models import Hero
from characters.systems.weghero.sheets import sheet_of
from rules.data import built_in_catalogue
from rules.data.starters import archetypes, quick_foes
from rules.data.starters.pip_shift import bought_for
from rules.engine.weghero.sheet.appraise import appraise
from rules.engine.weghero.sheet.options import PRESETS


def before_and_after(hero, preset, gms_own=False):
    options = replace(PRESETS[preset], modifiers="pip-shift")
    return (
        appraise(hero, built_in_catalogue(), PRESETS[preset], gms_own=gms_own),
        appraise(bought_for(hero, options, gms_own=gms_own), built_in_catalogue(), options, gms_own=gms_own),
    )


def fewest_pips(line):
    """Pip-shift adds a pip for each −¼ to the one pip that must be bought."""
    return 1 - sum(modifier.quarters for modifier in line.modifiers)


def assert_same_dice(classic, shifted):
    for was, now in zip(classic.all_power_lines(), shifted.all_power_lines(), strict=True):
        assert now.pips == (was.pips and max(was.pips, fewest_pips(was))), was.name


@pytest.mark.parametrize(
    ("preset", "hero"),
    [pytest.param(at, one.hero, id=f"{one.key}-{at}") for at in PRESETS for one in archetypes(at)],
)
def test_an_archetype_is_legal_and_fights_with_the_same_dice(preset, hero):
    classic, shifted = before_and_after(hero, preset)
    assert [problem.words for problem in shifted.problems] == []
    assert preset - 3 <= shifted.total <= preset
    assert [gauge.pool.pips for gauge in shifted.gauges] == [gauge.pool.pips for gauge in classic.gauges]
    assert_same_dice(classic, shifted)


@pytest.mark.parametrize("foe", quick_foes(), ids=lambda foe: foe.key)
def test_a_quick_foe_is_as_strong_as_it_was_written(foe):
    classic, shifted = before_and_after(foe.hero, 250, gms_own=True)
    assert (shifted.problems, shifted.stun.value) == ((), classic.stun.value)
    assert_same_dice(classic, shifted)


@pytest.mark.parametrize("start", ["", "powered-armor"])
def test_a_new_hero_in_a_pip_shift_campaign_is_legal(client, campaign, player, start):
    campaign.set_options(replace(PRESETS[250], modifiers="pip-shift"))
    campaign.save()
    client.force_login(player)
    client.post(reverse("characters:new_hero"), {"place": f"campaign-{campaign.pk}", "start": start})
    assert sheet_of(Hero.objects.get()).errors == []
