import gzip
import json
from decimal import Decimal
from random import Random

import pytest
from django.urls import reverse
from msgspec.structs import replace

from characters.campaigns import approval
from characters.campaigns.seats import start_campaign
from characters.heroes import history, placing
from characters.models import ShareLink
from characters.systems.weghero.sheets import sheet_of
from characters.systems.weghero.stored import document_of, options_of
from characters.systems.weghero.writing import write_hero
from encounters.campaign_file.whole import import_campaign
from encounters.models import Screen
from encounters.systems import TRACKER_PLUGINS
from rules.catalogue.offers import OfferedEntry
from rules.catalogue.store import changing
from rules.data.starters import archetypes
from rules.engine.core.refusal import Refused
from rules.engine.fight.play import rehearse
from rules.engine.fight.roster import Join
from rules.engine.fight.state import Side
from rules.engine.fight.turns import Skip, Start
from rules.engine.forecast.playbook import SENSIBLE
from rules.engine.megs.methods import MegsOptions, Method
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.sheet.catalogue import Entry, Section
from rules.models import StoredEntry
from rules.systems.weghero.store import STORE
from tests.factories.campaign_files import export_campaign
from tests.factories.campaigns import CampaignFactory, MembershipFactory
from tests.factories.encounters import EncounterFactory, Sitting
from tests.factories.heroes import HeroFactory, hero_file
from tests.factories.megs import KITE, OX, BlockFactory


def moved(campaign, gm, to):
    return import_campaign(export_campaign(campaign, gm), to).campaign


def text_of(campaign, gm):
    return gzip.decompress(export_campaign(campaign, gm)).decode()


def unowned(fight):
    cast = {who: replace(each, source="", player=None) for who, each in fight.combatants.items()}
    return replace(fight, combatants=cast)


def test_characters_arrive_with_history_approval_experience_and_wounds(saga, gm, stranger, client):
    new = moved(saga.campaign, gm, stranger)
    assert [(seat.user, seat.is_gm) for seat in new.memberships.all()] == [(stranger, True)]
    assert (new.name, options_of(new).banned) == ("Harbor Watch", ("duplication",))
    hero, foe = new.heroes.all()
    assert (hero.owner, hero.gms_own, foe.gms_own) == (stranger, False, True)
    assert (sheet_of(hero).total, sheet_of(hero).budget, document_of(hero).identity) == (219, 255, "Noor")
    assert approval.standing_of(hero) is approval.ApprovalStatus.APPROVED
    assert [(each.points, each.note, each.heroes.get()) for each in new.awards.all()] == [
        (5, "The pier", hero)
    ]
    told = [(each.kind, str(each.author or each.signed)) for each in hero.revisions.order_by("number")]
    assert told == [("created", "Priya"), ("edit", "Priya"), ("ruling", "Sam"), ("moved", "Sam")]
    history.restore(hero.revisions.get(number=1), stranger)
    assert document_of(new.heroes.first()).identity == ""

    later = Sitting(EncounterFactory(campaign=new), stranger)
    later.add(hero)
    assert later.combatant("Arc Lamp").condition.wound is Wound.WOUNDED
    client.force_login(stranger)
    assert client.get(hero.portrait_url())["Content-Type"] == "image/webp"
    assert "by Priya" in client.get(reverse("characters:review", args=[hero.pk])).text


def test_what_an_import_left_to_check_is_still_to_check(saga, gm):
    flags = [{"entry": "Jet", "reason": "Vehicles are not in this game."}]
    saga.campaign.heroes.update(import_flags=flags)
    assert moved(saga.campaign, gm, gm).heroes.first().import_flags == flags


def test_a_running_fight_undoes_to_its_start_and_plays_on(saga, gm, stranger):
    table = Sitting(moved(saga.campaign, gm, stranger).encounters.get(), stranger)
    assert (table.encounter.phase, table.combatant("Dredger").condition.lost) == ("running", 9)
    for each in (table, saga.table):
        each.redo()
    while saga.table.encounter.head:
        assert unowned(table.fight) == unowned(saga.table.fight)
        table.undo(), saga.table.undo()
    assert (table.encounter.head, table.fight.combatants) == (0, {})
    for _ in range(4):
        table.redo()
    table.play(Skip(who=table["Dredger"]))
    assert table.fight.clock.round == 2


