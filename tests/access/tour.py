"""Every page of the product, with something on it. Each name that someone could have typed holds markup."""

from dataclasses import dataclass
from io import BytesIO

import msgspec
from django.contrib.auth.models import Group
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from characters.models import Invitation, ShareLink, Succession
from characters.systems.weghero.stored import document_of
from encounters.demo import create_demo
from encounters.models import Screen
from encounters.notebook.notes import add_note
from encounters.tracker.forms import several
from rules.data import built_in_catalogue
from rules.engine.fight.board.editing import SaveCountdown, SavePlace, SetBoard
from rules.engine.fight.rulings import AddEffect, SetTable
from rules.engine.fight.state import TableSettings
from rules.engine.fight.turns import Finish, Start
from rules.engine.megs.sheet.block import InPlay, StatBlock
from rules.engine.weghero.guide.questions import random_answers
from rules.engine.weghero.sheet.options import PRESETS
from rules.models import StoredEntry
from rules.rulebook.contents import BOOKS
from rules.systems.megs.models import MegsEntry
from tests.encounters.campaign_log.table import AtTable
from tests.encounters.notebook import pad
from tests.encounters.tracker.barrage import last_block_key
from tests.encounters.tracker.desk import Desk
from tests.factories.accounts import AdminFactory, UserFactory
from tests.factories.campaigns import CampaignFactory, MembershipFactory
from tests.factories.encounters import EncounterFactory
from tests.factories.heroes import HeroFactory, arc_lamp, set_portrait
from tests.factories.megs import KITE, OX, BlockFactory

MARKUP = "<i id=boo>\" boo=\"' boo='"
MISSING = "/no-such-page/"
AREAS = ["site", "admin", "weghero", "megs"]


@dataclass(frozen=True)
class Stop:
    """`opened` is a builder's item, a tracker's dialog, or text pasted to import."""

    user: object
    url: str
    opened: str = ""
    presses: tuple[str, ...] = ()  # selectors, pressed in turn
    part: str = ""  # the address of the part of the page that they bring


def stop(user, name, /, *args, opened="", **query):
    return Stop(user, reverse(name, args=args, query=query), opened)


def stops_in(area):
    gm = AdminFactory(username=f"Morgan {MARKUP}")
    return list({"site": _site, "admin": _admin}.get(area, lambda gm: _campaign(gm, area))(gm))


def _site(gm):
    invitation = Invitation.objects.create()
    yield from (stop(None, f"odds:{name}") for name in ("attack", "roll", "megs", "resolver"))
    yield from (
        stop(None, "rules:index"),
        stop(None, "rules:index", q=f"flight {MARKUP}"),
        stop(None, "rules:megs"),
    )
    yield from (
        stop(None, "rules:chapter", book.key, each.key)
        for book in BOOKS.values()
        for each in (*book.primers, *book.chapters)
    )
    yield from (stop(None, "rules:shelf", "perks"), stop(None, "rules:entry", "energy-blast"))
    yield from (stop(None, "rules:shelf", "ready-made"), stop(None, "rules:entry", "ready-ice-armor"))
    yield from (stop(None, "rules:megs_shelf", "skills"), stop(None, "rules:megs_entry", "medicine"))
    yield from (stop(None, "accounts:sign_in"), stop(None, "characters:join", invitation.token))
    yield from (stop(gm, f"characters:{name}") for name in ("home", "heroes", "campaigns", "invite"))
    yield from (stop(gm, "accounts:password"), stop(gm, "encounters:import_campaign"))
    yield stop(
        gm,
        "characters:heroes",
        opened=f"Heron {MARKUP}: STR 2D, DEX 3D+1. Powers: Flight 2D, Zap {MARKUP} 3D",
    )
    yield Stop(gm, MISSING)


