"""A small installation with something of every kind in it, and the checks that it is still whole.

Each release is frozen in this scene, so add to it freely but keep what the checks look for.
"""

from io import BytesIO
from random import Random

from django.test import Client
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from characters.campaigns import approval
from characters.campaigns.seats import start_campaign
from characters.heroes import history
from characters.models import Campaign, ShareLink
from characters.systems.weghero.campaigns import rulings
from characters.systems.weghero.sheets import sheet_of
from characters.systems.weghero.stored import document_of
from characters.systems.weghero.writing import write_hero
from encounters import demo
from encounters.cast import carrying
from encounters.models import Encounter, Screen
from encounters.storage.reading import entries_of
from encounters.systems import TRACKER_PLUGINS
from rules.catalogue.offers import OfferedEntry
from rules.engine.fight.play import rehearse
from rules.engine.fight.turns import Skip, Start
from rules.engine.megs.methods import MegsOptions
from rules.engine.weghero.combat.attack import Attack
from rules.engine.weghero.combat.chart import Wound
from rules.engine.weghero.combat.condition import Condition, WoundMark
from rules.engine.weghero.sheet.options import PRESETS
from rules.systems.weghero.store import STORE, current_catalogue
from tests.encounters.tracker.desk import Desk
from tests.factories.accounts import PASSWORD, AdminFactory, UserFactory
from tests.factories.campaigns import MembershipFactory
from tests.factories.catalogue import EditorFactory
from tests.factories.encounters import EncounterFactory
from tests.factories.heroes import HeroFactory, arc_lamp, hero_file, set_portrait
from tests.factories.megs import OX, BlockFactory
from tests.frozen import evening
from weghero_site.accounts.models import User

WEG_HERO, MEGS = "Harbor Watch", "Kite’s City"
IDENTITY = "Noor Ḥaddād 🦸"
TEAL = (0, 128, 128)


def set_the_scene():
    gm, player = AdminFactory(username="Morgan"), UserFactory(username="Priya")
    EditorFactory(username="Edie")
    STORE.save_listings([OfferedEntry(replace(current_catalogue(None).get("flight"), name="Soaring"))])
    _weg_hero(gm, player)
    _megs(gm, player)
    _demo(gm)
    evening.set_the_scene(gm, player)


def _weg_hero(gm, player):
    """Arc Lamp has hit Dredger for 17 against 8. His answer is a hit, and waits for its damage dice."""
    campaign = start_campaign(gm, WEG_HERO, PRESETS[250])
    MembershipFactory(campaign=campaign, user=player)
    Screen.objects.create(campaign=campaign)
    hero = HeroFactory(owner=player, campaign=campaign, document=arc_lamp())
    Image.new("RGB", (40, 50), TEAL).save(picture := BytesIO(), "PNG")
    set_portrait(hero, picture.getvalue())
    ShareLink.objects.create(hero=hero, made_by=player)

    def sign(draft):
        draft.document = replace(draft.document, identity=IDENTITY)

    hero = write_hero(hero.pk, player, sign).hero
    approval.record(hero, "approved", gm, hero.revisions.latest("number"), "Welcome")
    rulings.award(campaign, [hero], 5, "The pier", by=gm, request_id="pier")
    dredger = hero_file("Dredger", stats={"str": "4d6", "con": "3d6", "dex": "3d6"}, extra_stun=12)
    desk = Desk(EncounterFactory(campaign=campaign, name="Pier 9"), gm)
    desk.add(hero, initiative=14)
    desk.add(HeroFactory(owner=gm, campaign=campaign, document=dredger, gms_own=True), initiative=9)
    desk.post("act")
    blast = desk.fight.sheets[desk.combatant("Arc Lamp").sheet].abilities[0].id
    _attack(desk, "Arc Lamp", blast, "Dredger", 15, 3, 17, 8)
    _attack(desk, "Dredger", ":punch", "Arc Lamp", 11, 5)
    wounded = Condition(marks=(WoundMark("1", "set", Wound.WOUNDED, 0),))
    carrying.carry(campaign, [carrying.Aftermath(hero, wounded, "Wounded")], desk.visitor)


def _attack(desk, who, using, target, *totals):
    attack = Attack(who=desk[who], using=using, targets=(desk[target],))
    names = [ask.name for ask in rehearse(TRACKER_PLUGINS["weghero"].engine, desk.fight, attack)]
    desk.play(attack, dict(zip(names, totals, strict=False)), rng=Random(1))