def test_a_roll_that_waits_for_real_dice_still_does(saga, gm, stranger):
    table = saga.table
    table.undo()
    punch = Attack(who=table["Arc Lamp"], using=":punch", targets=(table["Dredger"],))
    ocv, dcv, damage, defense = (ask.name for ask in rehearse(WEG_HERO, table.fight, punch))
    assert table.play(punch, {ocv: 12, dcv: 5}).pause
    there = Sitting(moved(saga.campaign, gm, stranger).encounters.get(), stranger)
    there.resume({damage: 12, defense: 8})
    assert there.combatant("Dredger").condition.lost == 4


def test_a_hero_handed_back_is_the_players_in_the_fight_too(saga, gm, stranger, player):
    new = moved(saga.campaign, gm, stranger)
    table = Sitting(new.encounters.get(), stranger)
    assert table.combatant("Arc Lamp").player is None
    MembershipFactory(campaign=new, user=player)
    placing.assign(new.heroes.first(), player, stranger)
    table.undo()
    assert (table.combatant("Arc Lamp").player, table.combatant("Dredger").player) == (player.pk, None)
    assert history.revisions_for(new.heroes.first(), player).count() == 5


def test_a_second_trip_changes_nothing(saga, gm):
    once = moved(saga.campaign, gm, gm)
    first, second = (json.loads(text_of(each, gm)) for each in (once, moved(once, gm, gm)))
    assert (first.pop("name"), second.pop("name")) == ("Harbor Watch (2)", "Harbor Watch (3)")
    for file in (first, second):
        assert file["characters"][0].pop("portrait")
    assert first == second


def test_the_file_holds_no_secret_of_the_installation(saga, gm, player):
    tokens = [
        saga.campaign.invitations.create().token,
        Screen.objects.create(campaign=saga.campaign).token,
        ShareLink.objects.create(hero=saga.hero, made_by=player).token,
        saga.table.encounter.turn,
    ]
    text = text_of(saga.campaign, gm)
    for secret in (*tokens, gm.password, player.password, saga.hero.reference, f'"player":{player.pk}'):
        assert secret not in text


def test_nothing_comes_from_another_campaign_and_prices_hold(campaign, gm, player, stranger):
    other = CampaignFactory(name="ELSEWHERE", gm=stranger, players=[player])
    strong = {"stats": {"str": "5d6", "con": "5d6"}}
    third = CampaignFactory(name="ELSEWHERE too", gm=stranger, players=[player])
    places = {"ELSEWHERE Wolf": third, "Owl": None, "Bear": campaign}
    forms = [
        HeroFactory(owner=player, campaign=place, document=hero_file(name, **strong))
        for name, place in places.items()
    ]
    powers = [{"key": "multiform", "sheet": form.reference} for form in forms]
    hero = HeroFactory(owner=player, campaign=other, document=hero_file(powers=powers, notes="ELSEWHERE"))

    def forget(draft):
        draft.document = replace(draft.document, notes="")

    write_hero(hero.pk, player, forget)
    hero = placing.bring_in(hero, campaign, player).hero
    assert "ELSEWHERE" not in text_of(campaign, gm)
    new = moved(campaign, gm, stranger)
    arrived = sheet_of(new.heroes.get(name="Nightjar"))
    # Each form has 26 pips of stats at 5 points.
    assert [line.level for line in arrived.powers] == [130] * 3
    assert arrived.total == sheet_of(hero).total
    assert [line.ability.body and line.ability.body.name for line in arrived.powers] == [None, "Owl", "Bear"]
    assert arrived.hero.powers[2].sheet == new.heroes.get(name="Bear").reference