def _admin(gm):
    StoredEntry.objects.filter(key="energy-blast").update(position=None)  # as if it were the admin's own
    entry = StoredEntry.objects.get(key="energy-blast")
    MegsEntry.objects.filter(key="acid").update(position=None)
    acid = MegsEntry.objects.get(key="acid")
    yield from (stop(gm, "admin:megs_catalogue_import"), stop(gm, "admin:rules_megsentry_delete", acid.pk))
    yield from (stop(None, "admin:login"), stop(gm, "admin:index"), stop(gm, "admin:app_list", "rules"))
    yield from (stop(gm, "admin:password_change"), stop(gm, "admin:password_change_done"))
    yield from (stop(gm, "admin:auth_user_password_change", gm.pk), stop(gm, "admin:catalogue_import"))
    for model, row in (
        ("accounts_user", gm),
        ("auth_group", Group.objects.first()),
        ("rules_storedentry", entry),
        ("rules_megsentry", acid),
    ):
        yield from (stop(gm, f"admin:{model}_{page}") for page in ("changelist", "add"))
        yield from (stop(gm, f"admin:{model}_{page}", row.pk) for page in ("change", "history"))
    yield stop(gm, "admin:auth_group_delete", Group.objects.first().pk)
    yield stop(gm, "admin:rules_storedentry_delete", entry.pk)


