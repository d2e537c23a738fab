"""A MEGS campaign's budget, how its characters start, and their approval."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from characters.campaigns.approval import ApprovalStatus, standing_of
from characters.heroes import placing
from characters.heroes.revisions import Kind
from characters.models import Campaign, Hero
from characters.systems.megs.writing import write_block
from rules.engine.megs.methods import MegsOptions
from rules.engine.megs.sheet.block import new_block
from rules.engine.megs.sheet.blockfile import load_block
from tests.factories.campaigns import CampaignFactory
from tests.factories.megs import BlockFactory, block

# The attributes are 56 + 12 + 24, and 19 for each other row. Flight is 10 + 18, so it comes to 158.
WREN = block("Wren", [7, 3, 5, 2, 2, 2, 2, 2, 2], budget=450, powers=[{"key": "flight", "aps": 6}])


@pytest.fixture
def campaign(gm, player):
    campaign = CampaignFactory(system="megs", gm=gm, players=[player])
    campaign.set_options(MegsOptions(budget=150))
    campaign.save()
    return campaign


@pytest.fixture
def wren(campaign, player):
    return BlockFactory(owner=player, campaign=campaign, block=WREN)


def edit(hero, **fields):
    def change(draft):
        draft.document = replace(draft.document, **fields)

    return write_block(hero.pk, hero.owner, change, Kind.EDIT).hero


def review(client, hero):
    return client.get(reverse("characters:review", args=[hero.pk]))


def approve(as_gm, hero):
    as_gm.post(reverse("characters:verdict", args=[hero.pk]), {"step": "approved", "revision": hero.revision})


@pytest.mark.parametrize(("typed", "budget"), [("900", 900), ("", None)])
def test_a_new_campaign_has_any_budget_or_none(as_gm, typed, budget):
    data = {"system": "megs", "name": "Night", "method": "standard", "budget": typed}
    as_gm.post(reverse("characters:new_campaign"), data)
    assert Campaign.objects.get(name="Night").options["budget"] == budget


@pytest.mark.parametrize(
    ("place", "start", "budget"),
    [("campaign", "", 150), ("campaign", "typed", None), ("own", "", None), ("campaign", "drydock", 450)],
)
def test_how_a_character_starts(as_gm, campaign, place, start, budget):
    data = {"system": "megs", "place": f"{place}-{campaign.pk}", "start": start}
    as_gm.post(reverse("characters:new_hero"), data)
    assert Hero.objects.get().document.get("budget") == budget


@pytest.mark.parametrize(
    ("place", "budget", "in_hand", "in_play"),
    [
        ("campaign", 450, 20, True),
        ("campaign", None, 20, True),
        ("campaign", 900, 0, False),
        ("own", 900, 20, False),
    ],
)
def test_a_ready_made_hero_keeps_what_its_budget_left(as_gm, campaign, place, budget, in_hand, in_play):
    Campaign.objects.update(options={**campaign.options, "budget": budget})
    data = {"system": "megs", "place": f"{place}-{campaign.pk}", "start": "drydock"}
    as_gm.post(reverse("characters:new_hero"), data)
    document = Hero.objects.get().document
    assert (document.get("hero_points", 0), "in_play" in document) == (in_hand, in_play)


def test_the_gm_is_told_that_what_is_left_waits_for_play_to_begin(campaign, player, as_gm):
    """Nine attributes at 2 cost 57."""
    hero = BlockFactory(owner=player, campaign=campaign, block=replace(new_block("Blank"), budget=150))
    assert "The 93 left cannot be spent in a fight" in review(as_gm, hero).text


def test_the_campaigns_budget_holds_a_players_character_and_not_the_gms(wren, campaign, gm, as_gm):
    villain = BlockFactory(owner=gm, campaign=campaign, block=WREN, gms_own=True)
    shown = review(as_gm, wren)
    assert ("of 150" in shown.text, "Approve anyway" in shown.text) == (True, True)
    assert review(as_gm, villain).context["sheet"].budget is None
    for page in (campaign.get_absolute_url(), reverse("characters:party", args=[campaign.pk])):
        assert "of 150" in as_gm.get(page).text.replace("&nbsp;", " ")


def test_the_gm_reviews_the_whole_character_and_then_what_changed(wren, as_player, as_gm):
    as_player.post(reverse("characters:send_to_gm", args=[wren.pk]))
    assert standing_of(wren) is ApprovalStatus.SENT
    assert sum(change.points for change, _ in review(as_gm, wren).context["changes"]) == 158
    approve(as_gm, wren)
    wren = edit(wren, powers=(replace(WREN.powers[0], aps=8),), background="An egg")
    assert standing_of(wren) is ApprovalStatus.CHANGED
    changes = review(as_gm, wren).context["changes"]
    assert [(change.name, change.points) for change, _ in changes] == [("Flight", 12)]


def test_hero_points_and_the_story_leave_an_approval_standing(wren, campaign, as_gm):
    approve(as_gm, wren)
    award = {"points": 20, "heroes": [wren.pk], "request_id": "a"}
    as_gm.post(reverse("encounters:hero_points", args=[campaign.pk]), award)
    wren.refresh_from_db()
    assert (wren.document["hero_points"], standing_of(wren)) == (20, ApprovalStatus.APPROVED)
    assert standing_of(edit(wren, hero_points=3, notes="Owes Ox", emblem="bird")) is ApprovalStatus.APPROVED


def test_growth_shows_at_its_own_rates_and_hides_no_overspending(wren, as_gm):
    approve(as_gm, wren)
    wren = edit(wren, powers=(replace(WREN.powers[0], aps=7),), hero_points=50)
    as_gm.post(f"{wren.get_absolute_url()}set/hero.stage/", {"value": "in play"})
    shown = review(as_gm, edit(wren, powers=(replace(WREN.powers[0], aps=8),)))
    assert [change.points for change, _ in shown.context["changes"]] == [24 - 18, 3 * 10]
    assert "began play 14 over the budget of 150" in shown.text


def test_the_gm_is_shown_whatever_the_player_priced(campaign, player, as_gm):
    own = {"key": "sun-step", "section": "power", "name": "Sun Step", "factor_cost": 1}
    powers = [{"key": "sun-step", "aps": 9}, {"key": "flight", "aps": 6, "factor_change": -2}]
    traits = [{"key": "miscellaneous-drawback", "name": "Shy", "price": 90}]
    sheet = block("Wren", [2] * 9, budget=450, entries=[own], powers=powers, traits=traits)
    assert review(as_gm, BlockFactory(owner=player, campaign=campaign, block=sheet)).context[
        "custom_lines"
    ] == [
        "Sun Step, which came with its own price in the character’s file",
        "Flight: Factor Cost −2",
        "Shy, −90 Hero Points",
    ]


def set_by(client, hero, address, value):
    assert client.post(f"{hero.get_absolute_url()}set/hero.{address}/", {"value": value}).status_code == 200
    hero.refresh_from_db()


def test_points_typed_between_two_changes_of_stage_are_sent_to_the_gm(wren, as_player, as_gm):
    set_by(as_player, wren, "stage", "typed")
    set_by(as_player, wren, "stage", "building")
    approve(as_gm, wren)
    for address, value in (
        ("stage", "typed"),
        ("hero_points", 9),
        ("hero_points", 900),
        ("stage", "building"),
    ):
        set_by(as_player, wren, address, value)
    assert standing_of(wren) is ApprovalStatus.SENT
    assert review(as_gm, wren).text.count("by hand, from ") == 1
    assert "Raised its Hero Points by hand, from 0." in review(as_gm, wren).text
    approve(as_gm, wren)
    assert standing_of(wren) is ApprovalStatus.APPROVED


def test_only_a_players_own_gain_is_sent_and_an_earlier_look_does_not_approve_it(wren, as_player, as_gm):
    set_by(as_player, wren, "stage", "typed")
    approve(as_gm, wren)
    set_by(as_gm, wren, "hero_points", 50)
    set_by(as_player, wren, "hero_points", 40)
    assert standing_of(wren) is ApprovalStatus.APPROVED
    as_seen = Hero.objects.get(pk=wren.pk)
    set_by(as_player, wren, "hero_points", 45)
    approve(as_gm, as_seen)
    assert standing_of(wren) is ApprovalStatus.SENT


def test_what_the_budget_leaves_and_growth_returns_is_no_gain(campaign, player, as_player, as_gm):
    """Nine attributes at 2 cost 57."""
    hero = BlockFactory(owner=player, campaign=campaign, block=replace(new_block("Blank"), budget=150))
    approve(as_gm, hero)
    set_by(as_player, hero, "stage", "in play")
    assert hero.document["hero_points"] == 93
    stats = load_block(hero.document).stats
    assert edit(hero, stats={**stats, "aura": 3}).document["hero_points"] < 93
    assert standing_of(edit(hero, stats=stats)) is ApprovalStatus.APPROVED


def test_points_gained_away_from_the_campaign_are_sent_to_the_gm(wren, campaign, player, as_player, as_gm):
    approve(as_gm, wren)
    set_by(as_player, placing.take_out(wren, player).hero, "hero_points", 900)
    wren = placing.bring_in(wren, campaign, player).hero
    assert standing_of(wren) is ApprovalStatus.SENT
    assert "Came back to the campaign with 900 Hero Points." in review(as_gm, wren).text