def _megs(gm, player):
    """Kite and Ox have each attacked, and Ox's attack is undone."""
    campaign = start_campaign(gm, MEGS, MegsOptions(), "megs")
    desk = Desk(EncounterFactory(campaign=campaign, name="The viaduct"), gm)
    MembershipFactory(campaign=campaign, user=player)
    desk.add(BlockFactory(owner=player, campaign=campaign), initiative=25)
    desk.add(BlockFactory(owner=gm, campaign=campaign, block=OX, gms_own=True), initiative=15)
    desk.post("act")
    for total in (12, 3):
        desk.act({"roll": total}, option="physical")
    desk.undo()


def _demo(gm):
    """The demo's wide cast, after a round in which everyone did the obvious."""
    desk = Desk(demo.create_demo(gm), gm)
    desk.play(Start(), rng=Random(1))
    while desk.fight.clock.round == 1:
        desk.play(desk.look().command or Skip(who=desk.fight.clock.actor), rng=Random(desk.encounter.head))


def check_everything():
    gm, player = (User.objects.get(username=name) for name in ("Morgan", "Priya"))
    assert (gm.is_superuser, player.check_password(PASSWORD)) == (True, True)
    assert User.objects.get(username="Edie").has_perm("rules.change_storedentry")
    assert current_catalogue(None).get("flight").name == "Soaring"
    assert ShareLink.objects.in_force().get().hero.owner == player
    assert Client().get(Screen.objects.get().get_absolute_url()).status_code == 200
    assert Desk(Encounter.objects.get(name="Pier 9"), gm).combatant("Arc Lamp").player == player.pk
    check_weg_hero(Campaign.objects.get(name=WEG_HERO), gm)
    check_megs(Campaign.objects.get(name=MEGS), gm)
    demo_fights = Encounter.objects.exclude(campaign__name__in=[WEG_HERO, MEGS, *evening.NAMES.values()])
    _rewind_and_play_on(Desk(demo_fights.get(phase=Encounter.Phase.RUNNING), gm))


def check_weg_hero(campaign, gm):
    hero, desk = campaign.heroes.get(name="Arc Lamp"), Desk(campaign.encounters.get(), gm)
    assert (sheet_of(hero).total, sheet_of(hero).budget, document_of(hero).identity) == (219, 255, IDENTITY)
    assert approval.standing_of(hero) is approval.ApprovalStatus.APPROVED
    assert [(each.points, each.heroes.get()) for each in campaign.awards.all()] == [(5, hero)]
    portrait = Image.open(BytesIO(desk.client.get(hero.portrait_url()).content)).convert("RGB")
    assert all(abs(got - was) < 8 for got, was in zip(portrait.getpixel((9, 9)), TEAL, strict=True))
    for page in (hero.get_absolute_url(), reverse("characters:hero_history", args=[hero.pk])):
        assert "Arc Lamp" in desk.client.get(page).text
    history.restore(hero.revisions.get(number=1), gm)
    assert document_of(campaign.heroes.get(pk=hero.pk)).identity == ""

    assert (desk.combatant("Dredger").condition.lost, bool(desk.encounter.pause)) == (9, True)
    damage, defense = (field.roll.name for field in desk.look().rolls)
    desk.resume({damage: 12, defense: 8})
    assert desk.combatant("Arc Lamp").condition.lost == 4
    _rewind_and_play_on(desk)

    later = Desk(EncounterFactory(campaign=campaign), gm)
    later.add(hero)
    assert later.combatant("Arc Lamp").condition.wound is Wound.WOUNDED


def check_megs(campaign, gm):
    desk = Desk(campaign.encounters.get(), gm)
    assert "Bolt" in desk.client.get(campaign.heroes.get(name="Kite").get_absolute_url()).text
    assert desk.up == (1, "Ox")
    desk.redo()
    assert desk.up[0] == 2
    told = entries_of(desk.encounter, desk.visitor.seat, 2)
    assert [entry.rolls[0].throw.total for entry in told] == [12, 3]
    _rewind_and_play_on(desk)


def check_evening(campaign, gm):
    _rewind_and_play_on(evening.check(campaign, gm))


def _rewind_and_play_on(desk):
    stood, entries = desk.fight, desk.encounter.head
    assert desk.client.get(reverse("encounters:export_log", args=[desk.pk])).status_code == 200
    for _ in range(entries):
        desk.undo()
    assert (desk.fight.combatants, desk.fight.clock.round) == ({}, 0)
    for _ in range(entries):
        desk.redo()
    assert desk.fight == stood
    desk.act()
    assert desk.encounter.head == entries + 1