def _marked(value, key=""):
    if isinstance(value, dict):
        return {name: _marked(each, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_marked(each) for each in value]
    return f"{value} {MARKUP}" if key in ("name", "notes", "note", "background") and value else value


def _character(owner, campaign, *, gms_own):
    plain = {"weghero": arc_lamp(), "megs": OX if gms_own else KITE}[campaign.system]
    marked = _marked(msgspec.json.decode(msgspec.json.encode(plain)))
    if campaign.system == "megs":
        marked["drawbacks"] = f"Arch Enemy ({MARKUP})"
    else:
        marked["disadvantages"].append({"key": "hunted", "subject": MARKUP})
    document = msgspec.convert(marked, type(plain))
    if campaign.system == "megs":
        return BlockFactory(owner=owner, campaign=campaign, block=document, gms_own=gms_own)
    return HeroFactory(owner=owner, campaign=campaign, document=document, gms_own=gms_own)


def _bought(player, campaign):
    powers = [{"id": "fly", "key": "flight", "modifiers": [{"name": "Wings"}]}, {"name": "Flite"}]
    gadgets = [{"id": "gun", "name": "Pistol", "stats": {"body": 4}, "skills": [{"key": "thief"}]}]
    plain = {"format": "megs/1", "name": "Wren", "budget": 450, "powers": powers, "gadgets": gadgets}
    block = msgspec.convert(_marked(plain), StatBlock)
    building = BlockFactory(owner=player, campaign=campaign, block=block)
    playing = BlockFactory(owner=player, block=msgspec.structs.replace(block, in_play=InPlay(start=block)))
    yield stop(player, "characters:hero", building.pk, opened="gun")
    yield stop(player, "characters:hero", playing.pk, opened="fly")
    yield Stop(player, building.get_absolute_url(), presses=('#jumps [href="#side"]',))


def _guided_start(player, campaign):
    place = {"place": f"campaign-{campaign.pk}"}
    answers = msgspec.structs.asdict(random_answers(1, built_in_catalogue(), PRESETS[250]))
    for query in {}, place | answers | {"ask": "theme"}, place | answers | {"name": MARKUP}:
        yield Stop(player, reverse("characters:guided_start", query=query))
    yield stop(MembershipFactory(campaign=campaign).user, "characters:campaign", campaign.pk)


def _campaign(gm, system):
    prepared = create_demo(gm, system)
    campaign = prepared.campaign
    campaign.name = f"Harbor {MARKUP}"
    campaign.save()
    player = MembershipFactory(campaign=campaign, user=UserFactory(username=f"Priya {MARKUP}")).user
    hero, foe = _character(player, campaign, gms_own=False), _character(gm, campaign, gms_own=True)
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    set_portrait(hero, picture.getvalue())
    campaign.awards.create(points=1, note=MARKUP, request_id="first").heroes.add(hero)
    hero.reviews.create(
        campaign=campaign, revision=hero.revisions.first(), step="sent", note=MARKUP, by=player
    )
    running, over = (_fight(gm, hero, foe) for _ in range(2))
    over.play(Finish())
    running.undo()
    running.redo()  # so that this is the one on the TV

    yield from (stop(gm, f"characters:{name}", system=system) for name in ("new_campaign", "new_hero"))
    yield from (stop(gm, f"characters:{name}") for name in ("home", "heroes", "campaigns"))
    yield from (stop(gm, "encounters:list"), stop(None, "characters:join", campaign.invitations.get().token))
    tabs = ["campaign", "party", "campaign_options", *["experience"] * (system == "weghero")]
    yield from (stop(user, f"characters:{tab}", campaign.pk) for tab in tabs for user in (gm, player))

    link = ShareLink.objects.create(hero=hero, made_by=player)
    yield from (
        stop(player, f"characters:{name}", hero.pk)
        for name in ("hero", "hero_history", "print_hero", "share_hero")
    )
    yield from (stop(gm, "characters:review", hero.pk), stop(None, "characters:shared_sheet", link.token))
    yield stop(player, "encounters:play_sheet", hero.pk)
    if system == "weghero":
        document = document_of(hero)
        for item in (document.powers[0], document.disadvantages[0]):
            yield stop(player, "characters:hero", hero.pk, opened=item.id)
        for tab in "stats", "story", "side":
            yield Stop(player, hero.get_absolute_url(), presses=(f'#jumps [href="#{tab}"]',))
        yield from _guided_start(player, campaign)

    if system == "megs":
        yield stop(gm, "encounters:hero_points", campaign.pk)
        yield from _bought(player, campaign)
    screen = Screen.objects.create(campaign=campaign)
    AtTable(campaign, player).say(MARKUP, **{"as": hero.pk})
    AtTable(campaign, gm).say(MARKUP, secret="on")
    AtTable(campaign, gm).post("table_turns_up", {})
    _roll(campaign, gm, hero, foe)
    running.post("say", say=MARKUP)
    yield from (stop(user, "encounters:table", campaign.pk) for user in (gm, player))
    if system == "weghero":
        between_fights = CampaignFactory(gm=gm, name=MARKUP)
        for _ in range(2):
            AtTable(between_fights, gm).say(MARKUP)
        yield stop(None, "encounters:screen", Screen.objects.create(campaign=between_fights).token)
    yield from (
        stop(gm, f"encounters:{name}", campaign.pk) for name in ("new", "screen_link", "campaign_cards")
    )
    yield from (
        stop(gm, f"encounters:{name}", running.pk) for name in ("rename", "encounter_cards", "forecast")
    )
    yield from (stop(gm, "encounters:tracker", each.pk) for each in (running, prepared, over))
    yield from (stop(gm, "encounters:scene", each.pk) for each in (running, prepared))
    for dialog in _marked_scene(Desk(prepared, gm)):
        yield stop(gm, "encounters:tracker", prepared.pk, opened=dialog)
    yield stop(gm, "encounters:scene", prepared.pk, opened="board")
    secret_roll = reverse("encounters:secret_roll", args=[running.pk])
    yield Stop(gm, running.encounter.get_absolute_url(), presses=("#open-secret-roll",), part=secret_roll)
    who = running.fight.order[0]
    for dialog in ("add", f"who:{who}", "table", *(form.do for form in several.FORMS)):
        yield stop(gm, "encounters:tracker", running.pk, opened=dialog)
    yield from (stop(player, "encounters:tracker", running.pk), stop(None, "encounters:screen", screen.token))
    yield from (stop(user, "encounters:summary", over.pk) for user in (gm, player))
    if system == "megs":  # the pages are the same in both games, and this one's tour is the shorter
        yield stop(gm, "encounters:working", running.pk, last_block_key(running))
        yield from _leaving(gm, player, campaign)
        yield from _notes(gm, player)


def _notes(gm, player):
    campaign = MembershipFactory(campaign=CampaignFactory(gm=gm, name=MARKUP), user=player).campaign
    fight, notebook = EncounterFactory(campaign=campaign, name=MARKUP), pad.Pad(campaign, gm)
    text = f"# {MARKUP}\n\n> Fog.\n\n- [Ox](https://example.com)\n\n| Who |\n|---|\n| {MARKUP} |"
    handout = notebook.show(note := add_note(campaign, MARKUP, text, picture=pad.picture()))
    notebook.do("save", note, text=f"{text}\n\nEdited")
    notebook.do("delete", add_note(campaign, MARKUP, encounter=fight))
    table, opening = reverse("encounters:table", args=[campaign.pk]), f"#open-note-{note.pk}"
    part = f"{notebook.url}?note={note.pk}"
    yield Stop(gm, table, presses=(opening, "#edit-note"), part=f"{part}&do=edit")
    yield Stop(gm, fight.get_absolute_url(), presses=("#notes", opening), part=f"{part}&beside={fight.pk}")
    reading = reverse("encounters:handout", args=[campaign.pk, handout.key])
    for user in (gm, player):
        yield Stop(user, table, presses=(f"#handout-{handout.key}", "dialog[open] h2"), part=reading)
    yield stop(None, "encounters:screen", Screen.objects.create(campaign=campaign).token)


def _roll(campaign, gm, hero, foe):
    """It leaves a call open, so that the Table page offers it."""
    table = AtTable(campaign, gm)
    table.post("table_roll", {"roll-who": foe.pk, "roll-trait": "dex", "roll-against": f"rival:{hero.pk}"})
    table.post("table_ask", {"ask-trait": "DEX", "ask-difficulty": "9", "ask-hidden": "on"})
    table.post("table_answer", {"call": campaign.log_entries.latest("number").key, "place": 0})


def _leaving(gm, player, campaign):
    hero, fight = (
        _character(player, campaign, gms_own=False),
        EncounterFactory(campaign=campaign, name=MARKUP),
    )
    player.heroes.filter(pk=hero.pk).update(binned=True)
    campaign.encounters.filter(pk=fight.pk).update(shelf="bin")
    seat = campaign.memberships.get(user=player)
    Succession.objects.create(campaign=campaign, to=seat, gm_stays=True, gm_keeps_copies=True)
    yield from (
        stop(gm, "encounters:hand_over", campaign.pk),
        stop(player, "encounters:take_over", campaign.pk),
    )
    yield from (stop(player, "encounters:empty_hero_bin"), stop(player, "encounters:delete_hero", hero.pk))
    yield from (stop(gm, "encounters:empty_encounter_bin"), stop(gm, "encounters:delete", fight.pk))
    yield from (
        stop(player, "encounters:delete_account"),
        stop(gm, "encounters:delete_an_account", player.pk),
    )


def _marked_scene(desk):
    """Returns the dialogs for its parts."""
    scene = desk.fight.scene
    hazard, countdown = scene.places[-1], scene.countdowns[0]
    desk.play(SetBoard(replace(scene.board, name=MARKUP)))
    desk.play(SavePlace(replace(hazard, name=MARKUP)))
    desk.play(SaveCountdown(replace(countdown, name=MARKUP, note=MARKUP, filled=countdown.segments)))
    return f"place:{hazard.id}", f"countdown:{countdown.id}", f"who:{desk['Van']}", "object", "hazard"


def _fight(gm, hero, foe):
    """A round in, and the player's turn."""
    desk = Desk(EncounterFactory(campaign=hero.campaign, name=f"Pier {MARKUP}"), gm)
    desk.add(hero, initiative=20)
    desk.add(foe, initiative=10, copies=2)
    desk.play(SetTable(TableSettings(players_act=True)))
    desk.play(Start(keep_order=True))
    desk.act()
    desk.skip(2)
    desk.play(AddEffect(tuple(desk.fight.order), MARKUP, rounds=5, obvious=True))
    return desk