def test_home_made_entries_travel_inside_the_heroes_that_need_them(campaign, gm, player, stranger, client):
    def entry(key):
        return Entry(key=key, section=Section.TALENT, name=key.title(), cost=Decimal(7))

    STORE.save_listings(OfferedEntry(entry(key)) for key in ("gull-speech", "old-knack", "unused-knack"))
    campaign.set_options(replace(options_of(campaign), banned=("unused-knack",)))
    campaign.save()
    document = hero_file(talents=[{"key": "gull-speech"}, {"key": "old-knack"}])
    hero = HeroFactory(owner=player, campaign=campaign, document=document)

    def drop(draft):
        draft.document = replace(draft.document, talents=draft.document.talents[:1])

    write_hero(hero.pk, player, drop)
    data = export_campaign(campaign, gm)
    with changing():
        StoredEntry.objects.filter(position=None).delete()
    new = import_campaign(data, stranger).campaign
    hero = new.heroes.get()
    assert (sheet_of(hero).total, sheet_of(hero).errors) == (7, [])
    assert history.restore(hero.revisions.get(number=1), stranger).sheet.total == 14
    assert not StoredEntry.objects.filter(position=None).exists()
    client.force_login(stranger)
    assert client.get(reverse("characters:campaign_options", args=[new.pk])).status_code == 200


def play_on(table, turns, seed):
    game, rng = TRACKER_PLUGINS[table.encounter.system], Random(seed)
    tactics = game.playbook.tactics[SENSIBLE]()
    for _ in range(turns):
        fight = table.fight
        if fight.over or not (actor := fight.combatants.get(fight.clock.actor)):
            return
        try:
            for command in game.playbook.compelled(fight, actor) or tactics.act(fight, actor):
                table.play(command, rng=rng)
                while table.encounter.pause:
                    table.write(lambda held: held.resume(turn=held.encounter.turn, typed={}), rng=rng)
        except Refused:
            table.play(Skip(who=actor.id), rng=rng)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_brawl_of_every_archetype_travels(campaign, gm, stranger, seed):
    table = Sitting(EncounterFactory(campaign=campaign), gm)
    for at, starter in enumerate(archetypes(400)):
        hero = HeroFactory(owner=gm, campaign=campaign, document=starter.hero)
        table.add(hero, side=Side.FOES if (at // seed) % 2 else Side.HEROES, hidden=at == 3)
    game = TRACKER_PLUGINS["weghero"]
    thug, _ = game.read_thug("Dockhand: OCV 2d6, Pistol 2d6+1", table.fight.rules)
    for stock in (thug, game.stock(campaign)[-1]):
        table.play(Join(sheet=stock.sheet(), name=stock.name, side=stock.side, copies=2, grouped=True))
    table.play(Start(), rng=Random(seed))
    play_on(table, 25, seed)
    there = Sitting(moved(campaign, gm, stranger).encounters.get(), stranger)
    assert unowned(there.fight) == unowned(table.fight)
    stories = [list(each.encounter.entries.order_by("number").values("story")) for each in (table, there)]
    assert stories[0] == stories[1]
    assert len(stories[0]) > 30


def test_a_megs_campaign_travels(gm, stranger):
    campaign = start_campaign(gm, "Gull Point", MegsOptions(method=Method.UNDERGROUND), "megs")
    table = Sitting(EncounterFactory(campaign=campaign), gm)
    for block in (KITE, OX):
        table.add(BlockFactory(owner=gm, campaign=campaign, block=block, gms_own=block is OX))
    table.play(Start(), rng=Random(1))
    play_on(table, 1, 1)
    new = moved(campaign, gm, stranger)
    assert (new.system, new.options["method"]) == ("megs", "underground")
    assert [each.document for each in new.heroes.all()] == [each.document for each in campaign.heroes.all()]
    there = Sitting(new.encounters.get(), stranger)
    assert unowned(there.fight) == unowned(table.fight)
    while there.encounter.head:
        there.undo()
    assert not there.fight.combatants


@pytest.mark.parametrize(
    ("name", "kept"), [("Gull Point", "Gull Point"), ("x" * 100, "x" * 96)], ids=["short", "long"]
)
def test_a_campaign_that_comes_home_is_told_from_the_original(gm, name, kept):
    campaign = start_campaign(gm, name, MegsOptions(), "megs")
    assert [moved(campaign, gm, gm).name for _ in range(2)] == [f"{kept} (2)", f"{kept} (3)"]
